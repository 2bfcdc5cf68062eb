/** exec.library, as far as the host serves it. The rest is in ../rom/exec.s. */
import { Register } from '../../chipset/registers.ts';
import { hex, signedByte, signedWord } from '../../cpu/numbers.ts';
import { deviceCalls } from './devices.ts';
import { format } from './format.ts';
import { enqueue, findName, listCalls, nodesOf, remove } from './lists.ts';
import { memoryCalls } from './memory.ts';
import { signalCalls } from './signals.ts';
import { Offset, SETCLR, SizeOf } from '../structures.ts';
import { CallError, needless, type LibraryCall, type LibraryCalls, type System } from '../system.ts';

const JMP_ABSOLUTE = 0x4ef9;

export const intVector = (system: System, number: number) =>
  system.exec + Offset.IntVects + (number & 15) * SizeOf.intVector;
const serversOf = (system: System, number: number) => system.long(intVector(system, number) + Offset.iv_Data);

export function addIntServer(system: System, number: number, server: number): void {
  enqueue(system, serversOf(system, number), server);
  system.setCustom(Register.INTENA, SETCLR | (1 << (number & 15)));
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

export function jumpTo(address: number): Buffer {
  const entry = Buffer.alloc(6);
  entry.writeUInt32BE(address, entry.writeUInt16BE(JMP_ABSOLUTE));
  return entry;
}

function openLibrary(system: System, name: string, version: number): number {
  system.setByte(system.place('privilegeSettled'), 1);
  const library = findName(system, system.exec + Offset.LibList, name);
  if (library === 0) return system.refuse(`${name}, which needs --rom`);
  // Sources often leave in d0 whatever was there, and Kickstart looks only at its low word.
  const wanted = signedWord(version);
  return wanted <= system.word(library + Offset.lib_Version) ? library : system.refuse(`${name} ${wanted}`);
}

/** The first half of RawDoFmt: the ROM then hands each character on the stack to the program's routine. */
export const formatOntoStack: LibraryCall = (system, { a0, a1 }) => {
  const { text, end } = format(system, a0, a1);
  const top = system.machine.register('a7') - ((text.length + 2) & ~1);
  system.machine.setRegister('a7', top);
  system.setText(top, text, Infinity);
  return end;
};

export const execCalls: LibraryCalls = {
  ...listCalls,
  ...memoryCalls,
  ...signalCalls,
  ...deviceCalls,
  ...needless('CloseLibrary', 'SumLibrary', 'CacheClearU', 'CacheClearE', 'RawIOInit'),
  CacheControl: () => 0,
  OpenLibrary: (system, { a1, d0 }) => openLibrary(system, system.text(a1), d0),
  OldOpenLibrary: (system, { a1 }) => openLibrary(system, system.text(a1), 0),
  OpenResource: (system, { a1 }) =>
    findName(system, system.exec + Offset.ResourceList, system.text(a1)) ||
    system.refuse(`${system.text(a1)}, which needs --rom`),
  FindResident: (system, { a1 }) => (system.text(a1) === 'dos.library' ? system.place('dosResident') : 0),
  SetFunction(system, { a0, a1, d0 }) {
    const entry = a1 + signedWord(a0);
    const old = system.long(entry + 2);
    system.setBytes(entry, jumpTo(d0));
    return old;
  },
  Alert({ machine }) {
    throw new CallError(`was called with ${hex(machine.register('d7'), 8)}`);
  },

  FindTask: (system, { a1 }) => (a1 === 0 ? system.process : 0),
  SetTaskPri(system, { a1, d0 }) {
    const old = system.byte(a1 + Offset.ln_Pri);
    system.setByte(a1 + Offset.ln_Pri, d0);
    return signedByte(old);
  },

  SetIntVector: (system, { d0, a1 }) => setVector(system, intVector(system, d0), a1),
  AddIntServer: (system, { d0, a1 }) => addIntServer(system, d0, a1),
  RemIntServer(system, { d0, a1 }) {
    remove(system, a1);
    if (nodesOf(system, serversOf(system, d0)).length === 0)
      system.setCustom(Register.INTENA, 1 << (d0 & 15));
  },
};
