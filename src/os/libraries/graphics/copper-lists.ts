/** The lists of copper instructions that a ViewPort has before MrgCop merges them: the system's, and a program's own. */
import { chain } from '../../fields.ts';
import { MemoryFlag } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { CopIns, CopList, UCopList, ViewPort } from './structures.ts';

export const OpCode = { move: 0, wait: 1, kind: 3, onlyShortFrame: 0x8000, onlyLongFrame: 0x4000 };
export const REGISTER_BITS = 0x1fe;
const FIRST_ROOM = 16;

/** A move has a register and a value, and a wait has a line and a column. */
export type Instruction = readonly [opCode: number, first: number, second: number];

export const isWait = ([opCode]: Instruction) => (opCode & OpCode.kind) === OpCode.wait;

export function instructionsOf(system: System, list: number): Instruction[] {
  return chain(system, CopList, list, 'Next').flatMap(({ CopIns: first, Count }) => {
    const bytes = Buffer.from(system.bytes(first, Count * CopIns.size));
    return Array.from({ length: Count }, (_, index): Instruction => {
      const at = index * CopIns.size;
      return [bytes.readUInt16BE(at), bytes.readInt16BE(at + 2), bytes.readUInt16BE(at + 4)];
    }).filter(([opCode]) => (opCode & OpCode.kind) <= OpCode.wait);
  });
}

export const bytesOfWords = (words: readonly number[]) =>
  Buffer.from(Uint16Array.from(words).buffer).swap16();

/** Keeps the instructions that it has. Says whether there was memory. */
function makeRoom(system: System, address: number, room: number): boolean {
  const list = CopList(system, address);
  const { CopIns: old, Count, MaxCount } = list;
  if (room <= MaxCount) return true;
  const block = room <= 0xffff ? allocMem(system, room * CopIns.size, 0) : 0;
  if (block === 0) return false;
  system.setBytes(block, system.bytes(old, Count * CopIns.size));
  freeMem(system, old, MaxCount * CopIns.size);
  list.set({ CopIns: block, CopPtr: block + Count * CopIns.size, MaxCount: room });
  return true;
}

export const newCopList = (system: System) => allocMem(system, CopList.size, MemoryFlag.clear);

export function setInstructions(
  system: System,
  address: number,
  instructions: readonly Instruction[],
): boolean {
  if (!makeRoom(system, address, instructions.length)) return false;
  const list = CopList(system, address);
  system.setBytes(list.CopIns, bytesOfWords(instructions.flat()));
  list.set({ Count: instructions.length, CopPtr: list.CopIns + instructions.length * CopIns.size });
  return true;
}

function freeCopList(system: System, first: number): void {
  for (const list of chain(system, CopList, first, 'Next')) {
    freeMem(system, list.CopIns, list.MaxCount * CopIns.size);
    freeMem(system, list.address, CopList.size);
  }
}

export function freeViewPortLists(system: System, port: ViewPort): void {
  for (const list of [port.DspIns, port.SprIns, port.ClrIns]) freeCopList(system, list);
  for (const own of chain(system, UCopList, port.UCopIns, 'Next')) {
    freeCopList(system, own.FirstCopList);
    freeMem(system, own.address, UCopList.size);
  }
  port.set({ DspIns: 0, SprIns: 0, ClrIns: 0, UCopIns: 0 });
}

/** Empties a program's list, or makes it. Returns its CopList. */
function begin(system: System, address: number, room: number): number {
  const own = UCopList(system, address);
  const list = own.FirstCopList || newCopList(system);
  own.set({ FirstCopList: list, CopList: list });
  return list && makeRoom(system, list, room) && setInstructions(system, list, []) ? list : 0;
}

/** The instruction counts only once CBump has been called. */
const adding =
  (opCode: number): LibraryCall =>
  (system, { a1, d0: first, d1: second }) => {
    const list = CopList(system, UCopList(system, a1).CopList || begin(system, a1, FIRST_ROOM));
    if (list.address === 0) return 0;
    if (list.Count >= list.MaxCount && !makeRoom(system, list.address, 2 * list.Count + FIRST_ROOM)) return 0;
    CopIns(system, list.CopPtr).set({ OpCode: opCode, first, second });
    return 1;
  };

export const copperLists: Part = {
  calls: {
    UCopperListInit: (system, { a0, d0 }) => begin(system, a0, d0 & 0xffff),
    CMove: adding(OpCode.move),
    CWait: adding(OpCode.wait),
    CBump(system, { a1 }) {
      const list = CopList(system, UCopList(system, a1).CopList);
      if (list.address === 0 || list.Count >= list.MaxCount) return;
      list.set({ Count: list.Count + 1, CopPtr: list.CopPtr + CopIns.size });
    },
    FreeCopList: (system, { a0 }) => freeCopList(system, a0),
    FreeVPortCopLists: (system, { a0 }) => freeViewPortLists(system, ViewPort(system, a0)),
  },
};
