/** An IFFHandle, its stack of chunks, and the items that are stored with each. */
import { MemoryFlag } from '../../structures.ts';
import type { System } from '../../system.ts';
import { insertAfter, newList, nodesOf } from '../exec/lists.ts';
import { allocVec, freeVec } from '../exec/memory.ts';

// prettier-ignore
export const IffError = {
  endOfFile: -1, endOfChunk: -2, noScope: -3, noMemory: -4, read: -5, write: -6, mangled: -8, syntax: -9, notIff: -10,
  noHook: -11, returnToClient: -12,
};
export const StreamCommand = { init: 0, cleanUp: 1, read: 2, write: 3, seek: 4, entry: 5, exit: 6 };
export const STREAM_COMMAND_BYTES = 12;
const END_OF_PLAN = -1;

/** After each structure's public fields come the stand-in's own. The root is a chunk with no ID. */
export const Handle = {
  flags: 4,
  depth: 8,
  hook: 12,
  top: 16,
  phase: 20,
  header: 24,
  root: 36,
  plan: 76,
  bytes: 128,
};
export const Chunk = { parent: 0, id: 8, type: 12, size: 16, scan: 20, items: 24, bytes: 40 };
export const Item = { id: 8, type: 12, ident: 16, data: 20 };
export const Position = { root: 1, top: 2, property: 3 };

export const idOf = (text: string) => Buffer.from(text, 'latin1').readUInt32BE();
export const textOf = (id: number) =>
  String.fromCharCode(...[24, 16, 8, 0].map((shift) => (id >>> shift) & 0xff));
export const isGroup = (id: number) => ['FORM', 'LIST', 'CAT ', 'PROP'].includes(textOf(id));
export const isGoodId = (id: number) => /^(?:[!-~][ -~]{3}| {4})$/.test(textOf(id));
export const isGoodType = (id: number) => isGoodId(id) && /^[A-Z0-9 ]+$/.test(textOf(id));

export const topOf = (system: System, iff: number) => system.long(iff + Handle.top);
export const unlessRoot = (system: System, chunk: number) => (system.long(chunk + Chunk.parent) ? chunk : 0);
export const leftIn = (system: System, chunk: number) =>
  system.long(chunk + Chunk.size) - system.long(chunk + Chunk.scan);

export function add(system: System, field: number, amount: number): void {
  system.setLong(field, system.long(field) + amount);
}

/** From the top down to the root. */
function chunksOf(system: System, iff: number): number[] {
  const chunks = [];
  for (let chunk = topOf(system, iff); chunk !== 0; chunk = system.long(chunk + Chunk.parent))
    chunks.push(chunk);
  return chunks;
}

export function newHandle(system: System): number {
  const iff = allocVec(system, Handle.bytes, MemoryFlag.clear);
  if (iff === 0) return 0;
  newList(system, iff + Handle.root + Chunk.items);
  system.setLong(iff + Handle.top, iff + Handle.root);
  return iff;
}

/** A chunk that is no group has the type of the one that it is in. Returns whether there was memory. */
export function push(system: System, iff: number, id: number, type: number, size: number): boolean {
  const parent = topOf(system, iff);
  const chunk = allocVec(system, Chunk.bytes, MemoryFlag.clear);
  if (chunk === 0) return false;
  newList(system, chunk + Chunk.items);
  system.setLongs(
    chunk,
    [Chunk.parent, parent],
    [Chunk.id, id],
    [Chunk.type, isGroup(id) ? type : system.long(parent + Chunk.type)],
    [Chunk.size, size],
    [Chunk.scan, isGroup(id) ? 4 : 0],
  );
  system.setLong(iff + Handle.top, chunk);
  add(system, iff + Handle.depth, 1);
  return true;
}

export function freeItems(system: System, chunk: number): void {
  for (const item of nodesOf(system, chunk + Chunk.items)) freeVec(system, item);
  newList(system, chunk + Chunk.items);
}

/** `bytes` is all that the chunk took of its parent. */
export function pop(system: System, iff: number, bytes: number): void {
  const chunk = topOf(system, iff);
  const parent = system.long(chunk + Chunk.parent);
  freeItems(system, chunk);
  freeVec(system, chunk);
  add(system, parent + Chunk.scan, bytes);
  system.setLong(iff + Handle.top, parent);
  add(system, iff + Handle.depth, -1);
}

/** The FORM or LIST that the top chunk is in, or 0. */
export const propertyScope = (system: System, iff: number) =>
  chunksOf(system, iff)
    .slice(1)
    .find((chunk) => ['FORM', 'LIST'].includes(textOf(system.long(chunk + Chunk.id)))) ?? 0;

export function newItem(system: System, type: number, id: number, ident: number, bytes: number): number {
  const item = allocVec(system, Item.data + bytes, MemoryFlag.clear);
  if (item) system.setLongs(item, [Item.id, id], [Item.type, type], [Item.ident, ident]);
  return item;
}

/** It hides any earlier one of its kind. */
export const storeIn = (system: System, chunk: number, item: number) =>
  insertAfter(system, chunk + Chunk.items, item);

export function store(system: System, iff: number, item: number, position: number): number {
  const scope = position === Position.root ? iff + Handle.root : topOf(system, iff);
  const chunk = position === Position.property ? propertyScope(system, iff) : scope;
  if (chunk === 0) return IffError.noScope;
  storeIn(system, chunk, item);
  return 0;
}

export function findItem(system: System, iff: number, type: number, id: number, ident: number): number {
  const isIt = (item: number) =>
    system.long(item + Item.id) === id &&
    system.long(item + Item.type) === type &&
    system.long(item + Item.ident) === ident;
  return (
    chunksOf(system, iff)
      .flatMap((chunk) => nodesOf(system, chunk + Chunk.items))
      .find(isIt) ?? 0
  );
}

export const dataOf = (item: number) => item && item + Item.data;

export type Transfer = readonly [command: number, buffer: number, bytes: number];

/** The stream may be the program's own code, so the ROM gives it these commands once the host's call is over. */
export function plan(system: System, iff: number, ...transfers: Transfer[]): void {
  const needed = transfers.filter(([command, , bytes]) => bytes !== 0 || command < StreamCommand.read);
  [...needed.flat(), END_OF_PLAN].forEach((long, index) =>
    system.setLong(iff + Handle.plan + 4 * index, long),
  );
  system.finishAt(system.address('follow_plan'), iff);
}
