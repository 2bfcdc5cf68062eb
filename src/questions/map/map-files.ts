/** Keeps a map from one session to the next, in a file beside the program's hook file. */
import { at } from '../../base/errors.ts';
import { Files } from '../../host/files.ts';
import type { Target } from '../../target/target.ts';
import { Observations, wordsOf } from './observations.ts';
import { Sightings } from './sightings.ts';
import { absorbMap, decodeMap, encodeMap, storeMap } from './stored.ts';

/** `.map` is taken by linkers. */
export const mapFileOf = ({ newHookFile }: Target) => `${newHookFile.replace(/\.hooks$/, '')}.hbmap`;

/** The target's own `Files` would take a map for a part of the program, and `--watch` would start that again. */
export function readMapFile(
  { layout }: Target,
  observations: Observations,
  file: string,
  combine: (known: number, stored: number) => number,
): void {
  const bytes = new Files().read(file);
  absorbMap(
    observations,
    at(file, () => decodeMap(bytes)),
    layout,
    combine,
  );
}

/** What only the file has stays in it, since another session may have put it there. Of two counts the greater stays. */
export function writeMapFile({ machine, layout }: Target, observations: Observations, file: string): void {
  const stored = (seen: Observations) => storeMap(new Sightings(seen, wordsOf(machine)), layout);
  new Files().edit(file, (bytes) => {
    if (bytes.length === 0) return encodeMap(stored(observations));
    const both = new Observations();
    for (const each of [at(`will not write over ${file}`, () => decodeMap(bytes)), stored(observations)])
      absorbMap(both, each, layout, Math.max);
    return encodeMap(stored(both));
  });
}
