import { hex } from '../base/numbers.ts';
import { describeValue } from '../base/text.ts';
import type { RegisterName } from '../machine/machine.ts';
import { addressRegisters, cpuRegisters, dataRegisters, describeStatus } from '../machine/named-registers.ts';
import { addressAfter, listing, listingLines } from '../questions/views/listing.ts';
import { memoryLines } from '../questions/views/memory.ts';
import { command } from './language/command.ts';
import { address, codeAddress, formula, integer, optional } from './language/parameters.ts';

export const lookCommands = [
  command({
    name: 'regs',
    usesNoFiles: true,
    aliases: ['r'],
    parameters: [],
    summary: "Show the CPU's registers and the beam",
    example: 'regs',
    run({ machine, names, pc }) {
      const { frame, cycle, beam } = machine;
      const row = (shown: RegisterName[]) =>
        shown.map((name) => `${name} ${hex(machine.register(name), 8)}`).join('  ');
      const sr = machine.register('sr');
      const registers = Object.fromEntries(cpuRegisters.map((name) => [name, machine.register(name)]));
      return {
        data: { ...registers, frame, cycle, ...beam },
        lines: [
          ...[dataRegisters, addressRegisters].flatMap((bank) => [row(bank.slice(0, 4)), row(bank.slice(4))]),
          `sr ${hex(sr, 4)} ${describeStatus(sr)}  ${row(['usp', 'ssp'])}`,
          `pc ${names.describe(pc)}`,
          `frame ${frame}  vpos ${beam.vpos}  hpos ${beam.hpos}  cycle ${cycle}`,
        ],
      };
    },
  }),
  command({
    name: 'disasm',
    usesNoFiles: true,
    aliases: ['d'],
    parameters: [optional(codeAddress), optional(integer('N', 1, 100_000))],
    summary: 'List 10 instructions, or N, from an address or the PC',
    details:
      '`>` marks the PC, `*` a breakpoint and `o` a disabled one. After an operand such as `$58(a6)` comes the register, ' +
      'library function or label that it stands for. Away from the PC that is a guess, from a4 to a6 as they are now and from what the listing loads.',
    example: 'disasm colorize_button 20',
    run(target, start = target.pc, count = 10) {
      const instructions = listing(target, start, count);
      return {
        data: { address: start, instructions },
        lines: instructions.flatMap(listingLines),
        repeat: `disasm ${addressAfter(instructions[count - 1])} ${count}`,
      };
    },
  }),
  command({
    name: 'mem',
    usesNoFiles: true,
    aliases: ['m'],
    parameters: [address, optional(integer('LEN', 1, 1 << 20))],
    summary: 'Show 64 bytes of memory, or LEN',
    details: 'Looking has no side effect, even on a chip register.',
    example: 'mem color_replacement_table 16',
    run({ machine }, start, length = 64) {
      const bytes = machine.peekBytes(start, length);
      return {
        data: { address: start, bytes: [...bytes] },
        lines: memoryLines(start, bytes),
        repeat: `mem ${start + length} ${length}`,
      };
    },
  }),
  command({
    name: 'print',
    usesNoFiles: true,
    aliases: ['p'],
    parameters: [formula],
    summary: 'Show the value of an expression, in hex and decimal',
    example: 'print [button_positions + 2].w',
    run({ names }, formula) {
      const value = formula.value();
      const label = names.labelAt(value);
      return { data: { value }, lines: [describeValue(value) + (label ? `  <${label.name}>` : '')] };
    },
  }),
];
