/** dos.library's file handles and locks. Each holds a path and a position, and the file is looked up anew at each use. */
import { resolveName, type Path } from '../../files/paths.ts';
import { TEXT_BYTES } from '../../layout.ts';
import { Offset, fromBptr, MemoryFlag, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import { allocVec, freeVec } from '../exec/memory.ts';

/** The numbers also tell a handle from other memory. */
export enum HandleKind {
  Console = 0x434f4e3a,
  Nil = 0x4e494c3a,
  Disk = 0x4446303a,
}

export enum DosError {
  NoFreeStore = 103,
  NotFound = 205,
  InvalidLock = 211,
  WrongType = 212,
  WriteProtected = 214,
  Seek = 219,
}

/** They follow the fields that programs may know. Saved states hold handles, so another form needs another kind. */
const [KIND, POSITION, PATH] = [48, 52, 56];
export const HANDLE_BYTES = PATH + TEXT_BYTES;

/** Sets what IoErr tells, and returns `result`. */
export function fail(system: System, error: DosError, result = 0): number {
  system.setLong(system.process + Offset.pr_Result2, error);
  return result;
}

export class Handle {
  private readonly address: number;

  constructor(
    private readonly system: System,
    readonly bptr: number,
  ) {
    this.address = fromBptr(bptr);
  }

  get kind(): HandleKind {
    return this.system.long(this.address + KIND);
  }

  get position(): number {
    return this.system.long(this.address + POSITION);
  }

  set position(value: number) {
    this.system.setLong(this.address + POSITION, value);
  }

  /** Lock 0 is the top folder. */
  get path(): string[] {
    return this.kind === HandleKind.Disk
      ? this.system
          .text(this.address + PATH)
          .split('/')
          .filter(Boolean)
      : [];
  }

  get content(): Uint8Array | 'folder' | undefined {
    return this.kind === HandleKind.Disk || this.bptr === 0 ? this.system.files.find(this.path) : undefined;
  }

  /** The system's own handles stay open. */
  close(): void {
    const { system, address } = this;
    if (!(this.kind in HandleKind) || [system.address('console'), system.address('home')].includes(address))
      return;
    system.setLong(address + KIND, 0);
    freeVec(system, address);
  }
}

/** Returns a BPTR. */
export function initHandle(system: System, address: number, kind: HandleKind, path: Path = []): number {
  system.setLong(address + KIND, kind);
  system.setText(address + PATH, path.join('/'));
  return toBptr(address);
}

export function newHandle(system: System, kind: HandleKind, path: Path = []): number {
  const address = allocVec(system, HANDLE_BYTES, MemoryFlag.clear);
  return address ? initHandle(system, address, kind, path) : fail(system, DosError.NoFreeStore);
}

export function resolvePath(system: System, name: string): Path | undefined {
  const folderAt = (field: number) => new Handle(system, system.long(system.process + field)).path;
  return resolveName(name, folderAt(Offset.pr_CurrentDir), (volume) =>
    volume === 'progdir' ? folderAt(Offset.pr_HomeDir) : system.files.folderOf(volume),
  );
}
