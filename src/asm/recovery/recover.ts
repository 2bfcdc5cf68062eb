/** Makes a source of a program, which the assembler turns back into the same sections. */
import { hex } from '../../base/numbers.ts';
import { oneLine } from '../../base/text.ts';
import { disassemble, type Namer } from '../../cpu/disassembler.ts';
import { Mode } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';
import type { Program, ProgramSymbol, Section } from '../../formats/programs/program.ts';
import { CUSTOM_BASE } from '../../signals/registers.ts';
import { SourceError } from '../errors.ts';
import { RecoveredLabels } from './labels.ts';
import { dataLines, quoted, statement } from './data.ts';
import {
  LOWEST_POINTER,
  Tracer,
  type Evidence,
  type Instruction,
  type Spot,
  type TracedSection,
} from './tracing.ts';

/** What a debugger knows of a program besides its file. */
export interface Annotations {
  /** In place of the program's entry, which is then given no label. */
  readonly entries?: readonly Spot[];
  readonly evidence?: Evidence;
  /** Long words that hold fixed addresses, if those lie in the program. */
  readonly pointers?: readonly Spot[];
  readonly routines?: readonly Spot[];
  readonly remarks?: readonly Remark[];
  /** For a fixed address that is in no section. */
  readonly nameOutside?: (address: number) => string | undefined;
}

export interface Remark extends Spot {
  /** A spot stands for its label. */
  readonly parts: readonly (string | Spot)[];
  /** It stands on a line of its own before the labels, and not after the statement. */
  readonly isHeading?: boolean;
}

function heading({ name, kind, memory, origin }: Section, index: number, all: readonly Section[]): string {
  if (origin !== undefined) return statement(kind === 'bss' ? 'offset' : 'org', hex(origin, 1));
  // Sections of one name would become one.
  const isUsable = /^[\w.]+$/.test(name) && all.every((other, at) => other.name !== name || at === index);
  const suffix = { any: '', chip: '_c', fast: '_f' }[memory];
  return statement('section', `${quoted(isUsable ? name : `hunk ${index}`)},${kind}${suffix}`);
}

class SectionWriter {
  private readonly names: ReadonlyMap<number, readonly string[]>;
  private readonly remarks = new Map<number, Remark[]>();

  constructor(
    private readonly traced: TracedSection,
    private readonly labels: RecoveredLabels,
    private readonly annotations: Annotations,
  ) {
    this.names = labels.names[traced.index];
    for (const remark of annotations.remarks ?? []) {
      if (remark.section === traced.index)
        this.remarks.set(remark.offset, [...(this.remarks.get(remark.offset) ?? []), remark]);
    }
  }

  *lines(): Generator<string> {
    const { instructions, pointers, section } = this.traced;
    for (let offset = 0; offset < section.size;) {
      const instruction = instructions.get(offset);
      const end = offset + (instruction?.length ?? (pointers.has(offset) ? 4 : this.plainLength(offset)));
      const remarks = this.remarksIn(offset, end);
      const comment = (remark: Remark) => this.comment(remark);
      const headings = remarks.filter(({ isHeading }) => isHeading).map(comment);
      const [first, ...rest] = this.statements(offset, end);
      yield* this.labelsOf(offset, end, headings);
      yield [first, ...remarks.filter(({ isHeading }) => !isHeading).map(comment)].join('\t');
      yield* rest;
      offset = end;
    }
    yield* this.labelsOf(section.size, section.size, []);
  }

  private statements(offset: number, end: number): Iterable<string> {
    const { bytes, instructions, section } = this.traced;
    const instruction = instructions.get(offset);
    if (instruction) return this.code(offset, instruction);
    if (offset < bytes.length) return this.contents(offset, end);
    return [statement(section.kind === 'bss' ? 'ds.b' : 'dx.b', String(end - offset))];
  }

  private comment({ parts }: Remark): string {
    const texts = parts.map((part) => (typeof part === 'string' ? part : this.labels.expression(part)));
    return `; ${oneLine(texts.join(', '))}`;
  }

  private remarksIn(offset: number, end: number): Remark[] {
    const remarks = [];
    for (let at = offset; at < end; at++)
      if (this.remarks.has(at)) remarks.push(...(this.remarks.get(at) ?? []));
    return remarks;
  }

  private plainLength(offset: number): number {
    const { bytes, instructions, pointers, section } = this.traced;
    const limit = offset < bytes.length ? bytes.length : section.size;
    let end = offset + 1;
    const marks = [this.names, this.remarks, instructions, pointers];
    while (end < limit && !marks.some((marked) => marked.has(end))) end++;
    return end - offset;
  }

  /** Code that changes itself has labels inside its instructions. */
  private *labelsOf(offset: number, end: number, headings: readonly string[]): Generator<string> {
    const here = this.names.get(offset) ?? [];
    if (offset > 0 && (headings.length > 0 || here.some((name) => !/^(code|data)_|\./.test(name)))) yield '';
    yield* headings;
    for (const name of here) yield `${name}:`;
    for (let at = offset + 1; at < end; at++) {
      for (const name of this.names.get(at) ?? []) yield name + statement('equ', `*+${at - offset}`);
    }
  }

  private *contents(offset: number, end: number): Generator<string> {
    const { bytes, base, pointers, index } = this.traced;
    const { evidence } = this.annotations;
    for (let at = offset; at < end;) {
      const pointer = pointers.get(at);
      let next = at + (pointer ? 4 : 1);
      while (!pointer && next < end && !pointers.has(next)) next++;
      yield* pointer
        ? [statement('dc.l', this.operand(pointer, at, at))]
        : dataLines(bytes.subarray(at, next), base + at, (address) =>
            evidence?.widthAt({ section: index, offset: address - base }),
          );
      at = next;
    }
  }

  /** `at` is the offset of the operand's own bytes, and `line` that of the statement. */
  private operand(spot: Spot, at: number, line: number): string {
    const target = this.labels.expression(spot);
    if (!this.traced.pointers.get(at)?.isRelative) return target;
    return at === line ? `${target}-*` : `${target}-*-${at - line}`;
  }

  /** Of a spot that counts from a section with a fixed address, but lies outside it. */
  private addressOutside({ section, offset }: Spot): number | undefined {
    const { origin, size } = this.traced.section;
    const isOutside = section === this.traced.index && (offset < 0 || offset > size);
    return origin !== undefined && isOutside && origin + offset >= 0 ? origin + offset : undefined;
  }

  /**
   * Other assemblers have no syntax for bits that the 68000 ignores, so an instruction that has them is written as
   * data. Ours has one for an immediate's, which is used where the source is to show all that ran.
   */
  private code(offset: number, { length, references, hasIgnoredBits, wholeWord }: Instruction): string[] {
    const { traced, labels } = this;
    const nameOf: Namer = (address, { at, mode }) => {
      const spot = references.get(at - traced.base);
      const outside = spot && this.addressOutside(spot);
      const equate = outside === undefined ? undefined : labels.equate(outside);
      if (equate) return equate;
      // A short branch has no bytes after its opcode.
      const field = at - traced.base;
      if (spot) return field < offset + length ? this.operand(spot, field, offset) : labels.expression(spot);
      const operation = decode(traced.word(traced.base + offset))?.operation;
      const isAccess = mode !== Mode.Immediate && operation !== 'lea' && operation !== 'pea';
      // The base of the chips is more often meant than the register that lies there.
      const isAddress = isAccess || (address !== CUSTOM_BASE && address >= LOWEST_POINTER);
      return isAddress ? labels.equate(address) : undefined;
    };
    const { mnemonic, operands } = disassemble(traced.base + offset, traced.word, nameOf, nameOf);
    if (!hasIgnoredBits) return [statement(mnemonic, operands)];
    if (wholeWord !== undefined && this.annotations.evidence)
      return [
        statement(
          mnemonic,
          operands.replace(/#[^,]*/, () => `#${hex(wholeWord, 4)}.w`),
        ),
      ];
    const [first, ...rest] = this.contents(offset, offset + length);
    return [`${first}\t; ${mnemonic} ${operands}`, ...rest];
  }
}

function checkRelocations({ name, relocations }: Section): void {
  const offsets = relocations.map(({ offset }) => offset).sort((a, b) => a - b);
  const clash = offsets.find((offset, index) => offset - offsets[index - 1] < 4);
  if (clash !== undefined) throw new SourceError(`two relocations overlap at ${name}+${hex(clash, 1)}`);
}

/** With a label for the entry. */
function symbolsOf({ symbols, entry = { section: 0, offset: 0 } }: Program): readonly ProgramSymbol[] {
  const isNamed = symbols.some(
    (s) => s.kind === 'relative' && s.section === entry.section && s.value === entry.offset,
  );
  const start = { kind: 'relative', name: 'start', section: entry.section, value: entry.offset } as const;
  return isNamed ? symbols : [...symbols, start];
}

export function recoverSource(program: Program, annotations: Annotations = {}): string[] {
  const { sections, entry = { section: 0, offset: 0 } } = program;
  const { entries, evidence, pointers = [], routines = [], nameOutside = () => undefined } = annotations;
  sections.forEach(checkRelocations);
  const tracer = new Tracer(program, { entries: entries ?? [entry], evidence });
  const { tracedSections } = tracer.trace().takePointers(pointers).sweep();
  const symbols = entries ? program.symbols : symbolsOf(program);
  const labels = new RecoveredLabels(tracedSections, symbols, routines, nameOutside);
  for (const part of annotations.remarks?.flatMap(({ parts }) => parts) ?? [])
    if (typeof part !== 'string') labels.makeUp(part);
  const body = tracedSections.flatMap((traced) => [
    '',
    heading(traced.section, traced.index, sections),
    ...new SectionWriter(traced, labels, annotations).lines(),
  ]);
  const equates = labels.equates.map(([address, name]) => name + statement('equ', hex(address, 1)));
  return [...(equates.length > 0 ? ['', ...equates] : []), ...body];
}
