/** A process's own variables, and the global ones, which are the files of `ENV:`. */
import { DosError, fail } from '../../files/errors.ts';
import { Offset } from '../../structures.ts';
import type { System } from '../../system.ts';
import { addTail, nodesOf, remove } from '../exec/lists.ts';
import { freeVec } from '../exec/memory.ts';
import { existingPath, placeFor } from './assigns.ts';
import { allocate, latin1, setIoErr, textOf, thisProcess, type DosCall, type DosPart } from './context.ts';
import { change, createFile, deleteAt } from './locks.ts';

const LocalVar = { flags: 14, value: 16, length: 20, bytes: 24 };
const Flag = { type: 0xff, globalOnly: 0x100, localOnly: 0x200, binary: 0x400, unterminated: 0x800 };

const localsOf = (system: System) => thisProcess(system) + Offset.pr_LocalVars;

function findLocal(system: System, name: string, flags: number): number {
  const suits = (node: number) =>
    system.byte(node + Offset.ln_Type) === (flags & Flag.type) &&
    system.text(system.long(node + Offset.ln_Name)).toLowerCase() === name.toLowerCase();
  return flags & Flag.globalOnly ? 0 : (nodesOf(system, localsOf(system)).find(suits) ?? 0);
}

const mayBeGlobal = (flags: number) => !(flags & (Flag.localOnly | Flag.type));

export function variable(system: System, name: string, flags = 0): string | undefined {
  const node = findLocal(system, name, flags);
  if (node)
    return textOf(system.bytes(system.long(node + LocalVar.value), system.long(node + LocalVar.length)));
  const path = mayBeGlobal(flags) ? existingPath(system, `ENV:${name}`) : undefined;
  return path && system.files.find(path)?.size !== undefined ? textOf(system.files.read(path)) : undefined;
}

export function setGlobal(system: System, name: string, bytes: Uint8Array): true {
  const path = placeFor(system, `ENV:${name}`);
  createFile(system, path);
  return change(system, { kind: 'write', path, offset: 0, bytes });
}

function deleteVariable(system: System, name: string, flags: number): true {
  const node = findLocal(system, name, flags);
  if (node === 0)
    return mayBeGlobal(flags) ? deleteAt(system, placeFor(system, `ENV:${name}`)) : fail(DosError.NotFound);
  freeVec(system, remove(system, node));
  return true;
}

const setVar: DosCall = (system, { d1, d2: buffer, d3: length, d4: flags }) => {
  const name = system.text(d1);
  if (buffer === 0) return deleteVariable(system, name, flags);
  const bytes = (length | 0) === -1 ? latin1(system.text(buffer)) : system.bytes(buffer, length);
  if (flags & Flag.globalOnly) return setGlobal(system, name, bytes);
  const old = findLocal(system, name, flags);
  const node = allocate(system, LocalVar.bytes + name.length + bytes.length + 2);
  const value = node + LocalVar.bytes + name.length + 1;
  system.setByte(node + Offset.ln_Type, flags & Flag.type);
  system.setWord(node + LocalVar.flags, flags & Flag.binary);
  system.setText(node + LocalVar.bytes, name, Infinity);
  system.setBytes(value, bytes);
  system.setLongs(
    node,
    [Offset.ln_Name, node + LocalVar.bytes],
    [LocalVar.value, value],
    [LocalVar.length, bytes.length],
  );
  if (old) freeVec(system, remove(system, old));
  addTail(system, localsOf(system), node);
  return true;
};

const getVar: DosCall = (system, { d1, d2: buffer, d3: room, d4: flags }) => {
  if ((room | 0) <= 0) fail(DosError.BadNumber);
  const whole = variable(system, system.text(d1), flags) ?? fail(DosError.NotFound);
  const value = flags & Flag.binary ? whole : whole.split(/[\n\0]/)[0];
  const end = flags & Flag.binary && flags & Flag.unterminated ? '' : '\0';
  const kept = value.slice(0, room - end.length);
  system.setBytes(buffer, latin1(kept + end));
  setIoErr(system, value.length);
  return kept.length;
};

export const variables: DosPart = {
  calls: {
    SetVar: setVar,
    DeleteVar: (system, { d1, d2 }) => deleteVariable(system, system.text(d1), d2),
    FindVar: (system, { d1, d2 }) =>
      findLocal(system, system.text(d1), d2 & Flag.type) || fail(DosError.NotFound),
  },
  counts: { GetVar: getVar },
};
