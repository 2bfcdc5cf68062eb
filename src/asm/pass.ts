/** The state of one pass over the source, and what every instruction and directive does with it. */
import type { AssembledLine, LineRecord } from '../formats/programs/program.ts';
import { argumentsOf } from './blanks.ts';
import { Diagnostics, type Place } from './diagnostics.ts';
import { checkRange, SourceError } from './errors.ts';
import type { Expression } from './expression.ts';
import type { SourceFiles, SourceLine } from './files.ts';
import { checkForwardReferences, count, LimitError, limits } from './limits.ts';
import { Sections, type GrowingSection } from './sections.ts';
import type { Argument, Statement } from './statement.ts';
import { DefinitionError, Symbols, type Assumptions, type StandIn } from './symbols.ts';
import { Unit } from './unit.ts';
import { asNumber, Pending, resolve, valueOf, type Known, type Value } from './values.ts';

/** What the passes of one assembly share. */
export interface AssemblyJob {
  readonly files: SourceFiles;
  readonly wantsListing: boolean;
  readonly startsAtZero: boolean;
  readonly includedName?: StandIn;
  /** Towards the limit on lines. */
  linesRead: number;
  /** The branches that have turned out not to reach, by the `order` of their places. */
  readonly farBranches: Set<number>;
}

/** Reporting an error takes about as long as assembling this many lines. */
const LINES_PER_ERROR = 30;
/** vasm's bit for the processor. */
const VASM_68000 = 1;

export class Pass {
  readonly diagnostics = new Diagnostics();
  readonly sections: Sections;
  readonly symbols: Symbols;
  unit = new Unit();
  /** The `order` of the latest line. */
  order = 0;
  /** Whether the program is to have no symbols and no source lines. */
  stripped = false;
  readonly lines: (LineRecord & { size: number })[] = [];
  readonly listing: AssembledLine[] = [];
  readonly instructionLines: LineRecord[] = [];
  /** The latest of those at each depth of macro calls. */
  private readonly growing: { place: Place; record: LineRecord & { size: number } }[] = [];
  /** Some sources include their definitions again in each of a hundred files. */
  readonly filesRead = new Set<readonly SourceLine[]>();
  /** Arguments that another pass must find for itself, since they depend on its symbols or come with a warning. */
  readonly doubtfulArguments = new WeakMap<Statement, readonly Argument[]>();
  /** The constants of over 32 bits, by the keys of their symbols. */
  readonly quads = new Map<string, bigint>();
  /** The NDK's includes that were not found, each as the error that it would have been. */
  readonly missingIncludes: { readonly error: SourceError; readonly place: Place }[] = [];
  private readonly fixups: { place: Place; value: Pending; use: (value: Known) => void }[] = [];

  constructor(
    readonly job: AssemblyJob,
    learned: Assumptions,
    public place: Place,
  ) {
    this.sections = new Sections(job.startsAtZero);
    this.symbols = new Symbols(
      (name) => this.builtIn(name),
      (name) => this.standIn(name),
      learned,
    );
  }

  get here(): Known {
    return this.sections.current.addressOf(this.sections.current.size);
  }

  /** The line in a file, which in a macro is that of the outermost call. */
  private get outermostLine(): SourceLine {
    let { place } = this;
    while (place.caller) place = place.caller;
    return place.line;
  }

  /** The names that have a value unless the source defines them. */
  private builtIn(name: string): Value | undefined {
    switch (name) {
      case '*':
        return this.here;
      case '__LINE__':
        return this.outermostLine.number;
      case '__SO':
        return this.symbols.lookUp('__RS', 0);
      case '__VASM':
        return VASM_68000;
      case '_MOVEMBYTES':
        return this.unit.movem.bytes;
      case '_MOVEMREGS':
        return this.unit.movem.mask;
      default:
        return undefined;
    }
  }

  /** For a name that the source never defines. Those that begin with _ are a linker library's, and need no include. */
  private standIn(name: string): ReturnType<StandIn> {
    return name.startsWith('_') || this.missingIncludes.length > 0
      ? this.job.includedName?.(name)
      : undefined;
  }

  /** If the known names have not been enough, the missing includes are the likely cause. */
  blameMissingIncludes(): void {
    if (!this.diagnostics.hasErrors) return;
    for (const { error, place } of this.missingIncludes)
      this.diagnostics.error(error.message, place, error.at);
  }

  /** Goes on to a source that is linked with those before it. */
  beginUnit(name: string): void {
    this.unit = new Unit();
    this.symbols.beginUnit(name);
    this.sections.beginUnit();
  }

  spend(lines: number): void {
    if ((this.job.linesRead += lines) <= limits.lines) return;
    throw new LimitError(`the source expands to over ${count(limits.lines)} lines`);
  }

  arguments(statement: Statement, min: number, max = min): readonly Argument[] {
    const found = argumentsOf(this, statement, min);
    if (found.length >= min && found.length <= max) return found;
    const [bound, number] = found.length < min ? ['at least ', min] : ['at most ', max];
    const wanted = `${min === max ? '' : bound}${number} operand${number === 1 ? '' : 's'}`;
    throw new SourceError(`${statement.operation} takes ${wanted}`, found[max]?.at ?? statement.operationAt);
  }

  value(expression: Expression): Value {
    return valueOf(expression, this.symbols);
  }

  /** A number that the layout depends on. If it is defined further down, the source is assembled again. */
  constant({ expression, at }: Argument): number {
    return asNumber(resolve(this.value(expression)), at);
  }

  /** Uses a value now or, if it is defined further down, at the end of the pass. */
  whenKnown(value: Value, use: (value: Known) => void): void {
    if (value instanceof Pending) this.fixups.push({ place: this.place, value, use });
    else use(value);
    checkForwardReferences(this.fixups.length);
  }

  applyFixups(): void {
    for (const { place, value, use } of this.fixups) {
      this.place = place;
      try {
        use(value.resolve());
      } catch (error) {
        this.report(error);
      }
    }
  }

  /** Adds zeros for the current line to fill in, and returns their offset in the current section. */
  reserve(size: number): number {
    const offset = this.sections.reserve(size);
    const section = this.sections.current.index;
    if (section < 0 || size === 0) return offset;
    const row = this.listing.at(-1);
    if (row) (row.made ??= { section, offset, size: 0 }).size += size;

    const { file, number: line } = this.outermostLine;
    const last = this.lines.at(-1);
    if (last?.line === line && last.file === file && last.section === section) last.size += size;
    else this.lines.push({ section, offset, size, file, line });
    return offset;
  }

  addBytes(bytes: Uint8Array): void {
    const section = this.sections.current;
    this.expectContents(section);
    section.copy(this.reserve(bytes.length), bytes);
  }

  /** Credits the instruction just reserved to its line and the macro calls that led there. Returns their number. */
  noteInstruction(offset: number, place = this.place): number {
    const { index: section, size: end } = this.sections.current;
    if (section < 0) return 0;
    const depth = place.caller ? this.noteInstruction(offset, place.caller) + 1 : 0;
    const last = this.growing.at(depth);
    if (
      last?.place.line === place.line &&
      last.place.caller === place.caller &&
      last.record.section === section
    ) {
      last.record.size = end - last.record.offset;
    } else {
      const record = {
        section,
        offset,
        size: end - offset,
        file: place.line.file,
        line: place.line.number,
        depth,
      };
      this.growing[depth] = { place, record };
      this.instructionLines.push(record);
    }
    return depth;
  }

  /**
   * Writes a byte, word or long that may be signed or unsigned. Only a long can hold an address, or the distance from
   * its own section to another.
   */
  store(section: GrowingSection, offset: number, size: number, value: Known, at: number): void {
    if (size === 4 && typeof value === 'object' && (value.from ?? section.index) === section.index) {
      const relocation = { offset, target: value.section };
      section.relocations.push(value.from === undefined ? relocation : { ...relocation, isRelative: true });
      value = value.offset;
    }
    const number = asNumber(value, at);
    if (size === 1) checkRange(number, -0x80, 0xff, 'a byte', at);
    if (size === 2) checkRange(number, -0x8000, 0xffff, 'a word', at);
    if (number !== 0) this.expectContents(section);
    section.merge(offset, size, number);
  }

  expectContents({ kind }: GrowingSection): void {
    if (kind === 'bss') this.warn('a bss section holds only zeros, so these contents are dropped');
  }

  warn(message: string, at?: number): void {
    this.diagnostics.warn(message, this.place, at);
  }

  /** Records an error in the source, and passes any other on. */
  report(error: unknown): void {
    if (!(error instanceof SourceError)) throw error;
    const place = error instanceof DefinitionError ? error.place : undefined;
    this.diagnostics.error(error.message, place ?? this.place, error.at, error.advice);
    if ((this.job.linesRead += LINES_PER_ERROR) > limits.lines) throw new LimitError('too many errors');
  }
}
