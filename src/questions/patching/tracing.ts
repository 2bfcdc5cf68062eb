/** Asks `why` of the bytes that a change has replaced, and finds the very bytes of a disk or a file that they were. */
import { hex } from '../../base/numbers.ts';
import type { Path } from '../../formats/tree.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Source } from '../why/chain.ts';
import { Search } from '../why/search.ts';
import { seedsOfBytes } from '../why/why.ts';
import { isSame, partOf, Untraceable, type Change } from './changes.ts';
import { DiskShipment, FileShipment, type Shipment } from './shipment.ts';

const SURROUNDINGS = 12;

export interface Traced {
  readonly change: Change;
  /** The original. */
  readonly shipment: Shipment;
  /** Of the file that they are in. Without one, offsets are on the disk. */
  readonly path?: Path;
  /** All that went into them. */
  readonly offsets: readonly number[];
  /** When they were read from there, and when they came to where they were changed. */
  readonly readAt: number;
  readonly arrivedAt: number;
}

/** A change to a disk or a file. */
export interface Edit {
  readonly traced: Traced;
  readonly offset: number;
  readonly bytes: Uint8Array;
  /** What is around it there is also around it in memory, so it was not packed. */
  readonly isVerbatim: boolean;
}

/** The bytes around a change, as the last snapshot before it has them, if it has the old ones. */
function surroundings({ machine }: Inquiry, { history }: Target, { address, old, cycle }: Change) {
  history.recording.restore(machine, history.recording.snapshotAt(cycle));
  const bytes = machine.peekBytes(address - SURROUNDINGS, old.length + 2 * SURROUNDINGS);
  const isTelling = isSame(bytes.subarray(SURROUNDINGS, -SURROUNDINGS), old) && new Set(bytes).size > 2;
  return isTelling ? { address: address - SURROUNDINGS, bytes, before: cycle } : undefined;
}

/** A cycle from which on every snapshot has the same bytes there. If the same was loaded twice, it gives the earlier time. */
function settledSince(
  { machine }: Inquiry,
  { history: { recording } }: Target,
  { address, bytes, before }: { address: number; bytes: Uint8Array; before: number },
): number {
  let since = before;
  for (const snapshot of recording.snapshots.filter(({ cycle }) => cycle < before).reverse()) {
    recording.restore(machine, snapshot);
    if (!isSame(machine.peekBytes(address, bytes.length), bytes)) break;
    since = snapshot.cycle + 1;
  }
  return since;
}

function whyNot({ names, history }: Target, sources: readonly Source[]): string {
  const constant = sources.find((source) => source.kind === 'constant');
  if (sources.some(({ kind }) => kind === 'track'))
    return 'is from a track with no AmigaDOS sectors, whose checksums are not known';
  if (constant)
    return `comes from no disk or file, but from the instruction at ${names.describe(constant.pc)}, which "asm" can change`;
  if (history.start.frame > 0 && sources.some(({ kind }) => kind === 'initial'))
    return `was already there at frame ${history.start.frame}, where the history starts`;
  return 'comes from no disk or file, as "why" shows';
}

export function* traceChange(target: Target, inquiry: Inquiry, change: Change): Task<Traced | Untraceable> {
  const { address, old, cycle } = change;
  const known = surroundings(inquiry, target, change);
  const before = known ? settledSince(inquiry, target, known) : cycle;
  const search = new Search(target, inquiry, seedsOfBytes(address, old.length, Math.min(before, cycle)));
  yield* search.run(inquiry, Infinity, false);
  const { sources, links } = search.chain;
  const onDisk = sources.filter((source) => source.kind === 'disk');
  const inFiles = sources.filter((source) => source.kind === 'file');
  // A loader's own constants may come from another file than what it loads.
  const path = inFiles.toSorted((a, b) => b.length - a.length).at(0)?.path;
  const runs = path ? inFiles.filter((source) => source.path.join() === path.join()) : onDisk;
  if (runs.length === 0) return new Untraceable(target, address, whyNot(target, sources));
  const [disk] = onDisk as Partial<typeof onDisk>;
  const start = target.history.start.cycle;
  return {
    change,
    shipment: disk ? DiskShipment.of(target, disk.drive, disk.image) : FileShipment.of(target, path ?? []),
    path,
    offsets: runs.flatMap(({ offset, length }) => Array.from({ length }, (_, byte) => offset + byte)),
    readAt: links.findLast(({ master }) => master === 'disk' || master === 'host')?.cycle ?? start,
    arrivedAt: links.at(0)?.cycle ?? start,
  };
}

export function readerOf({ shipment, path }: Traced): (offset: number, length: number) => Uint8Array {
  const file = path && shipment.readFile(path);
  return (offset, length) => {
    if (offset < 0) return new Uint8Array();
    const onDisk = !path && shipment instanceof DiskShipment ? shipment.read(offset, length) : undefined;
    return file?.subarray(offset, offset + length) ?? onDisk ?? new Uint8Array();
  };
}

/** If one run of the source is the change's old bytes. A single byte may also have been masked with another. */
function editOf(inquiry: Inquiry, traced: Traced): Edit | undefined {
  const { change, offsets, arrivedAt } = traced;
  const { address, old } = change;
  const read = readerOf(traced);
  const all = new Set(offsets);
  const window = read(offsets[0], offsets[offsets.length - 1] + 1 - offsets[0]);
  const storedAt = (offset: number) => window.subarray(offset - offsets[0], offset - offsets[0] + old.length);
  const equal = offsets.filter(
    (offset) => old.every((_, byte) => all.has(offset + byte)) && isSame(storedAt(offset), old),
  );
  const candidates = equal.length === 0 && old.length === 1 ? offsets : equal;
  if (candidates.length !== 1) return undefined;
  const [offset] = candidates;
  const stored = storedAt(offset);
  const { machine, replay } = inquiry;
  replay.seek(Math.min(change.cycle, arrivedAt + machine.cyclesPerSecond / 25));
  const isVerbatim = [-SURROUNDINGS, old.length].some((distance) =>
    isSame(read(offset + distance, SURROUNDINGS), machine.peekBytes(address + distance, SURROUNDINGS)),
  );
  const bytes = change.bytes.map((value, byte) => value ^ old[byte] ^ stored[byte]);
  return { traced, offset, bytes, isVerbatim: isVerbatim && equal.length > 0 };
}

/** Where the bytes lie apart, as they do across sectors, each is traced by itself. Nothing, if one has no place. */
export function* editsOf(target: Target, inquiry: Inquiry, traced: Traced): Task<Edit[] | undefined> {
  const { change } = traced;
  const whole = editOf(inquiry, traced);
  if (whole || change.old.length === 1) return whole && [whole];
  const edits = [];
  const half = change.old.length >> 1;
  for (const part of [partOf(change, 0, half), partOf(change, half)]) {
    const tracedPart = yield* traceChange(target, inquiry, part);
    const ofPart = tracedPart instanceof Error ? undefined : yield* editsOf(target, inquiry, tracedPart);
    if (!ofPart) return undefined;
    edits.push(...ofPart);
  }
  return edits;
}

export function withEdits<Kind extends Shipment>(shipment: Kind, edits: readonly Edit[]): Kind {
  return edits.reduce<Shipment>((edited, { traced: { path }, offset, bytes }) => {
    if (!path && edited instanceof DiskShipment) return edited.withBytes([[offset, bytes]]);
    const file = Uint8Array.from(edited.readFile(path ?? []) ?? []);
    file.set(bytes, offset);
    return edited.withFile(path ?? [], file);
  }, shipment) as Kind;
}

export const describeEdit = ({ traced: { path }, offset }: Edit) =>
  `offset ${hex(offset, 1)} of ${path ? path.join('/') : 'the disk'}`;
