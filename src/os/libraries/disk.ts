/** disk.resource, from which a program with a loader of its own borrows the drives' hardware. */
import { Offset, SizeOf } from '../structures.ts';
import type { LibraryCall, LibraryCalls, System } from '../system.ts';
import { IcrBit, setIcrVector } from './cia.ts';
import { resource } from './declare.ts';
import { InterruptBit, intVector, setVector } from './exec/interrupts.ts';
import { addTail, firstOf, newList, remove } from './exec/lists.ts';
import { reply } from './exec/signals.ts';

const DiskResource = { current: 34, flags: 38, unitIds: 48, waiting: 64, bytes: 148 };
/** Where a user's three interrupt structures begin. */
const DRU_DISCBLOCK = 20;
const DriveId = { amiga: 0, empty: 0xffff_ffff };
const UNITS = [0, 1, 2, 3];

const field = (system: System, offset: number) => system.base('disk') + offset;
const idOf = ({ machine }: System, unit: number) =>
  UNITS.includes(unit) && machine.drives.status(unit).connected ? DriveId.amiga : DriveId.empty;

function installInterrupts(system: System, user: number): void {
  const [block, sync, index] = [0, 1, 2]
    .map((number) => user + DRU_DISCBLOCK + number * SizeOf.interrupt)
    .map((interrupt) => (user && system.long(interrupt + Offset.is_Code) ? interrupt : 0));
  setVector(system, intVector(system, InterruptBit.diskBlock), block);
  setVector(system, intVector(system, InterruptBit.diskSync), sync);
  setIcrVector(system, system.base('ciab'), IcrBit.flag, index);
  system.setLong(field(system, DiskResource.current), user);
}

const unitId: LibraryCall = (system, { d0 }) => idOf(system, d0);

const calls: LibraryCalls = {
  AllocUnit(system, { d0: unit }) {
    const taken = system.byte(field(system, DiskResource.flags));
    system.setByte(field(system, DiskResource.flags), taken | (1 << unit));
    return taken & (1 << unit) ? 0 : -1;
  },
  FreeUnit(system, { d0: unit }) {
    system.setByte(
      field(system, DiskResource.flags),
      system.byte(field(system, DiskResource.flags)) & ~(1 << unit),
    );
  },
  /** Any result but 0 means that the hardware is the caller's. */
  GetUnit(system, { a1: user }) {
    if (system.long(field(system, DiskResource.current)) !== 0) {
      addTail(system, field(system, DiskResource.waiting), user);
      return 0;
    }
    installInterrupts(system, user);
    return user;
  },
  GiveUnit(system) {
    installInterrupts(system, 0);
    const next = firstOf(system, field(system, DiskResource.waiting));
    if (next) reply(system, remove(system, next));
  },
  GetUnitID: unitId,
  ReadUnitID: unitId,
};

function setUp(system: System): void {
  newList(system, field(system, DiskResource.waiting));
  for (const unit of UNITS)
    system.setLong(field(system, DiskResource.unitIds) + 4 * unit, idOf(system, unit));
}

const functions = 'AllocUnit FreeUnit GetUnit GiveUnit GetUnitID ReadUnitID';

export const disk = resource('disk', { functions, size: DiskResource.bytes }, { calls, setUp });
