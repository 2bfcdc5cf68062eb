/** Changes that lie in the hunks of a program, be it the one that was opened, one that was loaded, or a packed one. */
import { UserError } from '../../base/errors.ts';
import { decodeExecutable } from '../../formats/programs/executables.ts';
import { decodeHunk, isHunkFile, offsetInFile, type Executable } from '../../formats/programs/hunk-reader.ts';
import { encodeHunk } from '../../formats/programs/hunk.ts';
import { emptyProgram, entryOf, type Section } from '../../formats/programs/program.ts';
import type { Path } from '../../formats/tree.ts';
import { frameCycles } from '../../machine/time.ts';
import { fileKey } from '../../target/names/layout.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { fileSections } from '../export/file-sections.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Change } from './changes.ts';
import { PlacedSections } from './hunks.ts';
import { FileShipment, type Shipment } from './shipment.ts';
import type { Traced } from './tracing.ts';
import { placementsOf, unpacked } from './unpacking.ts';

const MOST_PACKINGS = 3;
const SPARE_FRAMES = 50;

export interface LoadedProgram {
  readonly shipment: Shipment;
  /** The guest's. The program that was opened has none. */
  readonly path: Path;
  readonly placed: PlacedSections;
  /** With its names and lines. */
  readonly program: Executable;
  /** The hunk file that `program` was decoded from. */
  readonly file?: Uint8Array;
  readonly wasPacked?: boolean;
}

const symbolsOf = ({ names, layout }: Target) =>
  names.labels.flatMap(({ name, value, isOwn }) => {
    const place = isOwn ? layout.locate(value) : undefined;
    return place ? { kind: 'relative' as const, name, section: place.section, value: place.offset } : [];
  });

/** If that is an executable, a source or raw bytes, and no disk or folder. */
export function openedProgram(target: Target): LoadedProgram | undefined {
  const { os, romLink, layout, files, origin } = target;
  const launch = os?.standIn.launch;
  const isAlone = launch ? !launch.disk && launch.kind !== 'boot block' : romLink.booted !== undefined;
  const sections = isAlone && !files.contentsOf(origin.program) ? fileSections(target) : undefined;
  if (!sections) return undefined;
  const shipment = FileShipment.ofProgram(target);
  const { bytes } = shipment;
  const program = decodeExecutable(bytes) ?? { ...emptyProgram, sections, symbols: symbolsOf(target) };
  const file = isHunkFile(bytes) ? bytes : undefined;
  return { shipment, path: [], program, file, placed: new PlacedSections(program.sections, layout.bases) };
}

/** The program that the change's bytes came from, if they are where the system or its own unpacker has put them. */
export function* programBehind(
  target: Target,
  inquiry: Inquiry,
  traced: Traced,
): Task<LoadedProgram | undefined> {
  const { shipment, path = [], change } = traced;
  const file = path.length > 0 ? shipment.readFile(path) : undefined;
  const load = target.loads.all.findLast(
    ({ name, cycle }) => cycle <= change.cycle && fileKey(name) === fileKey(path.join('/')),
  );
  if (!file || !isHunkFile(file) || !load) return undefined;
  const program = decodeHunk(file);
  const bases = program.sections.map((_, index) => load.hunks.at(index)?.address ?? 0);
  const placed = new PlacedSections(program.sections, bases);
  if (placed.holds(change)) return { shipment, path, program, file, placed };
  const frames = (change.cycle - load.cycle) / frameCycles(target.machine) + SPARE_FRAMES;
  return yield* unpackedProgram(inquiry, { shipment, path }, file, change, frames);
}

function* unpackedProgram(
  { machine, replay }: Inquiry,
  home: Pick<LoadedProgram, 'shipment' | 'path'>,
  packed: Uint8Array,
  change: Change,
  frames: number,
): Task<LoadedProgram | undefined> {
  for (let [file, packings] = [packed, 0]; packings < MOST_PACKINGS; packings++) {
    const sections = yield* unpacked(file, frames);
    if (!sections) return undefined;
    const program = { ...emptyProgram, sections };
    replay.seek(change.cycle);
    for (const bases of placementsOf(machine, sections)) {
      const placed = new PlacedSections(sections, bases);
      if (placed.holds(change)) return { ...home, program, placed, wasPacked: true };
    }
    file = encodeHunk(program);
  }
  return undefined;
}

const relocationsText = ({ relocations }: Section) =>
  relocations
    .map(({ offset, target }) => `${offset}>${target}`)
    .sort()
    .join();

/** A hunk file whose relocations stay is changed in place, so that all else in it stays too. */
export function encodeProgram(
  { program, file, shipment }: LoadedProgram,
  sections: readonly Section[],
): Uint8Array {
  const changed = [...sections.keys()].filter((index) => sections[index] !== program.sections[index]);
  const offsets = changed.map((index) => file && offsetInFile(program.sections[index], file));
  const keepsRelocations = changed.every(
    (index) => relocationsText(sections[index]) === relocationsText(program.sections[index]),
  );
  if (file && keepsRelocations && offsets.every((offset) => offset !== undefined)) {
    const copy = Uint8Array.from(file);
    changed.forEach((index, number) => copy.set(sections[index].bytes, offsets[number]));
    return copy;
  }
  const isRaw = sections.length === 1 && Buffer.compare(program.sections[0].bytes, shipment.bytes) === 0;
  if (isRaw) return sections[0].bytes;
  const { section, offset } = entryOf(program);
  if (program.overlays)
    throw new UserError('nothing was written: the relocations of a program with overlays cannot be changed');
  if (offset > 0 || sections.slice(0, section).some(({ size }) => size > 0))
    throw new UserError(
      'nothing was written: an executable has to start at the beginning of its first section',
    );
  return encodeHunk({ ...program, sections });
}
