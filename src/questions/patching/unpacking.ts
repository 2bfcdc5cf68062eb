/**
 * Makes a plain executable of a packed one, whatever the packer. It is run twice, at different addresses, until it
 * starts the program that it has unpacked. What differs between the two is what has to be relocated.
 */
import { attempt } from '../../base/errors.ts';
import { decodeHunk, type Executable } from '../../formats/programs/hunk-reader.ts';
import { programLimits, relocate, type Relocation, type Section } from '../../formats/programs/program.ts';
import { treeOf } from '../../formats/tree.ts';
import { createMachine, standInRom } from '../../host/core.ts';
import type { Machine } from '../../machine/machine.ts';
import { readAreas } from '../../machine/memory-search.ts';
import { isRam } from '../../machine/ram.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { MAIN } from '../../os/files/layers.ts';
import { placeProgram, SEGMENT_HEADER_BYTES, type PlacedProgram } from '../../os/placement.ts';
import { romImage, StandIn } from '../../os/stand-in.ts';
import { fromBptr } from '../../os/structures.ts';
import { GuestHost } from '../../target/media/guest-host.ts';
import type { Task } from '../../target/running/task.ts';
import { TrialRun } from '../../target/running/trial-run.ts';
import { isSame } from './changes.ts';

interface Segment {
  readonly address: number;
  readonly size: number;
}

/** With fast RAM to spare, only what has to be in chip RAM is allocated there. */
const SIZES = { chipKb: 2048, slowKb: 0, fastKb: 8192 };
const SHIFT = 0x118;
const NAME = 'packed';
const ENTRY_BYTES = 8;

/** The segment list from a hunk on, if there is one. */
function segmentsFrom(machine: Machine, first: number): Segment[] | undefined {
  const segments: Segment[] = [];
  for (let address = first; segments.length < programLimits.sections;) {
    const size = 4 * Math.floor((machine.peek(address - SEGMENT_HEADER_BYTES, 4) - SEGMENT_HEADER_BYTES) / 4);
    if (
      size < 0 ||
      address + size > ADDRESS_MASK ||
      !isRam(machine, address) ||
      !isRam(machine, address + size - 1)
    )
      return undefined;
    segments.push({ address, size });
    const next = fromBptr(machine.peek(address - 4, 4));
    if (next === 0) return segments;
    address = next + 4;
  }
  return undefined;
}

/** Each hunk, and all free memory, is moved up by another multiple of `shift`. */
function placed(program: Executable, shift: number): PlacedProgram {
  const roomy = program.sections.map((section, index) => ({
    ...section,
    size: section.size + (index + 1) * shift,
  }));
  const rooms = placeProgram({ ...program, sections: roomy }, SIZES);
  const relocated = relocate(program, (_, index) => rooms.segments[index].address + (index + 1) * shift);
  return {
    ...rooms,
    ...relocated,
    hunks: relocated.segments.map(({ address, bytes }) => ({ start: address, end: address + bytes.length })),
    free: rooms.free
      .map((range) => ({ ...range, start: range.start + shift, end: range.end - shift }))
      .filter(({ start, end }) => start < end),
  };
}

/** Up to the first hunk, of the file or newly allocated, that is entered with code that the file did not have there. */
function* runToEntry(file: Uint8Array, packed: Executable, shift: number, frames: number) {
  const program = attempt(() => placed(packed, shift));
  if (program instanceof Error) return undefined;
  const rom = standInRom();
  const machine = createMachine({ ...SIZES, ntsc: false, extendedRom: romImage(rom) });
  const host = new GuestHost(
    new Map([[MAIN, { file: NAME, folder: treeOf(NAME, [{ path: [NAME], bytes: file }]) }]]),
  );
  const launch = { name: NAME, kind: 'executable', program, overlays: packed.overlays } as const;
  const trial = new TrialRun(machine, { standIn: new StandIn(machine, rom, host, launch), host });
  trial.standIn.start();
  const starts = new Map<number, Uint8Array>();
  const expect = (address: number) => {
    if (!isRam(machine, address) || starts.has(address)) return;
    starts.set(address, machine.peekBytes(address, ENTRY_BYTES));
    machine.setBreakpoint(address, true);
  };
  for (const { address } of program.segments) expect(address);
  while (!trial.end && machine.frame < frames) {
    const cause = machine.run({ untilFrame: machine.frame + 1 });
    const pc = machine.register('pc') & ADDRESS_MASK;
    const loaded = starts.get(pc);
    if (cause === 'halted') return undefined;
    if (cause !== 'breakpoint') yield;
    else if (!loaded) {
      trial.callHook();
      expect((machine.register('d0') + SEGMENT_HEADER_BYTES) & ADDRESS_MASK);
    } else if (!isSame(loaded, machine.peekBytes(pc, ENTRY_BYTES))) {
      const segments = segmentsFrom(machine, pc);
      if (segments) return { machine, segments, program };
    }
  }
  return undefined;
}

const distanceTo = ({ address, size }: Segment, value: number) =>
  Math.max(0, address - value, value - address - size + 1);

function relocationsOf(
  bytes: Buffer,
  moved: Buffer,
  segments: readonly Segment[],
  shifts: readonly number[],
) {
  const relocations: Relocation[] = [];
  for (let offset = 0; offset + 4 <= bytes.length; offset += 2) {
    const value = bytes.readInt32BE(offset);
    const shift = moved.readInt32BE(offset) - value;
    if (shift === 0 || !shifts.includes(shift)) continue;
    const [target] = [...shifts.keys()]
      .filter((index) => shifts[index] === shift)
      .sort((a, b) => distanceTo(segments[a], value) - distanceTo(segments[b], value));
    bytes.writeInt32BE((value - segments[target].address) | 0, offset);
    relocations.push({ offset, target });
    offset += 2;
  }
  return relocations;
}

/** Nothing, if it starts no such program within so many frames. */
export function* unpacked(file: Uint8Array, frames: number): Task<Section[] | undefined> {
  const packed = decodeHunk(file);
  const first = yield* runToEntry(file, packed, 0, frames);
  const second = first && (yield* runToEntry(file, packed, SHIFT, frames));
  if (!first || second?.segments.length !== first.segments.length) return undefined;
  const shifts = second.segments.map(({ address }, index) => address - first.segments[index].address);
  if (shifts.includes(0)) return undefined;
  return first.segments.map(({ address, size }, index): Section => {
    const bytes = Buffer.from(first.machine.peekBytes(address, size));
    const moved = Buffer.from(second.machine.peekBytes(address + shifts[index], size));
    const relocations = relocationsOf(bytes, moved, first.segments, shifts);
    const declared = packed.sections[first.program.segments.findIndex((hunk) => hunk.address === address)] as
      Section | undefined;
    const memory = declared?.memory ?? (first.machine.regionAt(address) === 'chip' ? 'chip' : 'any');
    const isBlank = relocations.length === 0 && bytes.every((byte) => byte === 0);
    const kind = isBlank ? 'bss' : 'code';
    return {
      name: `hunk${index}`,
      kind,
      memory,
      size,
      relocations,
      bytes: isBlank ? new Uint8Array() : bytes,
    };
  });
}

/** The addresses of the hunks of each segment list in memory that has about these sizes. */
export function* placementsOf(machine: Machine, sections: readonly Section[]): Generator<number[]> {
  const isAbout = (size: number, index: number) =>
    Math.abs(size - sections[index].size) <= SEGMENT_HEADER_BYTES;
  for (const { start, bytes } of readAreas(machine, false)) {
    for (let offset = 0; offset < bytes.length; offset += 4) {
      if (!isAbout(bytes.readUInt32BE(offset) - SEGMENT_HEADER_BYTES, 0)) continue;
      const segments = segmentsFrom(machine, start + offset + SEGMENT_HEADER_BYTES);
      if (segments?.length === sections.length && segments.every(({ size }, index) => isAbout(size, index)))
        yield segments.map(({ address }) => address);
    }
  }
}
