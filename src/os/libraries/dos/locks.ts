/** Locks, and the calls that make, move, describe and delete files and folders. */
import { MAX_COMMENT_LENGTH } from '../../../formats/disks/dos-blocks.ts';
import type { Details, Path } from '../../../formats/tree.ts';
import { DosError, DosFailure, fail, trying } from '../../files/errors.ts';
import { isTop, isWithin, keyOf, shownPath, topOf } from '../../files/paths.ts';
import type { Change, Facts } from '../../files/store.ts';
import { Offset } from '../../structures.ts';
import type { System } from '../../system.ts';
import { findPath, fullName, placeFor } from './assigns.ts';
import { exchange, giveText, setIoErr, type DosCall, type DosPart } from './context.ts';
import { dateAt, now } from './dates.ts';
import { Access, asLock, sharedLock } from './dos-list.ts';
import {
  checkAccess,
  closeHandle,
  fileAt,
  followRenaming,
  HandleKind,
  newHandle,
  pathOfLock,
} from './handles.ts';

/** In `fib_Protection`, a set bit forbids. */
export const Protection = { delete: 1, write: 4 };
const LockComparison = { different: -1, same: 0, sameVolume: 1 };
const CHANGE_CYCLES = 2000;
/** For encoding the tracks. */
const FLOPPY_CHANGE_CYCLES = 100_000;
const LONGEST_NAME = 107;
const CHANGE_FH = 1;
const MODE_NEWFILE = 1006;

export const factsAt = (system: System, path: Path): Facts =>
  system.files.find(path) ?? fail(system.files.troubleAt(path) ?? DosError.NotFound);

export function change(system: System, wanted: Change): true {
  system.charge(
    system.files.deviceOf(wanted.path).drive === undefined ? CHANGE_CYCLES : FLOPPY_CHANGE_CYCLES,
  );
  const failure = trying(() => system.files.apply(wanted));
  if (!(failure instanceof DosFailure)) return true;
  system.refuse(`write access to ${shownPath(wanted.path)} (${failure.message})`);
  throw failure;
}

export function checkPlace(system: System, path: Path): void {
  if (isTop(path)) fail(DosError.Exists);
  if (factsAt(system, path.slice(0, -1)).size !== undefined) fail(DosError.WrongType);
  const name = path[path.length - 1];
  if (name.length > LONGEST_NAME || /[:\p{Cc}]/u.test(name)) fail(DosError.InvalidName);
}

/** A file that is there is emptied. */
export function createFile(system: System, path: Path): void {
  const old = system.files.find(path);
  if (old && old.size === undefined) fail(DosError.WrongType);
  if ((old?.protection ?? 0) & Protection.delete) fail(DosError.DeleteProtected);
  checkPlace(system, path);
  checkAccess(system, path, true);
  change(system, { kind: 'create', path, isFolder: false, details: { date: now(system) } });
}

export function createFolder(system: System, path: Path): void {
  if (system.files.find(path)) fail(DosError.Exists);
  checkPlace(system, path);
  change(system, { kind: 'create', path, isFolder: true, details: { date: now(system) } });
}

export function deleteAt(system: System, path: Path): true {
  const { size, protection = 0 } = factsAt(system, path);
  if (isTop(path)) fail(DosError.InUse);
  checkAccess(system, path, true);
  if (protection & Protection.delete) fail(DosError.DeleteProtected);
  if (size === undefined && system.files.list(path).length > 0) fail(DosError.NotEmpty);
  return change(system, { kind: 'delete', path });
}

export function rename(system: System, path: Path, to: Path): true {
  const isSame = keyOf(path) === keyOf(to);
  factsAt(system, path);
  if (keyOf(topOf(path)) !== keyOf(topOf(to))) fail(DosError.AcrossDevices);
  if (!isSame && system.files.find(to)) fail(DosError.Exists);
  if (!isSame && isWithin(path, to)) fail(DosError.InUse);
  checkPlace(system, to);
  change(system, { kind: 'rename', path, to });
  followRenaming(system, path, to);
  return true;
}

export function describe(system: System, path: Path, details: Details): true {
  factsAt(system, path);
  if ((details.comment?.length ?? 0) > MAX_COMMENT_LENGTH) fail(DosError.CommentTooBig);
  return change(system, { kind: 'describe', path, details });
}

export function lock(system: System, path: Path, access = Access.shared): number {
  const isExclusive = (access | 0) === Access.exclusive;
  factsAt(system, path);
  checkAccess(system, path, isExclusive);
  const handle = newHandle(system, HandleKind.Disk, path);
  handle.isExclusive = isExclusive;
  return asLock(system, handle);
}

/** A top folder has none, which is no error. */
export function lockParent(system: System, path: Path): number {
  setIoErr(system, 0);
  return isTop(path) ? 0 : sharedLock(system, path.slice(0, -1));
}

export function changeMode(system: System, kind: number, held: number, mode: number): true {
  const isExclusive = (mode | 0) === Access.exclusive || (kind === CHANGE_FH && mode === MODE_NEWFILE);
  const handle = fileAt(system, held);
  checkAccess(system, pathOfLock(system, handle.bptr), isExclusive, handle.bptr);
  handle.isExclusive = isExclusive;
  return true;
}

function compareLocks(system: System, first: number, second: number): number {
  const [one, other] = [first, second].map((each) => pathOfLock(system, each));
  if (keyOf(one) === keyOf(other)) return LockComparison.same;
  return keyOf(topOf(one)) === keyOf(topOf(other)) ? LockComparison.sameVolume : LockComparison.different;
}

const named = (system: System, address: number) => placeFor(system, system.text(address));
const parent: DosCall = (system, { d1 }) => lockParent(system, pathOfLock(system, d1));
const duplicate: DosCall = (system, { d1 }) => d1 && sharedLock(system, pathOfLock(system, d1));
const nameFrom: DosCall = (system, { d1, d2, d3 }) =>
  giveText(system, d2, d3, fullName(system, pathOfLock(system, d1)));

export const locks: DosPart = {
  calls: {
    Lock: (system, { d1, d2 }) => lock(system, findPath(system, system.text(d1)), d2),
    UnLock: (system, { d1 }) => closeHandle(system, d1),
    DupLock: duplicate,
    DupLockFromFH: duplicate,
    ParentDir: parent,
    ParentOfFH: parent,
    NameFromLock: nameFrom,
    NameFromFH: nameFrom,
    SameDevice: (system, { d1, d2 }) => compareLocks(system, d1, d2) !== LockComparison.different,
    CurrentDir: (system, { d1 }) => exchange(system, Offset.pr_CurrentDir, d1),
    ChangeMode: (system, { d1, d2, d3 }) => changeMode(system, d1, d2, d3),
    CreateDir(system, { d1 }) {
      const path = placeFor(system, system.text(d1).replace(/(?<=[^:/])\/$/, ''));
      createFolder(system, path);
      return sharedLock(system, path);
    },
    DeleteFile: (system, { d1 }) => deleteAt(system, named(system, d1)),
    Rename: (system, { d1, d2 }) => rename(system, named(system, d1), named(system, d2)),
    SetProtection: (system, { d1, d2 }) => describe(system, named(system, d1), { protection: d2 }),
    SetComment: (system, { d1, d2 }) => describe(system, named(system, d1), { comment: system.text(d2) }),
    SetFileDate: (system, { d1, d2 }) => describe(system, named(system, d1), { date: dateAt(system, d2) }),
    // As on a file system that has no links, owners or notification.
    ...Object.fromEntries(
      ['MakeLink', 'ReadLink', 'SetOwner', 'StartNotify'].map((name) => [
        name,
        (system: System) => fail(system.refuse(`${name}, which is not served`) || DosError.UnknownAction),
      ]),
    ),
  },
  counts: { SameLock: (system, { d1, d2 }) => compareLocks(system, d1, d2) },
};
