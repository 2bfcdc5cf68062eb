/** The four IEEE maths libraries. A single is in d0 and a second in d1; a double is in d0 and d1, and a second in d2 and d3. */
import type { LibraryCall, Registers, System } from '../system.ts';
import { library } from './declare.ts';
import { setFlags } from './mathffp.ts';

interface Precision {
  readonly prefix: string;
  /** The long words that a number takes. */
  readonly longs: number;
  decode(bytes: Buffer): number;
  encode(bytes: Buffer, value: number): void;
}

const single: Precision = {
  prefix: 'IEEESP',
  longs: 1,
  decode: (bytes) => bytes.readFloatBE(),
  encode: (bytes, value) => bytes.writeFloatBE(value),
};

const double: Precision = {
  prefix: 'IEEEDP',
  longs: 2,
  decode: (bytes) => bytes.readDoubleBE(),
  encode: (bytes, value) => bytes.writeDoubleBE(value),
};

function operands(precision: Precision, { d0, d1, d2, d3 }: Registers): [number, number] {
  const bytes = Buffer.alloc(16);
  [d0, d1, d2, d3].forEach((long, index) => bytes.writeUInt32BE(long, 4 * index));
  return [precision.decode(bytes), precision.decode(bytes.subarray(4 * precision.longs))];
}

function encoded(precision: Precision, value: number): Buffer {
  const bytes = Buffer.alloc(4 * precision.longs);
  // Hosts differ in the bits of what is not a number, so it is always given as this one.
  if (Number.isNaN(value)) bytes.fill(0xff).writeUInt8(0x7f);
  else precision.encode(bytes, value);
  return bytes;
}

function result(system: System, precision: Precision, value: number): number {
  const bytes = encoded(precision, value);
  if (precision === double) system.machine.setRegister('d1', bytes.readUInt32BE(4));
  setFlags(system, precision.decode(bytes), !Number.isFinite(precision.decode(bytes)));
  return bytes.readUInt32BE();
}

const computing =
  (precision: Precision) =>
  (operation: (first: number, second: number) => number, into = precision): LibraryCall =>
  (system, registers) =>
    result(system, into, operation(...operands(precision, registers)));

/** The calls are in the order of the jump table. */
function declare(key: string, { prefix }: Precision, calls: Record<string, LibraryCall>) {
  const named = Object.fromEntries(Object.entries(calls).map(([name, call]) => [prefix + name, call]));
  return library(key, { functions: Object.keys(named).join(' ') }, { calls: named });
}

function basic(key: string, precision: Precision) {
  const of = computing(precision);
  const whole =
    (operation: (first: number, second: number) => number): LibraryCall =>
    (system, registers) => {
      const value = operation(...operands(precision, registers)) || 0;
      const limited = Math.max(-(2 ** 31), Math.min(value, 2 ** 31 - 1));
      setFlags(system, limited, limited !== value);
      return limited;
    };
  return declare(key, precision, {
    Fix: whole(Math.trunc),
    Flt: (system, { d0 }) => result(system, precision, d0 | 0),
    Cmp: whole((first, second) => Math.sign(first - second)),
    Tst: whole(Math.sign),
    Abs: of(Math.abs),
    Neg: of((value) => -value),
    Add: of((first, second) => first + second),
    Sub: of((first, second) => first - second),
    Mul: of((first, second) => first * second),
    Div: of((first, second) => first / second),
    Floor: of(Math.floor),
    Ceil: of(Math.ceil),
  });
}

function transcendental(key: string, precision: Precision) {
  const of = computing(precision);
  return declare(key, precision, {
    Atan: of(Math.atan),
    Sin: of(Math.sin),
    Cos: of(Math.cos),
    Tan: of(Math.tan),
    Sincos(system, registers) {
      const [angle] = operands(precision, registers);
      system.setBytes(registers.a0, encoded(precision, Math.cos(angle)));
      return result(system, precision, Math.sin(angle));
    },
    Sinh: of(Math.sinh),
    Cosh: of(Math.cosh),
    Tanh: of(Math.tanh),
    Exp: of(Math.exp),
    Log: of(Math.log),
    Pow: of(Math.pow),
    Sqrt: of(Math.sqrt),
    Tieee: of((value) => value, single),
    Fieee: computing(single)((value) => value, precision),
    Asin: of(Math.asin),
    Acos: of(Math.acos),
    Log10: of(Math.log10),
  });
}

export const mathieeesingbas = basic('mathieeesingbas', single);
export const mathieeedoubbas = basic('mathieeedoubbas', double);
export const mathieeesingtrans = transcendental('mathieeesingtrans', single);
export const mathieeedoubtrans = transcendental('mathieeedoubtrans', double);
