/** Makes of a program an executable that every Kickstart loads, and a disk that starts it. */
import { UserError } from '../base/errors.ts';
import { encodeOfs, type Folder } from '../formats/disks/ofs.ts';
import { encodeHunk } from '../formats/programs/hunk.ts';
import { entryOf, type Program, type Section } from '../formats/programs/program.ts';
import type { StandInRom } from './system.ts';

/** `data` is the files that go on the disk with it. */
export type Bootable = Pick<Program, 'sections' | 'entry'> & {
  readonly data?: Folder;
};

const COMMAND = 'program';
const SUBI_LONG_ABSOLUTE = 0x04b9;
const SUBI_BYTES = 10;

/** Below it lie the vectors and what a Kickstart needs to go on working. */
const LOWEST_ORIGIN = 0x10000;

export const isFixed = ({ origin, size }: Section) => origin !== undefined && size > 0;

export function routine({ code, labels }: StandInRom, name: string): Uint8Array {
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
export function hunksOf(program: Bootable, rom: StandInRom): Section[] {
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

/** AmigaDOS takes `S` and `s` for one name, so the disk's own take the place of any in another case. */
function withOwn(data: Folder, own: Folder): Folder {
  const merged = Object.entries(data).map(([name, item]) => {
    const ours = Object.hasOwn(own, name.toLowerCase()) ? own[name.toLowerCase()] : undefined;
    if (!ours) return [name, item] as const;
    const isOurs = ours instanceof Uint8Array || item instanceof Uint8Array;
    return [name.toLowerCase(), isOurs ? ours : withOwn(item, ours)] as const;
  });
  return { ...own, ...Object.fromEntries(merged) };
}

/** A plain ADF from which AmigaDOS runs the program. */
export function dosDisk(program: Bootable, rom: StandInRom): Uint8Array {
  const files = withOwn(program.data ?? {}, {
    s: { 'startup-sequence': Buffer.from(`${COMMAND}\n`) },
    [COMMAND]: encodeHunk({ sections: hunksOf(program, rom), symbols: [], lines: [] }),
  });
  return encodeOfs('halfbrite', files, routine(rom, 'dos_boot_code'));
}

export function fitsDisk(program: Bootable, rom: StandInRom): boolean {
  try {
    dosDisk(program, rom);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
