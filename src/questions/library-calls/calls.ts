/** The calls that a program makes through jump tables, with their arguments and results. */
import { hex, signedWord } from '../../base/numbers.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRam } from '../../machine/ram.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { textAt } from '../../os/exec-lists.ts';
import { Offset } from '../../os/structures.ts';
import type { Task } from '../../target/running/task.ts';
import type { StopEvent } from '../../target/stops/stop-event.ts';
import type { Traps } from '../../target/stops/traps.ts';
import type { Target } from '../../target/target.ts';
import type { Inquiry } from '../inquiry.ts';
import { basesOf, jumpTableOf, resloadTableOf, type LibraryFunction } from './functions.ts';
import { signatureOf, type Signature } from './signatures.ts';

export type Argument = {
  readonly name: string;
  readonly register: string;
  readonly value: number;
  /** What it points at, if that is a text or an I/O request. */
  readonly text?: string;
};

export type LibraryCall = {
  readonly library: string;
  readonly name: string;
  readonly arguments: readonly Argument[];
  /** The instruction that made it. */
  readonly pc: number;
  readonly frame: number;
  readonly cycle: number;
  /** d0, once a function that has a result has returned. */
  result?: number;
};

export interface CallListener {
  /** Libraries or functions. With none, all. */
  readonly wanted: readonly string[];
  called(call: LibraryCall): StopEvent | undefined;
  returned?(call: LibraryCall): StopEvent | undefined;
}

const LONGEST_TEXT = 80;
const SENDS_REQUEST = /^(DoIO|SendIO|BeginIO)$/;
/** A library that one of these has just made can be called within the same frame. */
const OPENS = /^(OldOpenLibrary|OpenLibrary|OpenDevice|AddLibrary|AddDevice)$/;
/** Of the calls that may never return. */
const MOST_AWAITED = 64;

export const isNamed = ({ library, name }: LibraryFunction, wanted: string) =>
  [name, library, library.replace(/\..*/, '')].some((each) => each.toLowerCase() === wanted.toLowerCase());

function describeRequest(machine: Machine, request: number): string {
  const long = (field: number) => machine.peek(request + field, 4);
  const device = textAt(machine, machine.peek(long(Offset.io_Device) + Offset.ln_Name, 4), LONGEST_TEXT);
  const transfer = (['Offset', 'Length', 'Data'] as const).map(
    (field) => `${field.toLowerCase()} ${hex(long(Offset[`io_${field}`]), 1)}`,
  );
  const command = `${device} command ${machine.peek(request + Offset.io_Command, 2)}`;
  return device === 'trackdisk.device' ? [command, ...transfer].join(' ') : command;
}

function argumentsOf(machine: Machine, called: string, { parameters }: Signature): Argument[] {
  return parameters.map(({ name, register, form }) => {
    const whole = machine.register(register);
    const argument = { name, register, value: form === 'w' ? signedWord(whole) : whole };
    if (SENDS_REQUEST.test(called)) return { ...argument, text: describeRequest(machine, whole) };
    if (form !== 's' || whole === 0 || whole > ADDRESS_MASK) return argument;
    const isCounted = parameters.some((other) => other.name === 'count');
    const length = isCounted ? Math.min(machine.register('d0') & 0xffff, LONGEST_TEXT) : LONGEST_TEXT;
    return { ...argument, text: textAt(machine, whole, length) };
  });
}

function listed({ library, name }: LibraryFunction, given: readonly Argument[]): string {
  const { parameters } = signatureOf(library, name);
  const shown = given.map(({ name, value, text }, index) => {
    const { form } = parameters[index];
    if (form === 's' && text !== undefined) return `${name}=${JSON.stringify(text)}`;
    return `${name}=${form === 'w' || value < 10 ? value : hex(value, 1)}${text === undefined ? '' : ` <${text}>`}`;
  });
  return shown.join(', ');
}

/** Such as `dos.library Open(name="S:prefs", mode=1005)`. */
export const callText = (call: LibraryCall) =>
  `${call.library} ${call.name}(${listed(call, call.arguments)})`;

/** From the registers as they are now. */
export const argumentsText = (machine: Machine, called: LibraryFunction) =>
  listed(called, argumentsOf(machine, called.name, signatureOf(called.library, called.name)));

/** Has traps on the entries of every jump table. What the ROM itself calls is left out. */
export class CallWatch {
  private readonly tables = new Map<number, (() => void)[]>();
  private readonly awaited = new Set<() => void>();
  private readonly removers: (() => void)[];
  private readonly machine: Machine;

  constructor(
    target: Target,
    private readonly traps: Traps,
    private readonly listener: CallListener,
  ) {
    this.machine = traps.machine;
    this.removers = [traps.atBeam(0, () => this.findTables()), ...this.trap(resloadTableOf(target))];
    this.findTables();
  }

  findTables(): undefined {
    const bases = basesOf(this.machine);
    for (const [base, removers] of this.tables) {
      if (bases.includes(base)) continue;
      removers.forEach((remove) => remove());
      this.tables.delete(base);
    }
    for (const base of bases) {
      if (!this.tables.has(base)) this.tables.set(base, this.trap(jumpTableOf(this.machine, base)));
    }
  }

  end(): void {
    for (const remove of [...this.removers, ...this.awaited, ...[...this.tables.values()].flat()]) remove();
  }

  private isWanted(called: LibraryFunction): boolean {
    const { wanted } = this.listener;
    return wanted.length === 0 || wanted.some((each) => isNamed(called, each));
  }

  private trap(table: ReadonlyMap<number, LibraryFunction>): (() => void)[] {
    return [...table]
      .filter(([, called]) => this.isWanted(called) || OPENS.test(called.name))
      .map(([entry, called]) => this.traps.add(entry, () => this.enter(called)));
  }

  private enter(called: LibraryFunction): StopEvent | undefined {
    const { machine, listener } = this;
    const back = machine.peek(machine.register('a7'), 4) & ADDRESS_MASK;
    if (OPENS.test(called.name)) this.onReturn(back, () => this.findTables());
    const latest = machine.probes.calls.at(0);
    const pc = latest?.top === (machine.register('a7') & ADDRESS_MASK) ? latest.site : back;
    if (!isRam(machine, pc) || !this.isWanted(called)) return undefined;
    const signature = signatureOf(called.library, called.name);
    const { frame, cycle } = machine;
    const call: LibraryCall = {
      ...called,
      arguments: argumentsOf(machine, called.name, signature),
      pc,
      frame,
      cycle,
    };
    if (signature.hasResult && listener.returned) {
      this.onReturn(back, () => {
        call.result = machine.register('d0');
        return listener.returned?.(call);
      });
    }
    return listener.called(call);
  }

  /** Another task may come by the same address meanwhile, but with another stack. */
  private onReturn(back: number, act: () => StopEvent | undefined): void {
    const { machine, awaited } = this;
    const level = machine.register('a7') + 4;
    const { cycle } = machine;
    const untrap = this.traps.add(back, () => {
      if (machine.register('a7') !== level) return undefined;
      remove();
      return machine.cycle > cycle ? act() : undefined;
    });
    const remove = () => {
      untrap();
      awaited.delete(remove);
    };
    awaited.add(remove);
    if (awaited.size > MOST_AWAITED) [...awaited][0]();
  }
}

/** The last `most` of the calls up to the moment at which the target stands, and how many there were. */
export function* pastCalls(
  target: Target,
  inquiry: Inquiry,
  wanted: readonly string[],
  most: number,
): Task<{ calls: LibraryCall[]; count: number }> {
  const calls: LibraryCall[] = [];
  let count = 0;
  inquiry.replay.seek(target.history.start.cycle);
  const watch = new CallWatch(target, inquiry.traps, {
    wanted,
    called(call) {
      count++;
      if (calls.push(call) > 2 * most) calls.splice(0, most);
      return undefined;
    },
    returned: () => undefined,
  });
  // The stand-in makes a new system for each program of a disk, at once.
  for (const cycle of [...target.loads.all.map((load) => load.cycle), target.machine.cycle]) {
    yield* inquiry.runTo(Math.min(cycle, target.machine.cycle));
    watch.findTables();
  }
  return { calls: calls.slice(-most), count };
}
