/** Exports memory or the program as source that assembles to the same bytes. */
import { recoverSource } from '../../asm/recovery/recover.ts';
import type { Spot } from '../../asm/recovery/tracing.ts';
import { hexDigits } from '../../base/numbers.ts';
import { oneLine } from '../../base/text.ts';
import { emptyProgram, entryOf } from '../../formats/programs/program.ts';
import type { Target } from '../../target/target.ts';
import { fileSections } from '../file-sections.ts';
import { Use } from '../map/observations.ts';
import type { ProgramMap } from '../map/program-map.ts';
import { labelsOf, madeUpName } from './naming.ts';
import { remarksOf } from './remarks.ts';
import type { Subject } from './subject.ts';

/** The `--format` that gives the same bytes back. */
export const formatOf = ({ sections }: Subject) =>
  sections.every(({ origin, size }) => origin === undefined || size === 0) ? 'hunk' : 'bin';

/** The addresses of the long words that the loader has relocated. */
const relocatedLongs = (target: Target) =>
  (fileSections(target) ?? []).flatMap(({ relocations }, index) =>
    relocations.flatMap(({ offset, isRelative }) => (isRelative ? [] : target.layout.bases[index] + offset)),
  );

/** Those that the CPU read whole may be pointers too. Where a chip has used one, it is more likely a picture. */
function readLongs({ sightings }: ProgramMap): number[] {
  return sightings
    .usedSpans(Use.Long)
    .map(({ start }) => start)
    .filter(
      (address) => sightings.usesAt(address) & Use.Read && sightings.dataAt(address)?.chips.length === 0,
    );
}

/** `opening` is source that goes first, and so is where the result starts. */
export function exportSource(
  target: Target,
  map: ProgramMap,
  subject: Subject,
  opening: readonly string[] = [],
): string {
  const { machine, names } = target;
  const { isFile, sections, spotsAt } = subject;
  const relocated = isFile ? [] : relocatedLongs(target);
  const pointedAt = new Set(relocated.map((address) => machine.peek(address, 4)));
  const nameOutside = (address: number) => {
    if (spotsAt(address).length > 0) return undefined;
    const label = names.labelAt(address)?.name;
    if (label !== undefined || isFile) return label;
    if (map.routineAt(address)?.entry === address) return madeUpName(address);
    return pointedAt.has(address) ? `data_${hexDigits(address, 6)}` : undefined;
  };
  const widthAt = (spot: Spot) => {
    const address = subject.addressOf(spot);
    const item = map.dataAt(address);
    return item && (item.address === address ? item.width : 0);
  };
  const symbols = labelsOf(names).flatMap(({ name, value }) =>
    spotsAt(value).map(
      ({ section, offset }) => ({ kind: 'relative', name, section, value: offset }) as const,
    ),
  );
  const lines = recoverSource(
    { ...emptyProgram, sections, symbols, entry: entryOf({ sections }) },
    {
      entries: isFile ? undefined : map.instructions.flatMap(({ address }) => spotsAt(address)).reverse(),
      evidence: { ran: subject.ran, widthAt },
      pointers: [...relocated, ...readLongs(map)].flatMap(spotsAt),
      routines: map.routines.flatMap(({ entry, hits }) => (hits > 0 || !isFile ? spotsAt(entry) : [])),
      remarks: remarksOf(target, map, subject),
      nameOutside,
    },
  );
  const title = oneLine(target.title);
  return [
    `; ${title}: assemble with halfbrite asm --format ${formatOf(subject)}`,
    ...opening,
    ...lines,
    '',
  ].join('\n');
}
