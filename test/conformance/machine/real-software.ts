import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import type { Case, Difference } from './case.ts';
import { compareImages, compareSerial, toImage } from './compare.ts';
import { runRom } from './run-rom.ts';

const HASHED_WIDTH = 640;

interface Entry {
  name: string;
  kind: string;
  repo: string;
  path: string;
  slow: number;
  frames: number;
  /** The SHA-256 of each right picture's RGB bytes. */
  pictures: string[];
}

/** The hash decides; a reference picture, where there is one, says what is wrong. */
function checkPicture(actual: PNG, hashes: string[], reference: string): Difference[] {
  const rgb = actual.data.filter((_, index) => index % 4 !== 3);
  const hash = createHash('sha256').update(rgb).digest('hex');
  if (hashes.includes(hash)) return [];
  return [
    { detail: `the picture's hash is ${hash}`, files: { 'actual.png': actual } },
    ...(existsSync(reference) ? compareImages(PNG.sync.read(readFileSync(reference)), actual) : []),
  ];
}

/** The ROMs that `expected.json` lists, each looked for in a clone of its repository under `clones`. */
export function realSoftware(folder: string, clones: string): Case[] {
  const entries: Entry[] = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  return entries
    .filter((entry) => entry.kind === 'rom')
    .map((entry) => {
      const file = join(clones, basename(entry.repo), entry.path);
      const serial = join(folder, `${entry.name}.serial.txt`);
      return {
        name: entry.name,
        family: 'real software',
        skip: existsSync(file) ? undefined : `${file} is missing`,
        run() {
          const machine = runRom(readFileSync(file), entry.frames, entry.slow);
          const picture = toImage(machine.picture('standard'), HASHED_WIDTH);
          return [
            ...checkPicture(picture, entry.pictures, join(folder, `${entry.name}.png`)),
            ...(existsSync(serial)
              ? compareSerial(readFileSync(serial), Buffer.from(machine.ports.takeSerialOutput()))
              : []),
          ];
        },
      };
    });
}
