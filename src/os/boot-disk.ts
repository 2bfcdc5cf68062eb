/** Runs a program under a real ROM: makes a disk that starts it, and finds out where that ROM's OS will load it. */
import { UserError } from '../base/errors.ts';
import { encodeOfs, type Folder } from '../formats/disks/ofs.ts';
import { encodeHunk } from '../formats/programs/hunk.ts';
import { entryOf, type Program, type Section } from '../formats/programs/program.ts';
import type { Machine } from '../machine/machine.ts';
import { fromBptr, NodeType, Offset } from './structures.ts';
import type { StandInRom } from './system.ts';
import { COMMAND, landmarksOf, type Landmarks } from './under-rom.ts';

/** `data` is the files that go on the disk with it. */
export type Bootable = Pick<Program, 'sections' | 'entry'> & {
  readonly data?: Folder;
  readonly arguments?: string;
};

const BRA_TO_ITSELF = Uint8Array.of(0x60, 0xfe);
const SUBI_LONG_ABSOLUTE = 0x04b9;
const SUBI_BYTES = 10;
/** Both are generous: AROS boots in about 900 frames, and a drive reads some 300 bytes in one. */
const [BOOT_FRAMES, BYTES_A_FRAME] = [2500, 100];

/** Below it lie the vectors and what a Kickstart needs to go on working. */
const LOWEST_ORIGIN = 0x10000;

export const isFixed = ({ origin, size }: Section) => origin !== undefined && size > 0;

function routine({ code, labels }: StandInRom, name: string): Uint8Array {
  return Uint8Array.from(
    code.slice(labels[name] - labels.rom_start, labels[`${name}_end`] - labels.rom_start),
  );
}

/**
 * Loaders differ on relative relocations, and Kickstart 1.3 has none. So those are loaded as absolute ones, and each
 * gets a `subi.l #section,section+offset`.
 */
function corrections({ sections }: Bootable): Pick<Section, 'bytes' | 'relocations'> {
  const places = sections.flatMap(({ relocations }, target) =>
    relocations.filter(({ isRelative }) => isRelative).map(({ offset }) => ({ offset, target })),
  );
  const bytes = Buffer.alloc(SUBI_BYTES * places.length);
  const relocations = places.flatMap(({ offset, target }, index) => {
    const at = SUBI_BYTES * index;
    bytes.writeUInt16BE(SUBI_LONG_ABSOLUTE, at);
    bytes.writeUInt32BE(offset, at + 6);
    return [at + 2, at + 6].map((field) => ({ offset: field, target }));
  });
  return { bytes, relocations };
}

/** A hunk that makes the corrections, copies the fixed sections to their addresses and jumps to the entry. rom.s describes its table. */
function starter(program: Bootable, rom: StandInRom): Section {
  const { section, offset } = entryOf(program);
  const { origin } = program.sections[section];
  const table: { value: number; target?: number }[] = [
    origin === undefined ? { value: offset, target: section } : { value: origin + offset },
    ...program.sections.flatMap((each, target) =>
      isFixed(each) ? [{ value: each.size }, { value: 0, target }, { value: each.origin ?? 0 }] : [],
    ),
    { value: 0 },
  ];
  const first = corrections(program);
  const code = Buffer.concat([first.bytes, routine(rom, 'starter')]);
  const bytes = Buffer.concat([code], code.length + 4 * table.length);
  const inTable = table.flatMap(({ value, target }, index) => {
    const offset = code.length + 4 * index;
    bytes.writeUInt32BE(value, offset);
    return target === undefined ? [] : [{ offset, target }];
  });
  const relocations = [...first.relocations, ...inTable];
  return { name: 'starter', kind: 'code', memory: 'any', bytes, size: bytes.length, relocations };
}

/** An executable starts at its first byte and may be loaded anywhere. A program that is not so gets a starter. */
function hunksOf(program: Bootable, rom: StandInRom): Section[] {
  const fixed = program.sections.filter(isFixed);
  if (fixed.some(({ origin = 0 }) => origin < LOWEST_ORIGIN)) {
    throw new UserError(
      'has fixed addresses below $10000, where a Kickstart has its own data, so it runs only with no ROM',
    );
  }
  const hunks = program.sections.map((section) => ({
    ...section,
    origin: undefined,
    size: Math.max(4, section.size),
  }));
  const { section, offset } = entryOf(program);
  const needsStarter = fixed.length > 0 || corrections(program).bytes.length > 0;
  if (section === 0 && offset === 0 && !needsStarter) return hunks;
  return [starter(program, rom), ...hunks].map((hunk) => ({
    ...hunk,
    relocations: hunk.relocations.map(({ offset, target }) => ({ offset, target: target + 1 })),
  }));
}

function diskWith(
  sections: readonly Section[],
  { data, arguments: line }: Bootable,
  rom: StandInRom,
): Uint8Array {
  const executable = encodeHunk({ sections, symbols: [], lines: [] });
  const files = {
    ...data,
    s: { 'startup-sequence': Buffer.from(`${COMMAND}${line ? ` ${line}` : ''}\n`, 'latin1') },
    [COMMAND]: executable,
  };
  return encodeOfs('halfbrite', files, routine(rom, 'dos_boot_code'));
}

/** A plain ADF from which AmigaDOS runs the program. */
export const dosDisk = (program: Bootable, rom: StandInRom): Uint8Array =>
  diskWith(hunksOf(program, rom), program, rom);

export function fitsDisk(program: Bootable, rom: StandInRom): boolean {
  try {
    dosDisk(program, rom);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** The addresses of the hunks of the command that the running process has loaded. */
function runningHunks(machine: Machine, count: number): number[] {
  const long = (address: number) => machine.peek(address, 4);
  const task = long(long(4) + Offset.ThisTask);
  const cli = machine.peek(task + Offset.ln_Type, 1) === NodeType.process ? long(task + Offset.pr_CLI) : 0;
  const hunks = [];
  for (let next = cli && long(fromBptr(cli) + Offset.cli_Module); next && hunks.length < count;) {
    hunks.push(fromBptr(next) + 4);
    next = long(fromBptr(next));
  }
  return hunks;
}

export interface Rehearsal {
  /** The sections' addresses. */
  readonly bases: number[];
  /** Of the first instruction that the shell calls. */
  readonly entry: number;
  readonly landmarks: Landmarks;
}

/**
 * Boots a machine like the one that will run the program, from a copy that stands still at its first instruction, and
 * tells what it finds if it gets that far. Machines are deterministic, so the real boot chooses the same.
 */
export function rehearseBoot(
  machineWith: (disk: Uint8Array) => Machine,
  program: Bootable,
  rom: StandInRom,
): Rehearsal | undefined {
  const [first, ...rest] = hunksOf(program, rom);
  const bytes = Buffer.concat([BRA_TO_ITSELF, first.bytes.subarray(BRA_TO_ITSELF.length)]);
  const spare = machineWith(diskWith([{ ...first, bytes }, ...rest], program, rom));
  spare.setDrawing(false);
  const lastFrame = program.sections.reduce(
    (sum, { bytes }) => sum + bytes.length / BYTES_A_FRAME,
    BOOT_FRAMES,
  );
  while (spare.frame < lastFrame && spare.run({ untilFrame: spare.frame + 1 }) === 'limit') {
    const hunks = runningHunks(spare, 1 + rest.length);
    const [entry] = hunks;
    if (hunks.length <= rest.length || Buffer.compare(spare.peekBytes(entry, 2), BRA_TO_ITSELF) !== 0)
      continue;
    spare.setBreakpoint(entry, true);
    if (spare.run({ untilFrame: lastFrame }) !== 'breakpoint') return undefined;
    const bases = hunks
      .slice(-program.sections.length)
      .map((hunk, index) => program.sections[index].origin ?? hunk);
    return { bases, entry, landmarks: landmarksOf(spare) };
  }
  return undefined;
}
