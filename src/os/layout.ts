/** Where the stand-in keeps its state: in one block of guest RAM, so that a snapshot of the machine holds all of it. */
import { functionNames } from './libraries/function-names.ts';
import { SizeOf } from './structures.ts';

export const VECTORS_END = 0x400;
export const ENTRY_BYTES = 6;
export const TEXT_BYTES = 256;
/** A file handle or a lock, with the path that it stands for. */
export const HANDLE_BYTES = 56 + TEXT_BYTES;

/** A library, a device or a resource. */
export interface Library {
  /** Such as `exec.library`. */
  readonly name: string;
  /** From offset -6 down. */
  readonly functions: readonly string[];
  /** Its base, as an offset into the block. */
  readonly place: number;
  readonly size: number;
  /** How many functions the libraries before it have. */
  readonly firstFunction: number;
}

let blockBytes = 0;
let functionCount = 0;

function room(bytes: number): number {
  const place = Math.ceil(blockBytes / 4) * 4;
  blockBytes = place + bytes;
  return place;
}

function declare(name: string, names: string, size = 64): Library {
  const functions = names.trim().split(/\s+/);
  room(functions.length * ENTRY_BYTES);
  functionCount += functions.length;
  return { name, functions, place: room(size), size, firstFunction: functionCount - functions.length };
}

const library = (name: keyof typeof functionNames, size?: number) =>
  declare(`${name}.library`, `- - - - ${functionNames[name]}`, size);
const device = (name: string, more = '') => declare(`${name}.device`, `- - - - BeginIO AbortIO ${more}`);
const cia = (name: string) => declare(`${name}.resource`, 'AddICRVector RemICRVector AbleICR SetICR', 124);

/** Old programs count on graphics being the second library after exec. */
export const libraries = {
  exec: library('exec', 632),
  utility: library('utility'),
  graphics: library('graphics', 544),
  dos: library('dos', 72),
  intuition: library('intuition', 80),
  icon: library('icon'),
  mathffp: library('mathffp'),
  mathtrans: library('mathtrans'),
  mathieeesingbas: library('mathieeesingbas'),
  mathieeedoubbas: library('mathieeedoubbas'),
  mathieeedoubtrans: library('mathieeedoubtrans'),
  trackdisk: device('trackdisk'),
  input: device('input', 'PeekQualifier'),
  audio: device('audio'),
  keyboard: device('keyboard'),
  timer: device('timer', 'AddTime SubTime CmpTime ReadEClock GetSysTime'),
  ciaa: cia('ciaa'),
  ciab: cia('ciab'),
};

export type LibraryName = keyof typeof libraries;

export const allLibraries = Object.entries(libraries) as [LibraryName, Library][];

export const places = {
  libraryNames: room(320),
  process: room(228),
  cli: room(64),
  commandName: room(TEXT_BYTES),
  arguments: room(4),
  console: room(HANDLE_BYTES),
  home: room(HANDLE_BYTES),
  memHeaders: room(3 * SizeOf.memHeader),
  serverLists: room(16 * SizeOf.serverList),
  verticalBlankServer: room(SizeOf.interrupt),
  keyboardHandler: room(SizeOf.interrupt),
  view: room(18),
  viewCopperList: room(10),
  bootRequest: room(56),
  dosResident: room(26),
  /** Not zero once the program has shown whether it expects an OS. */
  privilegeSettled: room(1),
  /** The last thing that the program asked for in vain, as text. */
  refusal: room(TEXT_BYTES),
};

export const SYSTEM_BYTES = room(0);
export const FUNCTION_COUNT = functionCount;
/** For the system's copper lists and its empty sprite. */
export const SYSTEM_CHIP_BYTES = 128;
