/** The 68000 and its program, in gdb's terms. */
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import { hexDigits } from '../../base/numbers.ts';
import { allocatedSections } from '../../formats/programs/elf.ts';
import type { RegisterName } from '../../machine/machine.ts';
import { addressRegisters, dataRegisters } from '../../machine/named-registers.ts';
import type { ProgramLayout } from '../../target/names/layout.ts';
import type { StopEvent } from '../../target/stops/stop-event.ts';
import type { Target } from '../../target/target.ts';

/** In gdb's order. It needs the first eighteen. */
export const registerNames: readonly RegisterName[] = [
  ...dataRegisters,
  ...addressRegisters,
  'sr',
  'pc',
  'usp',
  'ssp',
];

export const NO_LIBRARIES = '<library-list/>';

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

/** How far each section of an ELF file is from where it was linked. */
function moves({ sections, bases }: ProgramLayout) {
  return sections.flatMap(({ linkAddress, ...section }, index) =>
    linkAddress === undefined || index >= bases.length
      ? []
      : { ...section, offset: BigInt.asUintN(64, BigInt(bases[index] - linkAddress)).toString(16) },
  );
}

/** Of its main file, gdb moves only the code and the data. That is so for `TextSeg` and `DataSeg` too. */
export function offsets(layout: ProgramLayout): string {
  const together = moves(layout).filter(({ size, memory }) => size > 0 && memory !== 'chip');
  const text = together.find(({ kind }) => kind === 'code')?.offset ?? '0';
  const data = together.findLast(({ kind }) => kind !== 'code')?.offset ?? text;
  return `Text=${text};Data=${data};Bss=${data}`;
}

/** Of a library, gdb moves each section by itself: it adds `address` to where the section was linked. */
export function libraryList({ layout, origin, files }: Target): string {
  const moved = moves(layout);
  if (moved.length === 0) return NO_LIBRARIES;
  const names = attempt(() => allocatedSections(files.read(origin.program)));
  if (names instanceof Error) return NO_LIBRARIES;
  const sections = names.map(
    (name) => `<section address="0x${moved.find((section) => section.name === name)?.offset ?? 0}"/>`,
  );
  const file = path.resolve(origin.program).replace(/[^\w/.-]/gu, (letter) => `&#${letter.codePointAt(0)};`);
  return `<library-list><library name="${file}">${sections.join('')}</library></library-list>`;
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
