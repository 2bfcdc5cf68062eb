import { fromBptr } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { since } from '../declare.ts';

const CONVERSION = /%(-?)(0?)(\d{0,3})(?:\.(\d*))?(l?)(.?)/gs;
const CONVERSION_CYCLES = 200;

/** What RawDoFmt makes of a template. Numbers are words unless `l` says long. `end` follows the last value taken. */
export function formatText(system: System, template: string, values: number): { text: string; end: number } {
  let end = values;
  const next = (size: 2 | 4) => system.read((end += size) - size, size);

  function convert(type: string, size: 2 | 4, limit: number): string {
    const unused = 32 - 8 * size;
    if (type === 'd' || type === 'D') return String((next(size) << unused) >> unused);
    if (type === 'u' || type === 'U') return String(next(size));
    if (type === 'x' || type === 'X') return next(size).toString(16).toUpperCase();
    if (type === 'c') return String.fromCharCode(next(size) & 0xff);
    if (type !== 's' && type !== 'b') return type;
    const pointer = next(4);
    if (pointer === 0) return '';
    if (type === 's') return system.text(pointer).slice(0, limit);
    return system.text(fromBptr(pointer) + 1).slice(0, Math.min(limit, system.byte(fromBptr(pointer))));
  }

  const text = template.replace(
    CONVERSION,
    (_, left: string, zero: string, width: string, limit: string, long: string, type: string) => {
      system.charge(CONVERSION_CYCLES + Number(width));
      const field = convert(type, long ? 4 : 2, Number(limit) || Infinity);
      if (left) return field.padEnd(Number(width));
      return zero && field[0] === '-'
        ? `-${field.slice(1).padStart(Number(width) - 1, '0')}`
        : field.padStart(Number(width), zero || ' ');
    },
  );
  return { text, end };
}

export const format = (system: System, template: number, values: number) =>
  formatText(system, system.text(template), values);

export function pushText(system: System, text: string): void {
  const top = system.machine.register('a7') - 2 * Math.ceil((text.length + 1) / 2);
  system.machine.setRegister('a7', top);
  system.setText(top, text, Infinity);
}

/** The first half of RawDoFmt: the ROM then hands each character on the stack to the program's routine. */
const formatOntoStack: LibraryCall = (system, { a0, a1 }) => {
  const { text, end } = format(system, a0, a1);
  pushText(system, text);
  return end;
};

const formatUnderReturnAddress: LibraryCall = (system, registers) => {
  const returnAddress = system.pop();
  const end = formatOntoStack(system, registers);
  system.push(returnAddress);
  return end;
};

export const formatting: Part = {
  hooks: { format: { within: 'RawDoFmt', call: since(2, formatUnderReturnAddress, formatOntoStack) } },
};
