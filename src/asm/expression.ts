/** The expression parser of both the assembler and the debugger. */
import { quote } from '../base/errors.ts';
import type { Binary, Dialect, Unary } from './dialects.ts';
import { SourceError } from './errors.ts';
import { limits } from './limits.ts';

/** `at` is an index into the parsed text. The current address is the name `*`. */
export type Expression =
  | NumberExpression
  | { readonly kind: 'name'; readonly name: string; readonly at: number }
  | { readonly kind: 'memory'; readonly address: Expression; readonly size: 1 | 2 | 4 }
  | UnaryExpression
  | BinaryExpression
  | CExpression;

/** Such as `struct Node **`. */
export interface TypeName {
  readonly name: string;
  readonly stars: number;
}

/** What only the debugger has, for the variables of C. */
export type CExpression = { readonly kind: 'c' } & (
  | { readonly operation: 'pointee' | 'address'; readonly operand: Expression }
  | { readonly operation: 'member'; readonly operand: Expression; readonly name: string }
  | { readonly operation: 'element'; readonly operand: Expression; readonly index: Expression }
  | { readonly operation: 'cast'; readonly operand: Expression; readonly type: TypeName }
  | { readonly operation: 'size'; readonly type: TypeName }
  | { readonly operation: 'fraction'; readonly value: number }
);

export interface NumberExpression {
  readonly kind: 'number';
  readonly value: number;
  /** Of a number of over 32 bits, whose `value` may be rounded. */
  readonly exact?: bigint;
}

export interface UnaryExpression {
  readonly kind: 'unary';
  readonly operator: string;
  readonly apply: Unary;
  readonly operand: Expression;
  readonly at: number;
}

export interface BinaryExpression {
  readonly kind: 'binary';
  readonly operator: string;
  readonly apply: Binary;
  readonly left: Expression;
  readonly right: Expression;
  readonly at: number;
}

export const sizeOfLetter: Readonly<Record<string, 1 | 2 | 4 | undefined>> = { b: 1, w: 2, l: 4 };

export const DISPLACED = '(';

const NUMBER = /[$%@\d]\w*/y;
const STRING = /"(?:[^"]|"")*"|'(?:[^']|'')*'|`(?:[^`]|``)*`/y;
const isQuote = (character: string) => character === '"' || character === "'" || character === '`';
const SIZE = /\.[bwl]\b/iy;
const FRACTION = /\d+\.\d+\b/y;
const MEMBER = /(?:\.|\s*->\s*)[a-z_]\w*/iy;
const TYPE_WORD = /^(struct|union|enum|(un)?signed|char|short|int|long|float|double|void)\b/;
const BRACKETED_TYPE = /\( *[a-z_][\w ]*(\*[ *]*)?\)/iy;
const radixes: readonly (readonly [digits: RegExp, radix: number, prefix: string])[] = [
  [/^(\d+)$/, 10, ''],
  [/^(?:\$|0x)([\da-f]+)$/i, 16, '0x'],
  [/^%([01]+)$/, 2, '0b'],
  [/^@([0-7]+)$/, 8, '0o'],
];

/** The text that a sticky pattern matches at an index. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
}

export function skipBlanks(text: string, at: number): number {
  while (text[at] === ' ' || text[at] === '\t') at++;
  return at;
}

/** The quoted string at an index, if there is one. A doubled quote stands for itself. */
export function stringAt(text: string, at: number): { value: string; end: number } | undefined {
  const mark = text[at];
  const quoted = isQuote(mark) ? matchAt(STRING, text, at) : undefined;
  if (quoted === undefined) return undefined;
  return { value: quoted.slice(1, -1).replaceAll(mark + mark, mark), end: at + quoted.length };
}

class Parser {
  private terms = 0;

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
    public at: number,
  ) {}

  expression(loosest: number, inList: boolean): Expression {
    const { text, dialect } = this;
    let left = this.term();
    for (;;) {
      const at = skipBlanks(text, this.at);
      const pair = text.slice(at, at + 2);
      const operator = dialect.binary.has(pair) ? pair : text[at];
      const rule = dialect.binary.get(operator);
      if (!rule || rule.precedence < loosest) return left;
      if (inList && at > this.at && /^[-+%]\S/.test(pair)) return left;
      this.at = at + operator.length;
      const right = this.expression(rule.precedence + 1, inList);
      left = { kind: 'binary', operator, apply: rule.apply, left, right, at };
    }
  }

  private term(): Expression {
    this.at = skipBlanks(this.text, this.at);
    this.countTerm();
    return this.dialect.readsMemory
      ? (this.prefixedInC() ?? this.selected(this.plainTerm()))
      : this.plainTerm();
  }

  private countTerm(): void {
    if (++this.terms > limits.terms)
      throw new SourceError(`the expression has more than ${limits.terms} terms`, this.at);
  }

  private prefixedInC(): CExpression | undefined {
    const fraction = this.take(FRACTION);
    if (fraction) return { kind: 'c', operation: 'fraction', value: Number(fraction) };
    const mark = this.take(/[*&]/y);
    if (mark) return { kind: 'c', operation: mark === '*' ? 'pointee' : 'address', operand: this.term() };
    const { at } = this;
    const isSize = this.take(/sizeof */y);
    const type = this.typeName();
    if (type && isSize) return { kind: 'c', operation: 'size', type };
    if (type) return { kind: 'c', operation: 'cast', type, operand: this.term() };
    this.at = at;
    return undefined;
  }

  /** One word in brackets could be a value too. It is a type if an operand follows at once. */
  private typeName(): TypeName | undefined {
    const bracketed = this.take(BRACKETED_TYPE) ?? '';
    const words = bracketed.match(/\w+/g)?.filter((word) => word !== 'const' && word !== 'volatile') ?? [];
    const type = { name: words.join(' '), stars: bracketed.split('*').length - 1 };
    const isType = type.stars > 0 || TYPE_WORD.test(type.name) || matchAt(/[\w$(]/y, this.text, this.at);
    return bracketed && isType ? type : undefined;
  }

  /** The members and elements that follow a term. */
  private selected(term: Expression): Expression {
    for (let operand = term; ; this.countTerm()) {
      const name = term.kind === 'number' ? undefined : this.take(MEMBER)?.replace(/^\W+/, '');
      if (name) operand = { kind: 'c', operation: 'member', operand, name };
      else if (this.take(/\[/y))
        operand = { kind: 'c', operation: 'element', operand, index: this.group(']') };
      else return operand;
    }
  }

  private plainTerm(): Expression {
    const { text, dialect, at } = this;
    const name = this.take(dialect.name);
    if (name) return this.displaced({ kind: 'name', name, at });
    const digits = this.take(NUMBER);
    if (digits) return this.number(digits, at);

    const first = text[this.at++];
    const apply = dialect.unary[first];
    if (apply) return { kind: 'unary', operator: first, apply, operand: this.term(), at };
    if (first === '(') return this.group(')');
    if (first === '[') return dialect.readsMemory ? this.memory() : this.group(']');
    if (isQuote(first)) return { kind: 'number', value: this.characters(at) };
    if (first === '*' && !dialect.readsMemory) return { kind: 'name', name: '*', at };
    throw new SourceError(first ? `expected a value, not ${quote(text.slice(at))}` : 'expected a value', at);
  }

  /** The debugger takes `health(a1)` as a sum whose operator is the bracket. */
  private displaced(left: Expression): Expression {
    const { at } = this;
    if (!this.dialect.readsMemory || this.text[at] !== DISPLACED) return left;
    this.at++;
    return { kind: 'binary', operator: DISPLACED, apply: (a, b) => a + b, left, right: this.group(')'), at };
  }

  private take(pattern: RegExp): string | undefined {
    const found = matchAt(pattern, this.text, this.at);
    if (found) this.at += found.length;
    return found;
  }

  private group(closer: string): Expression {
    const inner = this.expression(0, false);
    this.at = skipBlanks(this.text, this.at);
    if (this.text[this.at] !== closer) throw new SourceError(`expected '${closer}'`, this.at);
    this.at++;
    return inner;
  }

  private memory(): Expression {
    const address = this.group(']');
    const size = sizeOfLetter[this.take(SIZE)?.[1].toLowerCase() ?? ''];
    if (!size) throw new SourceError("memory needs a size: add .b, .w or .l after ']'", this.at);
    return { kind: 'memory', address, size };
  }

  private number(written: string, at: number): NumberExpression {
    for (const [pattern, radix, prefix] of radixes) {
      const digits = pattern.exec(written)?.[1];
      if (digits === undefined) continue;
      const value = parseInt(digits, radix);
      if (value > this.dialect.largestLiteral) throw new SourceError(`${quote(written)} is too large`, at);
      return value > 0xffffffff
        ? { kind: 'number', value, exact: BigInt(prefix + digits) }
        : { kind: 'number', value };
    }
    const hint = /^[\da-f]{1,8}$/i.test(written) ? `; for a hex number write $${written}` : '';
    throw new SourceError(`${quote(written)} is not a number${hint}`, at);
  }

  private characters(at: number): number {
    const string = stringAt(this.text, at);
    if (!string) throw new SourceError('the string has no closing quote', at);
    if (string.value.length > 4)
      throw new SourceError('a string used as a number has at most 4 characters', at);
    this.at = string.end;
    return [...string.value].reduce((value, character) => value * 256 + (character.charCodeAt(0) & 0xff), 0);
  }
}

/**
 * Parses the longest expression that begins at `start`, and says where it ended. Blanks may surround operators.
 * With `inList`, for values that only blanks separate, `1 -2` and `1 %10` are two values while `1 - 2` is still one.
 */
export function parseExpression(
  text: string,
  dialect: Dialect,
  start = 0,
  inList = false,
): { expression: Expression; end: number } {
  const parser = new Parser(text, dialect, start);
  const expression = parser.expression(0, inList);
  return { expression, end: parser.at };
}

/** Parses an expression that must reach to the end of the text. */
export function parseWholeExpression(text: string, dialect: Dialect, start = 0): Expression {
  const { expression, end } = parseExpression(text, dialect, start);
  const rest = skipBlanks(text, end);
  if (rest < text.length) throw new SourceError(`unexpected ${quote(text.slice(rest))}`, rest);
  return expression;
}

export function applyBinary({ operator, apply, at }: BinaryExpression, left: number, right: number): number {
  if (right === 0 && (operator[0] === '/' || operator === '%')) throw new SourceError('division by zero', at);
  return apply(left, right);
}
