/** Macro definitions, and the substitution of a call's arguments into their lines. */
import type { Place } from './diagnostics.ts';
import { SourceError } from './errors.ts';
import type { SourceLine } from './files.ts';
import { count, LimitError, limits } from './limits.ts';
import type { Pass } from './pass.ts';
import { asNumber, resolve } from './values.ts';

/** The lines from `first` up to but not including `end`. */
export interface Block {
  readonly lines: readonly SourceLine[];
  readonly first: number;
  readonly end: number;
  /** The directive on its last line; a file has none. */
  readonly closer?: string;
}

export interface MacroCall {
  readonly place: Place;
  /** The size comes first, as `\0`. */
  readonly arguments: readonly string[];
  readonly id: string;
}

const ESCAPE = /\\(?:<\$?[\w.]+>|\?[\da-z]|@[!?@]?|[\da-z#.+\\-])/g;

export class Macros {
  private readonly byName = new Map<string, Block>();
  private readonly byLowerCaseName = new Map<string, Block>();
  private readonly savedIds: string[] = [];
  private calls = 0;

  constructor(private readonly pass: Pass) {}

  define(name: string, body: Block): void {
    this.byName.set(name, body);
    this.byLowerCaseName.set(name.toLowerCase(), body);
  }

  get names(): Iterable<string> {
    return this.byName.keys();
  }

  exact(name: string): Block | undefined {
    return this.byName.get(name);
  }

  inAnyCase(name: string): Block | undefined {
    return this.byLowerCaseName.get(name.toLowerCase());
  }

  newCall(size: string, written: readonly string[]): MacroCall {
    const unwrapped = written.map((text) =>
      /^<.*>$/.test(text) ? text.slice(1, -1).replaceAll('>>', '>') : text,
    );
    const id = '_' + String(++this.calls).padStart(6, '0');
    return { place: this.pass.place, arguments: [size || 'w', ...unwrapped], id };
  }

  expand(text: string, call: MacroCall): string {
    let length = text.length;
    return text.replace(ESCAPE, (escape, at: number) => {
      const replacement = this.replacement(escape.slice(1), call, at) ?? escape;
      if ((length += replacement.length - escape.length) <= limits.lineLength) return replacement;
      throw new LimitError(`the line expands to over ${count(limits.lineLength)} characters`);
    });
  }

  private replacement(code: string, call: MacroCall, at: number): string | undefined {
    const { arguments: values } = call;
    switch (code[0]) {
      case '@':
        return this.uniqueId(code[1], call.id, at);
      case '#':
        return String(values.length - 1);
      case '?':
        return String(values[parseInt(code[1], 36)]?.length ?? 0);
      case '<':
        return code[1] === '$'
          ? (this.number(code.slice(2, -1), at) >>> 0).toString(16).toUpperCase()
          : String(this.number(code.slice(1, -1), at) >>> 0);
      case '.':
      case '+':
      case '-': {
        const selected = this.number('CARG', at);
        this.pass.symbols.define('CARG', 'variable', selected + (code === '.' ? 0 : Number(code + 1)));
        return values[selected] ?? '';
      }
      default:
        // `\a` is the tenth argument only in a call that has so many, since a string may hold a backslash.
        return code <= '9' ? (values[Number(code)] ?? '') : values[parseInt(code, 36)];
    }
  }

  /** `\@!` pushes the call's id, `\@?` slips it under the top one, and `\@@` pops. */
  private uniqueId(action: string | undefined, id: string, at: number): string {
    if (action === '!') this.savedIds.push(id);
    if (action !== '?' && action !== '@') return id;
    const top = this.savedIds.pop();
    if (top === undefined) throw new SourceError('no id has been pushed with \\@!', at);
    if (action === '?') this.savedIds.push(id, top);
    return action === '?' ? id : top;
  }

  private number(name: string, at: number): number {
    return asNumber(resolve(this.pass.symbols.lookUp(name, at)), at);
  }
}
