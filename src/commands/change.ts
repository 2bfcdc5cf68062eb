import { sizeOfLetter } from '../asm/expression.ts';
import { quote, UserError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import { inRange } from '../base/ranges.ts';
import { counted } from '../base/text.ts';
import { cpuRegister, customRegister } from '../machine/named-registers.ts';
import { checkAligned, checkRam } from '../machine/ram.ts';
import { freezeCommand } from './freeze.ts';
import { command } from './language/command.ts';
import {
  address,
  formula,
  limitsOf,
  oneOrMore,
  required,
  UsageError,
  valueOfSize,
} from './language/parameters.ts';
import { patchCommand } from './patch.ts';

const assignment = required('REG=EXPR', (input, target) => {
  const name = input.take(/^[\w.]+/);
  const register = cpuRegister(target.machine, name) ?? customRegister(target.machine, name);
  if (!register) throw new UsageError(`${quote(name)} is no register (poke changes memory)`);
  if (!input.take(/^=/)) throw new UsageError("'=' is missing");
  const value = inRange('the value', formula.read(input, target).value(), ...limitsOf(register.bits));
  return { name, register, value: (value & (2 ** register.bits - 1)) >>> 0 };
});

const pokeCommand = (letter: string, noun: string, example: string, size = sizeOfLetter[letter] ?? 1) =>
  command({
    name: `poke.${letter}`,
    usesNoFiles: true,
    parameters: [address, oneOrMore(valueOfSize(size))],
    summary: `Write ${noun}s to RAM or to chip registers`,
    example,
    run({ machine, names }, start, values) {
      const length = values.length * size;
      checkAligned(start, size, noun);
      if (!['custom', 'cia'].includes(machine.regionAt(start))) checkRam(machine, start, length);
      values.forEach((value, index) => machine.poke(start + index * size, size, value));
      const line = `wrote ${counted(values.length, noun)} at ${names.describe(start)}`;
      return { data: { address: start, length }, lines: [line] };
    },
  });

export const changeCommands = [
  command({
    name: 'set',
    usesNoFiles: true,
    parameters: [assignment],
    summary: 'Change a register of the CPU or of the custom chips',
    details: '`d0.w` and `d0.b` change only that part. Setting `pc` lets a program that has ended run again.',
    example: 'set d0.w=$1234',
    run(target, { name, register, value }) {
      const isPc = /^pc\b/i.test(name);
      if (isPc && value & 1) throw new UserError(`${hex(value)} is odd, so no instruction starts there`);
      register.write(value);
      if (isPc) target.runner.revive();
      const shown = isPc ? target.names.describe(target.pc) : hex(register.read(), register.bits / 4);
      return { data: { register: name, value: register.read() }, lines: [`${name} = ${shown}`] };
    },
  }),
  pokeCommand('b', 'byte', 'poke.b color_replacement_table 0 1 2 3'),
  pokeCommand('w', 'word', 'poke.w COLOR00 $f00'),
  pokeCommand('l', 'long', 'poke.l contour_bitmap $ffffffff'),
  freezeCommand('b', 'byte', 'freeze.b color_replacement_table 5'),
  freezeCommand('w', 'word', 'frame 100; freeze.w mouse_x 160'),
  freezeCommand('l', 'long', 'freeze.l contour_bitmap 0'),
  patchCommand,
];
