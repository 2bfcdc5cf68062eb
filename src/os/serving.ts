/** How the host does a library's function, at its stub in the ROM. */
import { CallError, unsupported } from './call-error.ts';
import { ENTRY_BYTES, STUB_BYTES } from './layout.ts';
import { callOf } from './libraries/declare.ts';
import type { Library, LibraryCall, Registers, System } from './system.ts';

export interface Stub {
  readonly address: number;
  /** Such as `exec.library AllocMem`. */
  readonly title: string;
  readonly call: LibraryCall;
}

const JSR_DISPLACEMENT = 0x4ea8;
const JSR_BYTES = 4;
/** Of the ROM's `spend_time`: what it takes in any case, and for each lap of its loop. */
const SPENDING_CYCLES = 128;
const LAP_CYCLES = 18;

const registerNames = (['d', 'a'] as const).flatMap((bank) =>
  ([0, 1, 2, 3, 4, 5, 6, 7] as const).map((number) => `${bank}${number}` as const),
);

const refuseCall: LibraryCall = () => {
  throw unsupported();
};

/** Those that the system's ROM has. One from a saved state may have fewer than today's, and at other addresses. */
export function stubsOf(system: System, library: Library): Stub[] {
  const { key, name, functions, parts } = library;
  if (!system.has(`host_${key}`) || !system.has(`host_${key}_end`)) return [];
  const first = system.address(`host_${key}`);
  const count = (system.address(`host_${key}_end`) - first) / STUB_BYTES;
  const ofFunctions = functions.slice(0, count).map((title, index) => ({
    address: first + STUB_BYTES * index,
    title: `${name} ${title === '-' ? `function ${-ENTRY_BYTES * (index + 1)}` : title}`,
    call: callOf(library, title) ?? refuseCall,
  }));
  const ofHooks = parts
    .flatMap(({ hooks = {} }) => Object.entries(hooks))
    .filter(([hook]) => system.has(`host_${hook}`))
    .map(([hook, { within, call }]) => ({
      address: system.address(`host_${hook}`),
      title: `${name} ${within}`,
      call,
    }));
  return [...ofFunctions, ...ofHooks];
}

/** Each function's title by its entry in the jump table, its stub, and its routine in the ROM. */
export function titlesOf(system: System, library: Library): [address: number, title: string][] {
  const { key, functions } = library;
  return stubsOf(system, library).flatMap(({ address, title }, index) => {
    const routine = `${key}_${functions[index]}`;
    const isFunction = address < system.address(`host_${key}_end`);
    const entries = isFunction ? [system.base(key) - ENTRY_BYTES * (index + 1)] : [];
    const routines = isFunction && system.has(routine) ? [system.address(routine)] : [];
    return [address, ...entries, ...routines].map((place): [number, string] => [place, title]);
  });
}

/** Only if the call was the usual `jsr offset(a6)` is its place known. */
function backToCall(system: System): void {
  const call = system.long(system.machine.register('a7')) - JSR_BYTES;
  const isJsr = system.word(call) >> 3 === JSR_DISPLACEMENT >> 3;
  if (isJsr) system.machine.setRegister('pc', system.pop() - JSR_BYTES);
}

/** The work is done at once, and the CPU then spends its time. In the first revision, calls took none. */
function spend(system: System, cycles: number): void {
  const laps = Math.floor((cycles - SPENDING_CYCLES) / LAP_CYCLES);
  if (laps > 0 && system.has('spend_time')) system.finishAt(system.address('spend_time'), laps);
}

/** Returns the cause of the crash, unless the program can go on. */
export function serve(system: System, { title, call }: Stub): string | undefined {
  const { machine } = system;
  const registers: Record<string, number> = {};
  for (const name of registerNames) registers[name] = machine.register(name);
  try {
    const cycles = system.metered(() => {
      const result = call(system, registers as Registers);
      if (typeof result === 'number') machine.setRegister('d0', result);
    });
    spend(system, cycles);
    return undefined;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    backToCall(system);
    return `${title} ${error.message}`;
  }
}
