/** Makes a source of a program, which the assembler turns back into the same sections. */
import { hex } from '../../base/numbers.ts';
import { disassemble, type Namer } from '../../cpu/disassembler.ts';
import { Mode } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';
import type { Program, Section } from '../../formats/programs/program.ts';
import { CUSTOM_BASE } from '../../signals/registers.ts';
import { SourceError } from '../errors.ts';
import { RecoveredLabels } from './labels.ts';
import { Tracer, type Instruction, type Spot, type TracedSection } from './tracing.ts';

const WORDS_A_LINE = 8;
/** A run of one byte, or a text. Neither is worth a line of its own if it is short. */
const NOTABLE = /(.)\1{15,}|(?=[ -~]{0,8}[a-z]{3})[ -~]{6,60}\0?/gis;

const statement = (operation: string, operands = '') => `\t${operation}\t${operands}`.trimEnd();
const quoted = (text: string) => `'${text.replaceAll("'", "''")}'`;

/** Words where the address allows them. */
function numbers(bytes: Buffer, address: number): string[] {
  const lines = [];
  for (let at = 0; at < bytes.length;) {
    const words = (address + at) & 1 ? 0 : Math.min(WORDS_A_LINE, (bytes.length - at) >> 1);
    const values = Array.from({ length: words }, (_, index) => hex(bytes.readUInt16BE(at + index * 2), 4));
    lines.push(words ? statement('dc.w', values.join(',')) : statement('dc.b', hex(bytes[at], 2)));
    at += words * 2 || 1;
  }
  return lines;
}

function* data(bytes: Buffer, address: number): Generator<string> {
  let done = 0;
  for (const { 0: text, 1: repeated, index } of bytes.toString('latin1').matchAll(NOTABLE)) {
    // The pattern ignores letter case, so a run is checked again.
    if (repeated && text !== repeated.repeat(text.length)) continue;
    yield* numbers(bytes.subarray(done, index), address + done);
    if (repeated) yield statement('dcb.b', `${text.length},${hex(bytes[index], 2)}`);
    else yield statement('dc.b', text.endsWith('\0') ? `${quoted(text.slice(0, -1))},0` : quoted(text));
    done = index + text.length;
  }
  yield* numbers(bytes.subarray(done), address + done);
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

  constructor(
    private readonly traced: TracedSection,
    private readonly labels: RecoveredLabels,
  ) {
    this.names = labels.names[traced.index];
  }

  *lines(): Generator<string> {
    const { bytes, instructions, pointers, section } = this.traced;
    for (let offset = 0; offset < section.size;) {
      const instruction = instructions.get(offset);
      const end = offset + (instruction?.length ?? (pointers.has(offset) ? 4 : this.plainLength(offset)));
      yield* this.labelsOf(offset, end);
      if (offset >= bytes.length)
        yield statement(section.kind === 'bss' ? 'ds.b' : 'dx.b', String(end - offset));
      else yield* instruction ? this.code(offset, instruction) : this.contents(offset, end);
      offset = end;
    }
    yield* this.labelsOf(section.size, section.size);
  }

  private plainLength(offset: number): number {
    const { bytes, instructions, pointers, section } = this.traced;
    const limit = offset < bytes.length ? bytes.length : section.size;
    let end = offset + 1;
    while (end < limit && !this.names.has(end) && !instructions.has(end) && !pointers.has(end)) end++;
    return end - offset;
  }

  /** Code that changes itself has labels inside its instructions. */
  private *labelsOf(offset: number, end: number): Generator<string> {
    const here = this.names.get(offset) ?? [];
    if (offset > 0 && here.some((name) => !/^(code|data)_|\./.test(name))) yield '';
    for (const name of here) yield `${name}:`;
    for (let at = offset + 1; at < end; at++) {
      for (const name of this.names.get(at) ?? []) yield name + statement('equ', `*+${at - offset}`);
    }
  }

  private *contents(offset: number, end: number): Generator<string> {
    const { bytes, base, pointers } = this.traced;
    for (let at = offset; at < end;) {
      const pointer = pointers.get(at);
      let next = at + (pointer ? 4 : 1);
      while (!pointer && next < end && !pointers.has(next)) next++;
      yield* pointer
        ? [statement('dc.l', this.operand(pointer, at, at))]
        : data(bytes.subarray(at, next), base + at);
      at = next;
    }
  }

  /** `at` is the offset of the operand's own bytes, and `line` that of the statement. */
  private operand(spot: Spot, at: number, line: number): string {
    const target = this.labels.expression(spot);
    if (!this.traced.pointers.get(at)?.isRelative) return target;
    return at === line ? `${target}-*` : `${target}-*-${at - line}`;
  }

  /** Bits that the 68000 ignores have no syntax, so an instruction that has them is written as data. */
  private code(offset: number, { length, references, hasIgnoredBits }: Instruction): string[] {
    const { traced, labels } = this;
    const nameOf: Namer = (address, { at, mode }) => {
      const spot = references.get(at - traced.base);
      // A short branch has no bytes after its opcode.
      const field = at - traced.base;
      if (spot) return field < offset + length ? this.operand(spot, field, offset) : labels.expression(spot);
      const operation = decode(traced.word(traced.base + offset))?.operation;
      const isAccess = mode !== Mode.Immediate && operation !== 'lea' && operation !== 'pea';
      // The base of the chips is more often meant than the register that lies there.
      return isAccess || address !== CUSTOM_BASE ? labels.register(address) : undefined;
    };
    const { mnemonic, operands } = disassemble(traced.base + offset, traced.word, nameOf, nameOf);
    if (!hasIgnoredBits) return [statement(mnemonic, operands)];
    const [first, ...rest] = this.contents(offset, offset + length);
    return [`${first}\t; ${mnemonic} ${operands}`, ...rest];
  }
}

function checkRelocations({ name, relocations }: Section): void {
  const offsets = relocations.map(({ offset }) => offset).sort((a, b) => a - b);
  const clash = offsets.find((offset, index) => offset - offsets[index - 1] < 4);
  if (clash !== undefined) throw new SourceError(`two relocations overlap at ${name}+${hex(clash, 1)}`);
}

export function recoverSource(program: Program): string[] {
  const { sections, symbols, entry = { section: 0, offset: 0 } } = program;
  sections.forEach(checkRelocations);
  const { tracedSections } = new Tracer(program, { entries: [entry] }).trace().sweep();
  const isNamed = symbols.some(
    (s) => s.kind === 'relative' && s.section === entry.section && s.value === entry.offset,
  );
  const start = { kind: 'relative', name: 'start', section: entry.section, value: entry.offset } as const;
  const labels = new RecoveredLabels(tracedSections, isNamed ? symbols : [...symbols, start]);
  const body = tracedSections.flatMap((traced) => [
    '',
    heading(traced.section, traced.index, sections),
    ...new SectionWriter(traced, labels).lines(),
  ]);
  const equates = labels.equates.map(([address, name]) => name + statement('equ', hex(address, 1)));
  return [...(equates.length > 0 ? ['', ...equates] : []), ...body];
}
