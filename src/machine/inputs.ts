/** Every way of changing a machine from outside, as data that can be kept and applied again. */
import type { Machine } from './machine.ts';

type Method = (...args: never[]) => unknown;
type Nothing = ReturnType<() => void>;
type Procedures<T> = {
  [K in keyof T]-?: T[K] extends Method ? (ReturnType<T[K]> extends Nothing ? K : never) : never;
}[keyof T];

const partsOf = (machine: Machine) => ({ machine, ports: machine.ports, drives: machine.drives });
type Parts = ReturnType<typeof partsOf>;

/**
 * Whether a method is input: false for the debugger's settings and for output. The compiler insists on a row for every
 * method without a result, so a method that changes what the guest can see must have none.
 */
const methods = {
  machine: {
    reset: true,
    setRegister: true,
    holdCpu: true,
    poke: true,
    pokeBytes: true,
    setBreakpoint: false,
    setWatch: false,
    setDrawing: false,
    restore: false,
    refit: false,
    fitRam: false,
  },
  ports: {
    setKey: true,
    moveMouse: true,
    setMouseButton: true,
    setJoystick: true,
    setPaddles: true,
    sendSerial: true,
    setPace: false,
    recordSound: false,
    stopRecording: false,
    collect: false,
  },
  drives: { connect: true, mark: true, insert: true, eject: true, writeTrack: true },
} satisfies { [Part in keyof Parts]: Record<Procedures<Parts[Part]>, boolean> };

type CallsOf<Part extends keyof Parts> = {
  [Name in Procedures<Parts[Part]>]: {
    readonly part: Part;
    readonly method: Name;
    readonly args: Parts[Part][Name] extends (...args: infer Args) => void ? Args : never;
  };
}[Procedures<Parts[Part]>];

export type Input = { [Part in keyof Parts]: CallsOf<Part> }[keyof Parts];

const methodsOf = (machine: Machine, part: string) =>
  partsOf(machine)[part as keyof Parts] as unknown as Record<string, (...args: unknown[]) => void>;

/** `structuredClone` would copy all of the buffer behind a view. */
const copy = (value: unknown) =>
  typeof value !== 'object'
    ? value
    : value instanceof Uint8Array
      ? new Uint8Array(value)
      : structuredClone(value);

/** The machines on which an input is under way, so that the methods that it calls in turn do not count. */
const busy = new WeakSet<Machine>();

export function applyInput(machine: Machine, { part, method, args }: Input): void {
  busy.add(machine);
  try {
    methodsOf(machine, part)[method](...args);
  } finally {
    busy.delete(machine);
  }
}

/** From now on `listener` hears of each input just before it takes effect, unless it comes from `applyInput`. */
export function listenToInputs(machine: Machine, listener: (input: Input) => void): void {
  for (const [part, rows] of Object.entries(methods)) {
    const target = methodsOf(machine, part);
    for (const [method] of Object.entries(rows).filter(([, isInput]) => isInput)) {
      const original = target[method].bind(target);
      target[method] = (...args) => {
        if (busy.has(machine)) return original(...args);
        const input = { part, method, args: args.map(copy) } as Input;
        listener(input);
        applyInput(machine, input);
      };
    }
  }
}
