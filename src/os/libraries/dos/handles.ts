/** dos.library's file handles and locks. Each holds a path and a position, and the file is looked up anew at each use. */
import type { Path } from '../../../formats/tree.ts';
import { DosError, fail } from '../../files/errors.ts';
import { isWithin, keyOf } from '../../files/paths.ts';
import { TEXT_BYTES } from '../../layout.ts';
import { fromBptr, Offset, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import { freeVec } from '../exec/memory.ts';
import { allocate, type DosPart } from './context.ts';

/** The numbers also tell a handle from other memory. */
export enum HandleKind {
  Console = 0x434f4e3a,
  Nil = 0x4e494c3a,
  Disk = 0x4446303a,
}

/** They follow the fields that programs may know. Saved states hold handles, so another form needs another kind. */
const Field = { isExclusive: 40, isPutBack: 41, lastRead: 42, next: 44, kind: 48, position: 52, path: 56 };
export const HANDLE_BYTES = Field.path + TEXT_BYTES;

/** For one that is never renamed. */
export const handleBytesFor = (path: Path) => Field.path + path.join('/').length + 1;

export class Handle {
  readonly address: number;

  constructor(
    private readonly system: System,
    readonly bptr: number,
  ) {
    this.address = fromBptr(bptr);
  }

  get kind(): HandleKind {
    return this.system.long(this.address + Field.kind);
  }

  get position(): number {
    return this.system.long(this.address + Field.position);
  }

  set position(value: number) {
    this.system.setLong(this.address + Field.position, value);
  }

  /** Lock 0 is the top folder. */
  get path(): string[] {
    if (this.kind !== HandleKind.Disk) return [];
    return this.system
      .text(this.address + Field.path, TEXT_BYTES)
      .split('/')
      .filter(Boolean);
  }

  get isExclusive(): boolean {
    return this.system.byte(this.address + Field.isExclusive) !== 0;
  }

  set isExclusive(value: boolean) {
    this.system.setByte(this.address + Field.isExclusive, Number(value));
  }

  /** What FGetC gave last, with -1 for the end. */
  get lastRead(): number {
    return this.system.word(this.address + Field.lastRead) - 1;
  }

  set lastRead(value: number) {
    this.system.setWord(this.address + Field.lastRead, value + 1);
  }

  /** FGetC is to give `lastRead` again. */
  get isPutBack(): boolean {
    return this.system.byte(this.address + Field.isPutBack) !== 0;
  }

  set isPutBack(value: boolean) {
    this.system.setByte(this.address + Field.isPutBack, Number(value));
  }

  /** The system's own handles stay open. */
  free(): void {
    const { system, address } = this;
    if (!(this.kind in HandleKind) || [system.address('console'), system.address('home')].includes(address))
      return;
    system.setLong(address + Field.kind, 0);
    freeVec(system, address);
  }
}

/** Returns a BPTR. */
export function initHandle(system: System, address: number, kind: HandleKind, path: Path = []): number {
  system.setLong(address + Field.kind, kind);
  system.setText(address + Field.path, path.join('/'));
  return toBptr(address);
}

/** Each with the field that leads to it. A program that has overwritten one has no more use for the rest. */
function* openHandles(system: System): Generator<{ handle: Handle; link: number }> {
  for (let link = system.address('openHandles'); system.long(link) !== 0;) {
    const handle = new Handle(system, system.long(link));
    if (!(handle.kind in HandleKind)) return;
    yield { handle, link };
    link = handle.address + Field.next;
  }
}

/** Fails if another handle than `own` is in the way of that access. */
export function checkAccess(system: System, path: Path, isExclusive: boolean, own = 0): void {
  for (const { handle } of openHandles(system)) {
    if (handle.bptr === own || !(isExclusive || handle.isExclusive)) continue;
    if (handle.kind === HandleKind.Disk && keyOf(handle.path) === keyOf(path)) fail(DosError.InUse);
  }
}

export function newHandle(system: System, kind: HandleKind, path: Path = []): Handle {
  const handle = new Handle(system, initHandle(system, allocate(system, HANDLE_BYTES), kind, path));
  system.setLong(handle.address + Field.next, system.long(system.address('openHandles')));
  system.setLong(system.address('openHandles'), handle.bptr);
  return handle;
}

/** The system's own, and what is no handle, are left alone. */
export function closeHandle(system: System, bptr: number): true {
  for (const { handle, link } of openHandles(system)) {
    if (handle.bptr !== bptr) continue;
    system.setLong(link, system.long(handle.address + Field.next));
    handle.free();
    break;
  }
  return true;
}

export function followRenaming(system: System, from: Path, to: Path): void {
  const home = new Handle(system, toBptr(system.address('home')));
  for (const { address, path } of [home, ...Array.from(openHandles(system), ({ handle }) => handle)]) {
    if (isWithin(from, path))
      system.setText(address + Field.path, [...to, ...path.slice(from.length)].join('/'));
  }
}

/** A file handle that the program has made and had opened by a packet leads to one of these. */
export function fileAt(system: System, bptr: number): Handle {
  const own = new Handle(system, bptr);
  const handle = own.kind in HandleKind ? own : new Handle(system, system.long(own.address + Offset.fh_Arg1));
  return bptr !== 0 && handle.kind in HandleKind ? handle : fail(DosError.InvalidLock);
}

export function pathOfLock(system: System, bptr: number): Path {
  const lock = new Handle(system, bptr);
  return bptr === 0 ? [] : lock.kind === HandleKind.Disk ? lock.path : fail(DosError.InvalidLock);
}

export const handles: DosPart = {
  places: { openHandles: 4, console: HANDLE_BYTES, consoleInput: HANDLE_BYTES, home: HANDLE_BYTES },
};
