/** The 68000 and its program, in gdb's terms. */
import { hexDigits } from '../cpu/numbers.ts';
import type { ProgramLayout } from '../debugger/names/layout.ts';
import { addressRegisters, dataRegisters } from '../debugger/registers.ts';
import type { StopEvent } from '../debugger/running/stop-event.ts';
import type { RegisterName } from '../machine/machine.ts';

/** In gdb's order. It needs the first eighteen. */
export const registerNames: readonly RegisterName[] = [
  ...dataRegisters,
  ...addressRegisters,
  'sr',
  'pc',
  'usp',
  'ssp',
];

const gdbNames: Partial<Record<RegisterName, string>> = { a6: 'fp', a7: 'sp', sr: 'ps' };

function registerElement(name: RegisterName): string {
  const type = name === 'pc' ? 'code_ptr' : /^a|sp$/.test(name) ? 'data_ptr' : 'int32';
  return `<reg name="${gdbNames[name] ?? name}" bitsize="32" type="${type}"/>`;
}

export const description = `<?xml version="1.0"?>
<!DOCTYPE target SYSTEM "gdb-target.dtd">
<target version="1.0">
<architecture>m68k:68000</architecture>
<osabi>none</osabi>
<feature name="org.gnu.gdb.m68k.core">
${registerNames.map(registerElement).join('\n')}
</feature>
</target>`;

/** How far an ELF file's code and data are from where they were linked. gdb knows of no more than these two. */
export function offsets({ sections, bases }: ProgramLayout): string {
  const moves = sections.flatMap(({ kind, memory, size, linkAddress }, index) =>
    linkAddress === undefined || size === 0 || memory === 'chip' || index >= bases.length
      ? []
      : { kind, offset: BigInt.asUintN(64, BigInt(bases[index] - linkAddress)).toString(16) },
  );
  const text = moves.find(({ kind }) => kind === 'code')?.offset ?? '0';
  const data = moves.findLast(({ kind }) => kind !== 'code')?.offset ?? text;
  return `Text=${text};Data=${data};Bss=${data}`;
}

const Signal = { Interrupt: '02', Illegal: '04', Trap: '05', Arithmetic: '08', Bus: '0a', Segment: '0b' };

const crashSignals = [
  [/address error|bus (error|fault)/, Signal.Bus],
  [/illegal|privilege/, Signal.Illegal],
  [/division|CHK|TRAPV/, Signal.Arithmetic],
] as const;

export const trapped = (why = '') => `T${Signal.Trap}${why}thread:1;`;

/** For a stop that is at none of gdb's own breakpoints. */
export function stopReply({ reason, cause, returned = 0 }: StopEvent): string {
  if (reason === 'exit') return `W${hexDigits(returned & 0xff, 2)}`;
  if (reason === 'interrupted') return `T${Signal.Interrupt}thread:1;`;
  if (reason !== 'crash') return trapped();
  return `T${crashSignals.find(([pattern]) => pattern.test(cause))?.[1] ?? Signal.Segment}thread:1;`;
}
