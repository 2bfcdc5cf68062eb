/** Collects errors and warnings, collapses their repeats and words them for the user. */
import { Mistake } from '../base/errors.ts';
import { readable } from '../base/source-text.ts';
import type { SourceLine } from './files.ts';
import { limits } from './limits.ts';

/** One line at the moment it is assembled. */
export interface Place {
  readonly line: SourceLine;
  /** With macro arguments filled in. */
  readonly text: string;
  /** The macro call that led here. */
  readonly caller?: Place;
  /** Counts up through a pass. */
  readonly order: number;
}

export interface Diagnostic {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** The message with its place, its source line and the macro calls that led to it. */
  readonly text: string;
}

/** Its message is the whole report. */
export class AssemblyError extends Mistake {
  constructor(
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}

interface Finding {
  readonly message: string;
  readonly place: Place;
  readonly at: number;
  readonly advice?: () => string;
  readonly otherLines: Set<SourceLine>;
}

const SHOWN_WIDTH = 100;
const SHOWN_PLACES = 4;
/** Advice may look through every name. */
const ADVISED_ERRORS = 10;

export const where = ({ file, number }: SourceLine) => `${file}:${number}`;

function excerpt(text: string, at: number): string[] {
  const start = at > SHOWN_WIDTH - 20 ? at - SHOWN_WIDTH / 2 : 0;
  const end = start + SHOWN_WIDTH;
  const before = (start > 0 ? '...' : '') + readable(text.slice(start, at));
  const after = readable(text.slice(at, end)) + (end < text.length ? '...' : '');
  return [before + after, before.replace(/[^\t]/g, ' ') + '^'].map(
    (row) => `    ${row.replaceAll('\t', ' ')}`,
  );
}

function callers({ caller }: Place): string[] {
  const lines = new Set<SourceLine>();
  for (; caller; caller = caller.caller) lines.add(caller.line);
  const rows = [...lines].map((line) => `    in the macro called at ${where(line)}`);
  return rows.length > SHOWN_PLACES ? [...rows.slice(0, 2), '    ...', ...rows.slice(-1)] : rows;
}

function repeats({ otherLines }: Finding): string {
  if (otherLines.size === 0) return '';
  const more = otherLines.size > SHOWN_PLACES ? ` and ${otherLines.size - SHOWN_PLACES} more lines` : '';
  return ` (also at ${[...otherLines].slice(0, SHOWN_PLACES).map(where).join(', ')}${more})`;
}

const headline = (finding: Finding, severity: string) =>
  `${where(finding.place.line)}:${finding.at + 1}: ${severity}: ${readable(finding.message)}${repeats(finding)}`;

/** Keeps the first of the findings that share a key. */
function add(
  findings: Map<string, Finding>,
  key: string,
  message: string,
  place: Place,
  at?: number,
  advice?: () => string,
): void {
  const first = findings.get(key);
  if (!first) {
    findings.set(key, {
      message,
      place,
      at: at ?? Math.max(place.text.search(/\S/), 0),
      advice,
      otherLines: new Set(),
    });
  } else if (first.place.line !== place.line) {
    first.otherLines.add(place.line);
  }
}

export class Diagnostics {
  private readonly errors = new Map<string, Finding>();
  private readonly warnings = new Map<string, Finding>();
  private readonly printed: string[] = [];

  get hasErrors(): boolean {
    return this.errors.size > 0;
  }

  /** An error about a name, which its message starts with, is shown once. Any other is shown once for each line. */
  error(message: string, place: Place, at?: number, advice?: () => string): void {
    const key = message.startsWith("'")
      ? message
      : where(place.line) + message.replace(/-?\$?\d[\da-f]*/g, '');
    add(this.errors, key, message, place, at, advice);
  }

  warn(message: string, place: Place, at?: number): void {
    if (this.warnings.size < limits.diagnostics) add(this.warnings, message, message, place, at);
  }

  print(text: string): void {
    if (this.printed.length < limits.diagnostics) this.printed.push(readable(text));
  }

  messages(): string[] {
    return [...this.printed, ...[...this.warnings.values()].map((finding) => headline(finding, 'warning'))];
  }

  throwErrors(): void {
    if (this.errors.size === 0) return;
    const diagnostics = [...this.errors.values()]
      .sort((a, b) => a.place.order - b.place.order)
      .slice(0, limits.diagnostics)
      .map((finding, index): Diagnostic => {
        const { place, at, advice } = finding;
        const message = finding.message + (advice && index < ADVISED_ERRORS ? advice() : '');
        const text = [
          headline({ ...finding, message }, 'error'),
          ...excerpt(place.text, at),
          ...callers(place),
        ].join('\n');
        return { file: place.line.file, line: place.line.number, column: at + 1, message, text };
      });
    const report = diagnostics.map(({ text }) => text);
    if (this.errors.size > report.length) report.push(`and ${this.errors.size - report.length} more errors`);
    throw new AssemblyError(report.join('\n'), diagnostics);
  }
}
