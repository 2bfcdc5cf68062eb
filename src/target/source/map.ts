/** Which source line made which bytes. */
import { lastUpTo } from '../../base/sorted.ts';
import type { DebugTables, LineRecord } from '../../formats/programs/program.ts';
import type { ProgramLayout } from '../names/layout.ts';

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
}

/** The bytes that a line made in one go. A line has several if it is in a macro, or a compiler has split it. */
export interface LineSpan extends SourcePlace {
  readonly start: number;
  readonly end: number;
  /** How many macro calls lead to it. */
  readonly depth: number;
}

type HeldLine = Omit<LineRecord, 'section'> & { readonly section?: number };

export const sameLine = (a: SourcePlace, b?: SourcePlace) => a.line === b?.line && a.file === b.file;

class SpanIndex {
  /** Each in the order of addresses. */
  readonly byDepth: LineSpan[][] = [];
  readonly byFile = new Map<string, Map<number, LineSpan[]>>();

  constructor(records: readonly HeldLine[], layout: ProgramLayout) {
    const spans = records.flatMap(({ section, offset, size, file, line, depth = 0 }) => {
      const start = layout.address(section, offset);
      return start === undefined ? [] : { file, line, start, end: start + size, depth };
    });
    for (const span of spans.sort((a, b) => a.start - b.start)) {
      (this.byDepth[span.depth] ??= []).push(span);
      const lines = this.byFile.get(span.file) ?? new Map<number, LineSpan[]>();
      this.byFile.set(span.file, lines);
      if (!lines.get(span.line)?.push(span)) lines.set(span.line, [span]);
    }
  }

  at(address: number): LineSpan[] {
    return this.byDepth.flatMap((spans) => {
      const span = lastUpTo(spans, address, ({ start }) => start);
      return span && address < span.end ? span : [];
    });
  }
}

export class SourceMap {
  program: { lines: readonly HeldLine[]; instructionLines?: readonly HeldLine[]; debugTables?: DebugTables } =
    { lines: [] };
  /** Made when first asked for, which most runs never do. */
  private indexes?: { readonly bases: ProgramLayout['bases']; code?: SpanIndex; all?: SpanIndex };

  constructor(private readonly layout: ProgramLayout) {}

  learn({ lines, instructionLines, debugTables }: SourceMap['program']): void {
    this.program = { lines, instructionLines, debugTables };
    this.indexes = undefined;
  }

  get isEmpty(): boolean {
    return this.program.lines.length === 0;
  }

  /** Those that have code or data. */
  get files(): string[] {
    return [...new Set([...this.index('all').byFile.keys(), ...this.index('code').byFile.keys()])];
  }

  /** The line of the instruction at an address, after the macro calls that led to it. */
  codeAt(address: number): LineSpan[] {
    return this.index('code').at(address);
  }

  /** At the start of a macro it is the call that is about to run, and further on a line of its body. */
  lineAt(address: number): LineSpan | undefined {
    const spans = this.codeAt(address);
    return (
      spans.find(({ start }) => start === address) ?? spans.at(-1) ?? this.index('all').at(address).at(0)
    );
  }

  codeOf({ file, line }: SourcePlace): readonly LineSpan[] {
    return this.index('code').byFile.get(file)?.get(line) ?? [];
  }

  /** The code of this line or, if it has none, of the next that has. */
  codeFrom({ file, line }: SourcePlace): readonly LineSpan[] {
    let nearest = Infinity;
    for (const other of this.index('code').byFile.get(file)?.keys() ?? []) {
      if (other >= line) nearest = Math.min(nearest, other);
    }
    return this.codeOf({ file, line: nearest });
  }

  private index(kind: 'code' | 'all'): SpanIndex {
    const { layout } = this;
    const { lines, instructionLines = lines } = this.program;
    if (this.indexes?.bases !== layout.bases) this.indexes = { bases: layout.bases };
    return (this.indexes[kind] ??= new SpanIndex(kind === 'code' ? instructionLines : lines, layout));
  }
}
