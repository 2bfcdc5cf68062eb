/** What programs can learn of files, folders and volumes. */
import { countKeysUpTo } from '../../../base/sorted.ts';
import { stampOf } from '../../../formats/disks/dos-blocks.ts';
import type { Path } from '../../../formats/tree.ts';
import { DosError, fail } from '../../files/errors.ts';
import type { Device } from '../../files/file-system.ts';
import { compilePattern } from '../../files/patterns.ts';
import type { Facts } from '../../files/store.ts';
import { Offset, SizeOf, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import { unsupported } from '../../call-error.ts';
import { setBcplText, type DosCall, type DosPart } from './context.ts';
import { setDate } from './dates.ts';
import { ID_DOS_DISK, volumeIn } from './dos-list.ts';
import { pathOfLock } from './handles.ts';
import { factsAt } from './locks.ts';

const EntryKind = { folder: 2, file: -3 };
const NAME_BYTES = 108;
const COMMENT_BYTES = 80;
const BLOCK_BYTES = 512;
const ENTRY_CYCLES = 100;
const NEXT_CYCLES = 2000;
const STEP_CYCLES = 20;
const DiskState = { writeProtected: 80, validated: 82 };
const DiskType = { none: -1, notDos: 0x4e444f53 };
/** The bytes of an ExAllData before its strings, by ExAll's type. */
const EX_ALL_BYTES = [0, 8, 12, 16, 20, 32, 36, 40];
const Control = { entries: 0, lastKey: 4, pattern: 8, hook: 12 };

const keyOf = (name: string) => name.slice(0, NAME_BYTES - 2).toLowerCase();

/** A store gives the same list until its folder changes, so a program that goes through a large one sorts it once. */
const sortedLists = new WeakMap<readonly Facts[], readonly Facts[]>();

/** In the order of their names. What the guest could not name is left out. */
function sortedFolder(system: System, path: Path): readonly Facts[] {
  if (factsAt(system, path).size !== undefined) fail(DosError.WrongType);
  const all = system.files.list(path);
  const sorted =
    sortedLists.get(all) ??
    all
      .filter(({ name }) => !/[:/\u0100-\uffff]/.test(name))
      .sort((a, b) => (keyOf(a.name) < keyOf(b.name) ? -1 : 1));
  sortedLists.set(all, sorted);
  return sorted;
}

export function listFolder(system: System, path: Path): readonly Facts[] {
  const all = sortedFolder(system, path);
  system.charge(ENTRY_CYCLES * all.length);
  return all;
}

/** The pattern and the text are as ParsePatternNoCase would take them. */
export function matcherOf(system: System, pattern: string, fold = (text: string) => text.toLowerCase()) {
  const matches = compilePattern(fold(pattern), () => system.charge(STEP_CYCLES));
  return (text: string) => matches(fold(text));
}

/** In packets, the strings of a FileInfoBlock are BCPL's. */
export function fillInfo(system: System, block: number, facts: Facts, isBcpl = false): true {
  const { name, size, protection = 0, comment = '', date = 0 } = facts;
  const kind = size === undefined ? EntryKind.folder : EntryKind.file;
  const setText = (field: number, text: string, room: number) =>
    isBcpl ? setBcplText(system, block + field, text, room) : system.setText(block + field, text, room);
  system.clear(block, SizeOf.fileInfoBlock);
  setText(Offset.fib_FileName, name, NAME_BYTES);
  setText(Offset.fib_Comment, comment, COMMENT_BYTES);
  setDate(system, block + Offset.fib_Date, date);
  system.setLongs(
    block,
    [Offset.fib_DirEntryType, kind],
    [Offset.fib_EntryType, kind],
    [Offset.fib_Protection, protection],
    [Offset.fib_Size, size ?? 0],
    [Offset.fib_NumBlocks, Math.ceil((size ?? 0) / BLOCK_BYTES)],
  );
  return true;
}

/**
 * It goes on from the name in the block, so files may be deleted on the way. A ROM's dos.library turns that name into a
 * C string, and may not turn it back for the next packet. So the key is its length, which tells the two forms apart.
 */
export function examineNext(system: System, path: Path, block: number, isBcpl = false): true {
  const length = Math.min(system.long(block + Offset.fib_DiskKey), NAME_BYTES - 2);
  const name = block + Offset.fib_FileName;
  const last = keyOf(system.text(name + Number(isBcpl && system.byte(name + length) !== 0), length));
  const all = sortedFolder(system, path);
  system.charge(NEXT_CYCLES);
  const done = countKeysUpTo(all.length, (index) => Number(keyOf(all[index].name) > last), 0);
  const next = all.at(done) ?? fail(DosError.NoMoreEntries);
  fillInfo(system, block, next, isBcpl);
  system.setLong(block + Offset.fib_DiskKey, next.name.length);
  return true;
}

export function fillDiskInfo(system: System, data: number, device: Device): true {
  const trouble = system.files.troubleAt(device.top);
  const space = trouble ? undefined : system.files.space(device.top);
  const otherType = trouble === DosError.NoDisk ? DiskType.none : DiskType.notDos;
  const longs = [
    0,
    device.drive ?? 0,
    space?.isWritable ? DiskState.validated : DiskState.writeProtected,
    space?.blocks ?? 0,
    space?.usedBlocks ?? 0,
    space?.blockBytes ?? 0,
    space ? ID_DOS_DISK + space.flavour : otherType,
    toBptr(volumeIn(system, device)),
    0,
  ];
  longs.forEach((value, index) => system.setLong(data + 4 * index, value));
  return true;
}

/** Writes one ExAllData with its strings. Returns its size, or 0 if there is no room. */
function putExAllData(system: System, at: number, room: number, type: number, facts: Facts): number {
  const { name, size, protection = 0, comment = '', date = 0 } = facts;
  const fixed = EX_ALL_BYTES[type];
  const bytes = 4 * Math.ceil((fixed + name.length + comment.length + 2) / 4);
  if (bytes > room) return 0;
  const kind = size === undefined ? EntryKind.folder : EntryKind.file;
  const longs = [
    0,
    at + fixed,
    kind,
    size ?? 0,
    protection,
    ...stampOf(date),
    at + fixed + name.length + 1,
    0,
  ];
  longs.slice(0, fixed / 4).forEach((value, index) => system.setLong(at + 4 * index, value));
  system.setText(at + fixed, `${name}\0${comment}`, Infinity);
  return bytes;
}

const exAll: DosCall = (system, { d1: lock, d2: buffer, d3: room, d4: type, d5: control }) => {
  if (!EX_ALL_BYTES[type]) fail(DosError.BadNumber);
  if (system.long(control + Control.hook)) throw unsupported('with a hook ');
  const pattern = system.long(control + Control.pattern);
  const matches = pattern ? matcherOf(system, system.text(pattern)) : () => true;
  const done = system.long(control + Control.lastKey);
  const left = listFolder(system, pathOfLock(system, lock))
    .filter(({ name }) => matches(name))
    .slice(done);
  const written: number[] = [];
  for (let at = buffer, bytes; written.length < left.length; at += bytes) {
    if ((bytes = putExAllData(system, at, buffer + room - at, type, left[written.length])) === 0) break;
    if (written.length > 0) system.setLong(written[written.length - 1], at);
    written.push(at);
  }
  system.setLongs(control, [Control.entries, written.length], [Control.lastKey, done + written.length]);
  if (written.length === left.length) fail(DosError.NoMoreEntries);
  return written.length > 0 || fail(DosError.BufferOverflow);
};

const examine: DosCall = (system, { d1, d2 }) =>
  fillInfo(system, d2, factsAt(system, pathOfLock(system, d1)));

export const examining: DosPart = {
  calls: {
    Examine: examine,
    ExamineFH: examine,
    ExNext: (system, { d1, d2 }) => examineNext(system, pathOfLock(system, d1), d2),
    ExAll: exAll,
    ExAllEnd: (system, { d5 }) => system.setLong(d5 + Control.lastKey, 0),
    Info: (system, { d1, d2 }) => fillDiskInfo(system, d2, system.files.deviceOf(pathOfLock(system, d1))),
  },
};
