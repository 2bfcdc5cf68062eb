/** Reads exec's lists from outside, on any Kickstart or the stand-in. A program may have overwritten them with anything. */
import type { Machine } from '../machine/machine.ts';
import { isRam } from '../machine/ram.ts';
import { ADDRESS_MASK } from '../machine/regions.ts';
import type { Extent } from './libraries/exec/memory.ts';
import { Offset } from './structures.ts';

const EXEC_POINTER = 4;
const MOST_NODES = 200;
const MOST_CHUNKS = 10_000;

/** None before the system has started, or once it has been overwritten. */
export function execBaseOf(machine: Machine): number | undefined {
  const exec = machine.peek(EXEC_POINTER, 4);
  return machine.peek(exec + Offset.ChkBase, 4) === ~exec >>> 0 ? exec & ADDRESS_MASK : undefined;
}

/** Of the list at that offset in ExecBase, for as long as they are linked both ways. */
export function nodesOf(machine: Machine, list: number): number[] {
  const exec = execBaseOf(machine);
  if (exec === undefined) return [];
  const nodes = [];
  for (let before = exec + list; nodes.length < MOST_NODES;) {
    const node = machine.peek(before + Offset.ln_Succ, 4);
    if (machine.peek(node + Offset.ln_Pred, 4) !== before || machine.peek(node + Offset.ln_Succ, 4) === 0)
      break;
    nodes.push(node);
    before = node;
  }
  return nodes;
}

/** Up to its NUL, or to `longest` bytes. */
export function textAt(machine: Machine, address: number, longest: number): string {
  return Buffer.from(machine.peekBytes(address, longest)).toString('latin1').split('\0')[0];
}

export function bcplTextAt(machine: Machine, address: number): string {
  return textAt(machine, address + 1, machine.peek(address, 1));
}

function memoryOf(machine: Machine, header: number): { whole: Extent; free: Extent[] } {
  const long = (address: number) => machine.peek(address, 4);
  const whole = { start: long(header + Offset.mh_Lower), end: long(header + Offset.mh_Upper) };
  const free: Extent[] = [];
  for (let start = long(header + Offset.mh_First); free.length < MOST_CHUNKS;) {
    const end = start + long(start + Offset.mc_Bytes);
    if (start < (free.at(-1)?.end ?? whole.start) || end <= start || end > whole.end) break;
    free.push({ start, end });
    start = long(start + Offset.mc_Next);
  }
  return { whole, free };
}

const memoriesOf = (machine: Machine) =>
  nodesOf(machine, Offset.MemList)
    .map((header) => memoryOf(machine, header))
    .filter(({ whole }) => whole.end <= ADDRESS_MASK && isRam(machine, whole.start));

export const freeMemory = (machine: Machine): Extent[] => memoriesOf(machine).flatMap(({ free }) => free);

export function allocatedMemory(machine: Machine): Extent[] {
  return memoriesOf(machine).flatMap(({ whole, free }) =>
    [whole.start, ...free.map(({ end }) => end)]
      .map((start, index) => ({ start, end: free.at(index)?.start ?? whole.end }))
      .filter(({ start, end }) => start < end),
  );
}
