/** Every function that the host serves, library by library. */
import { directCalls } from './devices.ts';
import { dosCalls } from './dos.ts';
import { execCalls } from './exec.ts';
import { ffpCalls, transcendentalCalls } from './ffp.ts';
import { graphicsCalls } from './graphics.ts';
import type { LibraryName } from '../layout.ts';
import { CallError, needless, type LibraryCall, type LibraryCalls } from '../system.ts';

/** There is no Workbench screen to close, lock or show again. */
const intuitionCalls: LibraryCalls = {
  ...needless('DisplayBeep', 'UnlockPubScreen'),
  ViewAddress: (system) => system.place('view'),
  CloseWorkBench: () => 1,
  OpenWorkBench: () => 0,
  LockPubScreen: () => 0,
  MakeScreen: () => 0,
  RethinkDisplay: () => 0,
  RemakeDisplay: () => 0,
};

const multiply: LibraryCall = (_, { d0, d1 }) => Math.imul(d0, d1);

const divide =
  (read: (value: number) => number): LibraryCall =>
  ({ machine }, { d0, d1 }) => {
    if (d1 === 0) throw new CallError('divides by zero');
    machine.setRegister('d1', read(d0) % read(d1));
    return Math.trunc(read(d0) / read(d1));
  };

/** What C compilers call for the arithmetic that a 68000 lacks. */
const utilityCalls: LibraryCalls = {
  SMult32: multiply,
  UMult32: multiply,
  SDivMod32: divide((value) => value | 0),
  UDivMod32: divide((value) => value),
};

/** Old programs go from `Open` straight to `Read`, and count on finding the handle in d1. */
const alsoInD1 =
  (call: LibraryCall): LibraryCall =>
  (system, registers) => {
    const result = call(system, registers);
    if (typeof result === 'number') system.machine.setRegister('d1', result);
    return result;
  };

export const hostCalls: Readonly<Partial<Record<LibraryName, LibraryCalls>>> = {
  exec: execCalls,
  dos: Object.fromEntries(Object.entries(dosCalls).map(([name, call]) => [name, call && alsoInD1(call)])),
  graphics: graphicsCalls,
  intuition: intuitionCalls,
  utility: utilityCalls,
  mathffp: ffpCalls,
  mathtrans: transcendentalCalls,
  trackdisk: directCalls,
  input: directCalls,
  audio: directCalls,
  keyboard: directCalls,
  timer: directCalls,
};
