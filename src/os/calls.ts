/** Every function that the host serves, library by library. */
import { directCalls } from './devices.ts';
import { dosCalls } from './dos.ts';
import { execCalls } from './exec.ts';
import type { LibraryName } from './layout.ts';
import { allocMem, freeMem } from './memory.ts';
import { Field, MemoryFlag } from './structures.ts';
import { CallError, needless, type Call, type Calls, type Registers } from './system.ts';

const rasterBytes = ({ d0, d1 }: Registers) => Math.ceil((d0 & 0xffff) / 16) * 2 * (d1 & 0xffff);

const graphicsCalls: Calls = {
  ...needless('OwnBlitter', 'DisownBlitter'),
  // Start-up code blacks out the Workbench's viewport and resets its sprites. No viewport is on show here.
  ...needless('LoadRGB4', 'SetRGB4'),
  GetRGB4: () => 0,
  VideoControl: () => 0,
  VBeamPos: ({ machine }) => machine.beam.vpos,
  AllocRaster: (system, registers) => allocMem(system, rasterBytes(registers), MemoryFlag.chip),
  FreeRaster: (system, registers) => freeMem(system, registers.a0, rasterBytes(registers)),
  LoadView(system, { a1: view }) {
    const lists = system.long((view || system.place('view')) + Field.v_LOFCprList);
    const list = system.long(lists + Field.crl_start);
    system.setLongs(
      system.base('graphics'),
      [Field.gb_ActiView, view],
      [Field.gb_LOFlist, list],
      [Field.gb_SHFlist, list],
    );
  },
};

/** There is no Workbench screen to close, lock or show again. */
const intuitionCalls: Calls = {
  ...needless('DisplayBeep', 'UnlockPubScreen'),
  ViewAddress: (system) => system.place('view'),
  CloseWorkBench: () => 1,
  OpenWorkBench: () => 0,
  LockPubScreen: () => 0,
  MakeScreen: () => 0,
  RethinkDisplay: () => 0,
  RemakeDisplay: () => 0,
};

const multiply: Call = (_, { d0, d1 }) => Math.imul(d0, d1);

const divide =
  (read: (value: number) => number): Call =>
  ({ machine }, { d0, d1 }) => {
    if (d1 === 0) throw new CallError('divides by zero');
    machine.setRegister('d1', read(d0) % read(d1));
    return Math.trunc(read(d0) / read(d1));
  };

/** What C compilers call for the arithmetic that a 68000 lacks. */
const utilityCalls: Calls = {
  SMult32: multiply,
  UMult32: multiply,
  SDivMod32: divide((value) => value | 0),
  UDivMod32: divide((value) => value),
};

export const hostCalls: Readonly<Partial<Record<LibraryName, Calls>>> = {
  exec: execCalls,
  dos: dosCalls,
  graphics: graphicsCalls,
  intuition: intuitionCalls,
  utility: utilityCalls,
  trackdisk: directCalls,
  input: directCalls,
  audio: directCalls,
  keyboard: directCalls,
  timer: directCalls,
};
