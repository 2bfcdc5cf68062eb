/** Exports memory as it is now as an ELF executable, with its routines and names. */
import { SymbolType } from '../../formats/programs/elf-file.ts';
import { encodeElf, type ElfSymbol } from '../../formats/programs/elf-writer.ts';
import { entryOf, type Section } from '../../formats/programs/program.ts';
import type { Target } from '../../target/target.ts';
import type { ProgramMap } from '../map/program-map.ts';
import { labelsOf, madeUpName } from './naming.ts';
import type { Subject } from './subject.ts';

function symbolsOf({ names }: Target, map: ProgramMap, subject: Subject): ElfSymbol[] {
  const unnamed = map.routines
    .filter(({ entry }) => !names.labelAt(entry) && subject.spotsAt(entry).length > 0)
    .map(({ entry }) => ({ name: madeUpName(entry), value: entry, isFunction: true }));
  return [...labelsOf(names), ...unnamed].map(({ name, value, isFunction }) => {
    const spot = subject.spotsAt(value).at(0);
    if (!spot) return { kind: 'absolute', name, value };
    const symbol = { kind: 'relative', name, section: spot.section, value: spot.offset } as const;
    const routine = map.routineAt(value);
    const room = subject.sections[spot.section].size - spot.offset;
    if (routine?.entry === value)
      return { ...symbol, type: SymbolType.Function, size: Math.min(room, routine.end - value) };
    if (isFunction) return { ...symbol, type: SymbolType.Function };
    const item = map.dataAt(value);
    return item
      ? { ...symbol, type: SymbolType.Object, size: item.address === value ? item.width : 0 }
      : symbol;
  });
}

export function exportElf(target: Target, map: ProgramMap, subject: Subject): Uint8Array {
  const code = map.instructions.flatMap(({ address }) => subject.spotsAt(address));
  const withCode = new Set(code.map(({ section }) => section));
  const sections = subject.sections.map((section, index): Section => {
    const origin = subject.bases[index];
    const isCode = withCode.has(index) || (subject.kind !== 'memory' && section.kind === 'code');
    const bytes = target.machine.peekBytes(origin, section.size);
    return { ...section, kind: isCode ? 'code' : 'data', origin, bytes, relocations: [] };
  });
  const entry = subject.isFile ? entryOf(subject) : (subject.spotsAt(target.pc).at(0) ?? code.at(0));
  return encodeElf({ sections, symbols: symbolsOf(target, map, subject), entry });
}
