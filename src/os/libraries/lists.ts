/** exec's doubly linked lists. */
import { signedByte } from '../../cpu/numbers.ts';
import { Offset } from '../structures.ts';
import { CallError, type LibraryCalls, type System } from '../system.ts';

/** More than any sound list has. */
export const MAX_NODES = 100_000;

const priority = (system: System, node: number) => signedByte(system.byte(node + Offset.ln_Pri));

export function newList(system: System, list: number): void {
  system.setLongs(
    list,
    [Offset.lh_Head, list + Offset.lh_Tail],
    [Offset.lh_Tail, 0],
    [Offset.lh_TailPred, list],
  );
}

export function nodesOf(system: System, list: number): number[] {
  const nodes = [];
  for (let node = system.long(list); system.long(node) !== 0; node = system.long(node)) {
    if (nodes.push(node) > MAX_NODES) throw new CallError('met a list that has been overwritten');
  }
  return nodes;
}

/** A list's header passes for the node before its first. */
function insertAfter(system: System, previous: number, node: number): void {
  const next = system.long(previous);
  system.setLongs(node, [Offset.ln_Succ, next], [Offset.ln_Pred, previous]);
  system.setLong(previous + Offset.ln_Succ, node);
  system.setLong(next + Offset.ln_Pred, node);
}

export function addTail(system: System, list: number, node: number): void {
  insertAfter(system, system.long(list + Offset.lh_TailPred), node);
}

export function enqueue(system: System, list: number, node: number): void {
  const previous = nodesOf(system, list).findLast(
    (other) => priority(system, other) >= priority(system, node),
  );
  insertAfter(system, previous ?? list, node);
}

/** Returns the node, or 0 if it is only one of the ends that a list's header holds. */
export function remove(system: System, node: number): number {
  const [next, previous] = [system.long(node + Offset.ln_Succ), system.long(node + Offset.ln_Pred)];
  if (next === 0 || previous === 0) return 0;
  system.setLong(previous + Offset.ln_Succ, next);
  system.setLong(next + Offset.ln_Pred, previous);
  return node;
}

export function findName(system: System, list: number, name: string): number {
  return nodesOf(system, list).find((node) => system.text(system.long(node + Offset.ln_Name)) === name) ?? 0;
}

export const listCalls: LibraryCalls = {
  Insert: (system, { a0, a1, a2 }) => insertAfter(system, a2 || a0, a1),
  AddHead: (system, { a0, a1 }) => insertAfter(system, a0, a1),
  AddTail: (system, { a0, a1 }) => addTail(system, a0, a1),
  Enqueue: (system, { a0, a1 }) => enqueue(system, a0, a1),
  Remove: (system, { a1 }) => remove(system, a1),
  RemHead: (system, { a0 }) => remove(system, system.long(a0 + Offset.lh_Head)),
  RemTail: (system, { a0 }) => remove(system, system.long(a0 + Offset.lh_TailPred)),
  FindName: (system, { a0, a1 }) => findName(system, a0, system.text(a1)),
};
