/** iffparse.library, for files and for a program's own streams. The clipboard and purge hooks are not served. */
import { unsupported } from '../../call-error.ts';
import type { LibraryCall, LibraryCalls, System } from '../../system.ts';
import { library } from '../declare.ts';
import { freeVec } from '../exec/memory.ts';
import {
  add,
  Chunk,
  dataOf,
  findItem,
  freeItems,
  Handle,
  IffError,
  isGoodId,
  isGoodType,
  isGroup,
  leftIn,
  newHandle,
  newItem,
  plan,
  pop,
  Position,
  propertyScope,
  push,
  store,
  storeIn,
  STREAM_COMMAND_BYTES,
  StreamCommand,
  textOf,
  topOf,
  unlessRoot,
  type Transfer,
} from './contexts.ts';
import { HEADER_BYTES, Ident, OwnHandler, parseStep, Phase } from './parsing.ts';

const Flag = { write: 1, seeks: 6 };
const SIZE_UNKNOWN = 0xffff_ffff;

const currentChunk = (system: System, iff: number) => unlessRoot(system, topOf(system, iff));

function init(system: System, iff: number, flags: number, hook: number): void {
  system.setLongs(iff, [Handle.flags, flags], [Handle.hook, hook]);
}

function unwind(system: System, iff: number): void {
  while (currentChunk(system, iff)) pop(system, iff, 0);
  freeItems(system, iff + Handle.root);
}

/** Whole records, as far as the chunk goes. Returns how many. */
function transfer(
  system: System,
  iff: number,
  command: number,
  buffer: number,
  size: number,
  count: number,
): number {
  const chunk = currentChunk(system, iff);
  if (chunk === 0) return IffError.endOfFile;
  const records = size === 0 ? 0 : Math.max(0, Math.min(count | 0, Math.floor(leftIn(system, chunk) / size)));
  add(system, chunk + Chunk.scan, records * size);
  plan(system, iff, [command, buffer, records * size]);
  return records;
}

const pushChunk: LibraryCall = (system, { a0: iff, d0: type, d1: id, d2: size }) => {
  if (!currentChunk(system, iff) && !isGroup(id)) return IffError.notIff;
  if (!isGoodId(id)) return IffError.syntax;
  if (!push(system, iff, id, type, size)) return IffError.noMemory;
  system.setLongs(iff + Handle.header, [0, id], [4, size], [8, type]);
  plan(system, iff, [StreamCommand.write, iff + Handle.header, HEADER_BYTES + (isGroup(id) ? 4 : 0)]);
  return 0;
};

/** Returns what has to be written for that: a pad byte, and the size if it was not known. */
function endChunk(system: System, iff: number): Transfer[] {
  const chunk = topOf(system, iff);
  const size = system.long(chunk + Chunk.scan);
  const padded = size + (size % 2);
  const header = iff + Handle.header;
  const correction: Transfer[] = [
    [StreamCommand.seek, 0, -(padded + 4)],
    [StreamCommand.write, header + 4, 4],
    [StreamCommand.seek, 0, padded],
  ];
  const isKnown = system.long(chunk + Chunk.size) !== SIZE_UNKNOWN;
  system.setLongs(header, [0, 0], [4, size]);
  pop(system, iff, HEADER_BYTES + padded);
  return [[StreamCommand.write, header, padded - size], ...(isKnown ? [] : correction)];
}

const isWriting = (system: System, iff: number) => (system.long(iff + Handle.flags) & Flag.write) !== 0;

/** A chunk that is still being written is ended first, and the call is then made again. */
const closeIff: LibraryCall = (system, { a0: iff }) => {
  if (iff === 0) return;
  if (isWriting(system, iff) && currentChunk(system, iff)) {
    system.push(iff);
    system.continueAt('close_iff_again');
    return plan(system, iff, ...endChunk(system, iff));
  }
  unwind(system, iff);
  if (system.long(iff + Handle.hook)) plan(system, iff, [StreamCommand.cleanUp, 0, 0]);
};

interface Handler {
  readonly ident: number;
  readonly hook: number;
  readonly object?: number;
  readonly position?: number;
}

function addHandler(system: System, iff: number, type: number, id: number, handler: Handler): number {
  const { ident, hook, object = 0, position = Position.top } = handler;
  const item = newItem(system, type, id, ident, 8);
  if (item === 0) return IffError.noMemory;
  system.setLongs(dataOf(item), [0, hook], [4, object]);
  return store(system, iff, item, position);
}

const addingOwn =
  (hook: number, ident = Ident.entry): LibraryCall =>
  (system, { a0, d0, d1 }) =>
    addHandler(system, a0, d0, d1, { ident, hook });

const addingSeveral =
  (hook: number): LibraryCall =>
  (system, { a0: iff, a1: pairs, d0: count }) => {
    let error = 0;
    for (let pair = pairs; pair < pairs + 8 * (count | 0) && error === 0; pair += 8)
      error = addHandler(system, iff, system.long(pair), system.long(pair + 4), { ident: Ident.entry, hook });
    return error;
  };

const addingHook =
  (ident: number): LibraryCall =>
  (system, { a0, d0, d1, d2: position, a1: hook, a2: object }) =>
    addHandler(system, a0, d0, d1, { ident, hook, object, position });

const calls: LibraryCalls = {
  AllocIFF: newHandle,
  FreeIFF(system, { a0: iff }) {
    if (iff) unwind(system, iff);
    freeVec(system, iff);
  },
  InitIFF: (system, { a0, d0, a1 }) => init(system, a0, d0, a1),
  InitIFFasDOS: (system, { a0 }) => init(system, a0, Flag.seeks, system.address('dos_stream_hook')),
  OpenIFF(system, { a0: iff, d0: mode }) {
    if (iff === 0) return IffError.noMemory;
    if (system.long(iff + Handle.hook) === 0) return IffError.noHook;
    const flags = (system.long(iff + Handle.flags) & ~Flag.write) | (mode & Flag.write);
    system.setLongs(iff, [Handle.flags, flags], [Handle.phase, Phase.ReadHeader]);
    plan(system, iff, [StreamCommand.init, 0, 0]);
    return 0;
  },
  CloseIFF: closeIff,
  ReadChunkBytes: (system, { a0, a1, d0 }) => transfer(system, a0, StreamCommand.read, a1, 1, d0),
  WriteChunkBytes: (system, { a0, a1, d0 }) => transfer(system, a0, StreamCommand.write, a1, 1, d0),
  ReadChunkRecords: (system, { a0, a1, d0, d1 }) => transfer(system, a0, StreamCommand.read, a1, d0, d1),
  WriteChunkRecords: (system, { a0, a1, d0, d1 }) => transfer(system, a0, StreamCommand.write, a1, d0, d1),
  PushChunk: pushChunk,
  PopChunk(system, { a0: iff }) {
    if (!currentChunk(system, iff)) return IffError.endOfFile;
    if (!isWriting(system, iff)) throw unsupported('while reading ');
    plan(system, iff, ...endChunk(system, iff));
    return 0;
  },
  EntryHandler: addingHook(Ident.entry),
  ExitHandler: addingHook(Ident.exit),
  PropChunk: addingOwn(OwnHandler.property),
  PropChunks: addingSeveral(OwnHandler.property),
  StopChunk: addingOwn(OwnHandler.stop),
  StopChunks: addingSeveral(OwnHandler.stop),
  CollectionChunk: addingOwn(OwnHandler.collection),
  CollectionChunks: addingSeveral(OwnHandler.collection),
  StopOnExit: addingOwn(OwnHandler.stopOnExit, Ident.exit),
  FindProp: (system, { a0, d0, d1 }) => dataOf(findItem(system, a0, d0, d1, Ident.property)),
  FindCollection: (system, { a0, d0, d1 }) => dataOf(findItem(system, a0, d0, d1, Ident.collection)),
  FindPropContext: (system, { a0 }) => propertyScope(system, a0),
  CurrentChunk: (system, { a0 }) => currentChunk(system, a0),
  ParentChunk: (system, { a0 }) => unlessRoot(system, system.long(a0 + Chunk.parent)),
  AllocLocalItem: (system, { d0, d1, d2, d3 }) => newItem(system, d0, d1, d2, d3),
  LocalItemData: (_, { a0 }) => dataOf(a0),
  FreeLocalItem: (system, { a0 }) => freeVec(system, a0),
  FindLocalItem: (system, { a0, d0, d1, d2 }) => findItem(system, a0, d0, d1, d2),
  StoreLocalItem: (system, { a0, a1, d0 }) => store(system, a0, a1, d0),
  StoreItemInContext: (system, { a1, a2 }) => storeIn(system, a2, a1),
  GoodID: (_, { d0 }) => Number(isGoodId(d0)),
  GoodType: (_, { d0 }) => Number(isGoodType(d0)),
  IDtoStr(system, { d0, a0 }) {
    system.setText(a0, textOf(d0));
    return a0;
  },
};

const functions = `
  AllocIFF OpenIFF ParseIFF CloseIFF FreeIFF ReadChunkBytes WriteChunkBytes ReadChunkRecords WriteChunkRecords
  PushChunk PopChunk - EntryHandler ExitHandler PropChunk PropChunks StopChunk StopChunks CollectionChunk
  CollectionChunks StopOnExit FindProp FindCollection FindPropContext CurrentChunk ParentChunk AllocLocalItem
  LocalItemData SetLocalItemPurge FreeLocalItem FindLocalItem StoreLocalItem StoreItemInContext InitIFF InitIFFasDOS
  InitIFFasClip OpenClipboard CloseClipboard GoodID GoodType IDtoStr`;

const constants = {
  iff_Hook: Handle.hook,
  iff_Plan: Handle.plan,
  STREAM_COMMAND_BYTES,
  IFFCMD_READ: StreamCommand.read,
  IFFERR_READ: IffError.read,
  IFF_RETURN2CLIENT: IffError.returnToClient,
};

export const iffparse = library(
  'iffparse',
  { functions },
  { calls, constants, hooks: { parse_step: { within: 'ParseIFF', call: parseStep } } },
);
