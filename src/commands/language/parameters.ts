/** The kinds of argument that commands take: how each is shown in a synopsis and read from a line. */
import { homedir } from 'node:os';
import { c } from '../../asm/dialects.ts';
import { parseExpression, parseWholeExpression, type Expression } from '../../asm/expression.ts';
import { quote, UserError } from '../../base/errors.ts';
import { inRange, parseSize } from '../../base/ranges.ts';
import { fromFolder } from '../../host/files.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { conditionOf } from '../../target/names/conditions.ts';
import { compile, compileAddress, hunkPlaceOf } from '../../target/names/expressions.ts';
import { refusePaddedAddress } from '../../target/names/padded-numbers.ts';
import type { SourcePlace } from '../../target/source/map.ts';
import { findSourceFile } from '../../target/source/places.ts';
import type { Target } from '../../target/target.ts';

/** The arguments do not fit the command's synopsis. */
export class UsageError extends UserError {}

/** What is left of a command's line. */
export class ArgumentReader {
  constructor(
    public rest: string,
    /** The current folder of a client in another process. */
    readonly folder?: string,
  ) {}

  /** Up to the next space, or between quotes. */
  word(): string {
    const [whole, , quoted, bare] = /^(["'])(.*?)\1|^(\S*)/.exec(this.rest) ?? [''];
    this.skip(whole.length);
    return quoted ?? bare;
  }

  /** The next of a list, where `a - 1` is one expression and `a -1` two. */
  expression(): Expression {
    const { expression, end } = parseExpression(this.rest, c, 0, true);
    refusePaddedAddress(this.rest.slice(0, end));
    this.skip(end);
    if (this.rest.startsWith(',')) this.skip(1);
    return expression;
  }

  /** Takes the next word if it is `wanted`, in any letter case, and no part of an expression. */
  keyword(wanted: string): boolean {
    const further = new ArgumentReader(this.rest);
    const found = further.word().toLowerCase() === wanted && !/^(==|!=|[-+*/%&|^<>]+\s)/.test(further.rest);
    if (found) this.rest = further.rest;
    return found;
  }

  take(pattern: RegExp): string {
    const text = pattern.exec(this.rest)?.[0] ?? '';
    this.skip(text.length);
    return text;
  }

  private skip(count: number): void {
    this.rest = this.rest.slice(count).trimStart();
  }
}

/** So that `word` reads it whole. */
export function inQuotes(text: string): string {
  const mark = ['"', "'"].find((candidate) => !text.includes(candidate));
  if (mark) return mark + text + mark;
  if (/^[^\s"']\S*$/.test(text)) return text;
  throw new UserError(`${quote(text)} has both kinds of quote`);
}

export interface Parameter<Value> {
  readonly usage: string;
  read(input: ArgumentReader, target: Target): Value;
}

export function required<Value>(usage: string, read: Parameter<Value>['read']): Parameter<Value> {
  return {
    usage,
    read(input, target) {
      if (input.rest === '') throw new UsageError(`${usage} is missing`);
      return read(input, target);
    },
  };
}

export function optional<Value>({ usage, read }: Parameter<Value>): Parameter<Value | undefined> {
  return { usage: `[${usage}]`, read: (input, target) => (input.rest ? read(input, target) : undefined) };
}

/** Like `optional`, for what may be left out although something that begins with `next` follows. */
export const optionalBefore =
  (next: RegExp) =>
  <Value>({ usage, read }: Parameter<Value>): Parameter<Value | undefined> => ({
    usage: `[${usage}]`,
    read: (input, target) => (input.rest && !next.test(input.rest) ? read(input, target) : undefined),
  });

export const beforeCondition = optionalBefore(/^if\b/i);

export function oneOrMore<Value>({ usage, read }: Parameter<Value>): Parameter<Value[]> {
  return required(`${usage}...`, (input, target) => {
    const values = [];
    while (input.rest) values.push(read(input, target));
    return values;
  });
}

export const integer = (usage: string, low: number, high: number) =>
  required(usage, (input, target) => inRange(usage, compile(input.expression(), target)(), low, high));

/** Signed or unsigned. */
export const limitsOf = (bits: number) => [-(2 ** (bits - 1)), 2 ** bits - 1] as const;

/** What memory holds for such a value. */
export const unsigned = (value: number, bytes: number) => (value >>> 0) % 2 ** (8 * bytes);

export const valueOfSize = (bytes: number) => integer('VALUE', ...limitsOf(8 * bytes));

export const count = (usage: string) => integer(usage, 0, 2 ** 31 - 1);

/** The 68000 has 24 address lines, so it ignores a register's top byte, and so does this. */
const addressOf = (expression: Expression, target: Target) =>
  inRange('ADDR', compileAddress(expression, target)(), ...limitsOf(32)) & ADDRESS_MASK;

export const address = required('ADDR', (input, target) => addressOf(input.expression(), target));

/** An address that counts from a name in a hunk stays with that hunk, which need not be loaded yet. */
export const place = required('ADDR', (input, target) => {
  const expression = input.expression();
  return hunkPlaceOf(expression, target) ?? addressOf(expression, target);
});

const even = ({ usage, read }: Parameter<number>) =>
  required(usage, (input, target) => {
    const value = read(input, target);
    if (target.layout.resolve(value) & 1)
      throw new UserError(`${target.names.describe(value)} is odd, so no instruction starts there`);
    return value;
  });

export const codeAddress = even(address);
export const codePlace = even(place);

/** Up to the next space, or between quotes. */
export const word = (usage: string) => required(usage, (input) => input.word());

/** The rest of the line, as it is. */
export const text = (usage: string) => required(usage, (input) => input.take(/.*/s));

/** No shell has seen the line, so `~/` is still to be expanded. */
export const file = (usage = 'FILE') =>
  required(usage, (input) => {
    const name = input.word().replace(/^~(?=[/\\])/, () => homedir());
    return input.folder === undefined ? name : fromFolder(input.folder, name);
  });

export function choice<const Word extends string>(words: readonly Word[]): Parameter<Word> {
  return required(words.join('|'), (input) => {
    const given = input.word();
    const chosen = words.find((candidate) => candidate === given.toLowerCase());
    if (!chosen) throw new UsageError(`unexpected ${quote(given)}`);
    return chosen;
  });
}

export const onOrOff = required(
  'on|off',
  (input, target) => choice(['on', 'off']).read(input, target) === 'on',
);

export const size = (maxSide: number) => required('WxH', (input) => parseSize(input.word(), maxSide));

export const pointWithin = (side: number) =>
  required('X,Y', (input, target) => ({
    x: integer('X', 0, side - 1).read(input, target),
    y: integer('Y', 0, side - 1).read(input, target),
  }));

export const point = pointWithin(1024);

function restAsExpression(input: ArgumentReader): string {
  const text = input.take(/.*/s);
  refusePaddedAddress(text);
  return text;
}

/** An expression that takes up the rest of the line. */
export const formula = required('EXPR', (input, target) => {
  const text = restAsExpression(input);
  const expression = parseWholeExpression(text, c);
  return { text, expression, value: compile(expression, target) };
});

export const condition = required('if EXPR', (input, target) => {
  if (!input.take(/^if\b/i)) throw new UsageError(`unexpected ${quote(input.rest)}`);
  return conditionOf(restAsExpression(input), target);
});

/** `FILE:LINE`, or else what `other` reads. */
export function placeOr<Value>(other: Parameter<Value>): Parameter<SourcePlace | Value> {
  return required(`${other.usage}|FILE:LINE`, (input, target) => {
    const further = new ArgumentReader(input.rest);
    const match = /^(.+):(\d+)$/.exec(further.word() + further.take(/^:\d+/));
    if (!match) return other.read(input, target);
    input.rest = further.rest;
    return { file: findSourceFile(target, match[1]), line: Number(match[2]) };
  });
}
