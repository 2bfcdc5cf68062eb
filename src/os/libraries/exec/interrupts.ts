/** exec's interrupt vectors, servers and software interrupts. interrupts.s runs them. */
import { Register } from '../../../signals/registers.ts';
import { NodeType, Offset, SETCLR, SizeOf } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { addTail, enqueue, newList, nodesOf, priorityOf, remove } from './lists.ts';

export const InterruptBit = {
  diskBlock: 1,
  software: 2,
  ports: 3,
  copper: 4,
  verticalBlank: 5,
  blitter: 6,
  audio: 7,
  diskSync: 12,
  external: 13,
};
const INTERRUPTS = 16;
const chained = [InterruptBit.ports, InterruptBit.copper, InterruptBit.verticalBlank, InterruptBit.external];
/** Software interrupts have a list for each of the priorities -32, -16, 0, 16 and 32. */
const SOFT_LISTS = 5;
const LOWEST_SOFT_PRIORITY = -32;
const SOFT_PRIORITY_STEP = 16;

const bitOf = (number: number) => 1 << (number % INTERRUPTS);
export const intVector = (system: System, number: number) =>
  system.exec + Offset.IntVects + (number % INTERRUPTS) * SizeOf.intVector;
const serversOf = (system: System, number: number) => system.long(intVector(system, number) + Offset.iv_Data);
/** The system's own chain, even if the program has taken the vector. */
export const chainOf = (system: System, number: number) =>
  system.address('serverLists') + number * SizeOf.serverList;
const softList = (system: System, index: number) => system.exec + Offset.SoftInts + index * SizeOf.serverList;

/** `routine` is a label in the ROM. Returns `address`. */
export function initInterrupt(system: System, address: number, routine: string, data: number): number {
  system.setLongs(address, [Offset.is_Code, system.address(routine)], [Offset.is_Data, data]);
  return address;
}

export function addIntServer(system: System, number: number, server: number): void {
  enqueue(system, serversOf(system, number), server);
  system.setCustom(Register.INTENA, SETCLR | bitOf(number));
}

/** Returns the interrupt structure that had the vector before. */
export function setVector(system: System, vector: number, interrupt: number): number {
  const old = system.long(vector + Offset.iv_Node);
  const field = (offset: number) => interrupt && system.long(interrupt + offset);
  system.setLongs(
    vector,
    [Offset.iv_Data, field(Offset.is_Data)],
    [Offset.iv_Code, field(Offset.is_Code)],
    [Offset.iv_Node, interrupt],
  );
  return old;
}

/** One that is waiting to run already runs only once. */
export function cause(system: System, interrupt: number): void {
  if (system.byte(interrupt + Offset.ln_Type) === NodeType.softInterrupt) return;
  const index = Math.floor((priorityOf(system, interrupt) - LOWEST_SOFT_PRIORITY) / SOFT_PRIORITY_STEP);
  addTail(system, softList(system, Math.max(0, Math.min(index, SOFT_LISTS - 1))), interrupt);
  system.setByte(interrupt + Offset.ln_Type, NodeType.softInterrupt);
  system.setCustom(Register.INTREQ, SETCLR | bitOf(InterruptBit.software));
}

function setUp(system: System): void {
  for (const number of chained) {
    const servers = chainOf(system, number);
    newList(system, servers);
    system.setWord(servers + Offset.sl_Request, bitOf(number));
    system.setLongs(
      intVector(system, number),
      [Offset.iv_Data, servers],
      [Offset.iv_Code, system.address('run_servers')],
    );
  }
  for (let index = 0; index < SOFT_LISTS; index++) newList(system, softList(system, index));
  const software = initInterrupt(system, system.address('softHandler'), 'run_soft_interrupts', 0);
  setVector(system, intVector(system, InterruptBit.software), software);
}

export const interrupts: Part = {
  places: { serverLists: INTERRUPTS * SizeOf.serverList, softHandler: SizeOf.interrupt },
  constants: { SOFT_LISTS, SOFT_LIST_BYTES: SizeOf.serverList, NT_INTERRUPT: NodeType.interrupt },
  setUp,
  calls: {
    SetIntVector: (system, { d0, a1 }) => setVector(system, intVector(system, d0), a1),
    AddIntServer: (system, { d0, a1 }) => addIntServer(system, d0, a1),
    RemIntServer(system, { d0, a1 }) {
      remove(system, a1);
      if (nodesOf(system, serversOf(system, d0)).length === 0) system.setCustom(Register.INTENA, bitOf(d0));
    },
    Cause: (system, { a1 }) => cause(system, a1),
  },
};
