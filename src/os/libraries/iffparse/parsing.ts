/** The steps of ParseIFF. Each returns 0 to go on, and anything else ends the call. */
import type { LibraryCall, System } from '../../system.ts';
import { freeVec } from '../exec/memory.ts';
import {
  add,
  Chunk,
  dataOf,
  findItem,
  Handle,
  idOf,
  IffError,
  isGoodId,
  isGroup,
  leftIn,
  newItem,
  plan,
  pop,
  Position,
  push,
  store,
  StreamCommand,
  topOf,
  unlessRoot,
} from './contexts.ts';

export enum Phase {
  ReadHeader,
  ReadType,
  Push,
  AfterEntry,
  Inside,
  AfterExit,
  Pop,
  Ended,
}

const Control = { scan: 0, rawStep: 2 };
export const HEADER_BYTES = 8;
export const Ident = {
  property: idOf('prop'),
  collection: idOf('coll'),
  entry: idOf('enhd'),
  exit: idOf('exhd'),
};
/** A handler's data is a hook and its object. In place of a hook it may have one of the library's own. */
export const OwnHandler = { stop: 1, stopOnExit: 2, property: 3, collection: 4 };
/** A StoredProperty is a CollectionItem without the first field. The chunk's bytes follow. */
const Collected = { next: 0, size: 4, data: 8, bytes: 12 };

function keepChunk(system: System, iff: number, ident: number): number {
  const chunk = topOf(system, iff);
  const [type, id, size] = [Chunk.type, Chunk.id, Chunk.size].map((field) => system.long(chunk + field));
  const item = newItem(system, type, id, ident, Collected.bytes + size);
  if (item === 0) return IffError.noMemory;
  const bytes = dataOf(item) + Collected.bytes;
  const earlier = dataOf(findItem(system, iff, type, id, ident));
  const fields = ident === Ident.collection ? [earlier, size, bytes] : [size, bytes];
  fields.forEach((value, index) => system.setLong(dataOf(item) + 4 * index, value));
  const error = store(system, iff, item, Position.property);
  if (error !== 0) {
    freeVec(system, item);
    return error;
  }
  add(system, chunk + Chunk.scan, size);
  plan(system, iff, [StreamCommand.read, bytes, size]);
  return 0;
}

function callHandler(system: System, iff: number, ident: number): number {
  const chunk = topOf(system, iff);
  const handler = dataOf(
    findItem(system, iff, system.long(chunk + Chunk.type), system.long(chunk + Chunk.id), ident),
  );
  if (handler === 0) return 0;
  const hook = system.long(handler);
  if (hook === OwnHandler.stop) return IffError.returnToClient;
  if (hook === OwnHandler.stopOnExit) return IffError.endOfChunk;
  if (hook === OwnHandler.property) return keepChunk(system, iff, Ident.property);
  if (hook === OwnHandler.collection) return keepChunk(system, iff, Ident.collection);
  system.setLong(iff + Handle.header, ident === Ident.entry ? StreamCommand.entry : StreamCommand.exit);
  system.machine.setRegister('a0', hook);
  system.machine.setRegister('a1', iff + Handle.header);
  system.machine.setRegister('a2', system.long(handler + 4));
  system.continueAt('call_iff_hook');
  return 0;
}

export const parseStep: LibraryCall = (system, { a3: iff, d2: control, d1: isFirstStep }) => {
  const header = iff + Handle.header;
  const [id, size, type] = [0, 4, 8].map((offset) => system.long(header + offset));
  const chunk = unlessRoot(system, topOf(system, iff));
  const goOnTo = (phase: Phase) => system.setLong(iff + Handle.phase, phase);
  const handle = (ident: number) => (control === Control.rawStep ? 0 : callHandler(system, iff, ident));
  // A handler that has ended the last call has made the pause already.
  const pause = (result: number) => (control === Control.scan || isFirstStep ? 0 : result);
  const phase: Phase = system.long(iff + Handle.phase);

  switch (phase) {
    case Phase.ReadHeader:
      goOnTo(Phase.ReadType);
      plan(system, iff, [StreamCommand.read, header, HEADER_BYTES]);
      return 0;
    case Phase.ReadType:
      if (!chunk && !isGroup(id)) return IffError.notIff;
      if (!isGoodId(id)) return IffError.syntax;
      if (chunk && HEADER_BYTES + size > leftIn(system, chunk)) return IffError.mangled;
      goOnTo(Phase.Push);
      if (isGroup(id)) plan(system, iff, [StreamCommand.read, header + HEADER_BYTES, 4]);
      return 0;
    case Phase.Push:
      if (!push(system, iff, id, type, size)) return IffError.noMemory;
      goOnTo(Phase.AfterEntry);
      return handle(Ident.entry);
    case Phase.AfterEntry:
      goOnTo(Phase.Inside);
      return pause(IffError.returnToClient);
    case Phase.Inside: {
      const hasMore = isGroup(system.long(chunk + Chunk.id)) && leftIn(system, chunk) >= HEADER_BYTES;
      goOnTo(hasMore ? Phase.ReadHeader : Phase.AfterExit);
      return hasMore ? 0 : handle(Ident.exit);
    }
    case Phase.AfterExit:
      goOnTo(Phase.Pop);
      return pause(IffError.endOfChunk);
    case Phase.Pop: {
      const parent = unlessRoot(system, system.long(chunk + Chunk.parent));
      const whole = HEADER_BYTES + system.long(chunk + Chunk.size);
      // Some files lack the pad byte of their last chunk.
      const pad = parent && leftIn(system, parent) > whole ? whole % 2 : 0;
      if (parent) plan(system, iff, [StreamCommand.seek, 0, leftIn(system, chunk) + pad]);
      pop(system, iff, whole + pad);
      goOnTo(parent ? Phase.Inside : Phase.Ended);
      return 0;
    }
    default:
      return IffError.endOfFile;
  }
};
