/** Splits a line into its label, its operation and the arguments that follow. */
import { motorola } from './dialects.ts';
import { parseWholeExpression, skipBlanks, stringAt, type Expression } from './expression.ts';
import { parseOperand, type RegisterNames, type WrittenOperand } from './operand.ts';

/** One of the comma-separated parts of a line. It is parsed when first needed, and only once. */
export class Argument {
  private parsedExpression?: Expression;
  private parsedOperand?: WrittenOperand;
  private parsedWith?: symbol;

  constructor(
    private readonly line: string,
    readonly at: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.line.slice(this.at, this.end);
  }

  /** Its content, if it is one quoted string. */
  get string(): string | undefined {
    const string = stringAt(this.line, this.at);
    return string?.end === this.end ? string.value : undefined;
  }

  get unquoted(): string {
    return this.string ?? this.text;
  }

  get expression(): Expression {
    return (this.parsedExpression ??= parseWholeExpression(this.line.slice(0, this.end), motorola, this.at));
  }

  operand(registers: RegisterNames): WrittenOperand {
    if (!this.parsedOperand || this.parsedWith !== registers.version) {
      this.parsedOperand = parseOperand(this.line.slice(0, this.end), this.at, registers);
      this.parsedWith = registers.version;
    }
    return this.parsedOperand;
  }
}

export interface Statement {
  readonly text: string;
  readonly label: string;
  /** The operation as written, without its size. */
  readonly name: string;
  /** The same in lower case, and by its usual name. */
  readonly operation: string;
  /** What follows the operation's dot, as written. */
  readonly size: string;
  readonly operationAt: number;
  readonly argumentsAt: number;
  arguments?: readonly Argument[];
}

// The word that closes a block is no label, even in the first column.
const LABEL = /(?!end[mrc]\s*(?:;|$))([^\s:=;*][^\s:=;]*):{0,2}\s*|\s*([^\s:=;*"']+)::?\s*|\s*/iy;
const LABEL_WITH_COLON = /\s*([^\s:=;*"']+)::?\s*|\s*/y;
const INDENTED_LABEL = /\s*([^\s:=;]*)\s*/y;
const OPERATION = /(=|(?:[^\s;*][^\s;.="'#$(<-]*)?)(?:\.(\w*))?/y;
/** Other assemblers' words for what opens and closes a block. */
const synonyms = new Map([
  ['qrept', 'rept'],
  ['endqr', 'endr'],
  ['endc', 'endif'],
]);
const labelPatterns = { usual: LABEL, operationFirst: LABEL_WITH_COLON, labelFirst: INDENTED_LABEL };

/** Usually a label starts in the first column or ends in a colon; the other readings disregard the indentation. */
export function parseStatement(text: string, reading: keyof typeof labelPatterns = 'usual'): Statement {
  const pattern = labelPatterns[reading];
  pattern.lastIndex = 0;
  const labels = pattern.exec(text);
  const operationAt = (OPERATION.lastIndex = pattern.lastIndex);
  const words = OPERATION.exec(text);
  const name = words?.[1] ?? '';
  const lowerCase = name.toLowerCase();
  return {
    text,
    label: labels?.[1] ?? labels?.[2] ?? '',
    name,
    operation: synonyms.get(lowerCase) ?? lowerCase,
    size: words?.[2] ?? '',
    operationAt,
    argumentsAt: skipBlanks(text, OPERATION.lastIndex),
    arguments: undefined,
  };
}

/** The index after the `>` that closes a macro argument. A doubled `>` stands for itself. */
function afterAngleBrackets(text: string, at: number): number {
  return at + (/^<(?:>>|[^>])*>/.exec(text.slice(at))?.[0].length ?? 1);
}

/**
 * Splits at commas, up to a semicolon or a blank. Blanks end nothing in brackets or quotes, next to a comma, or where
 * `goesOnAfter` says so.
 */
export function splitArguments(
  text: string,
  from: number,
  goesOnAfter?: (blank: number) => boolean,
): Argument[] {
  const found: Argument[] = [];
  let [start, end, depth] = [from, from, 0];
  for (let at = from; at < text.length && text[at] !== ';';) {
    const character = text[at];
    if (character === ' ' || character === '\t') {
      const next = skipBlanks(text, at);
      if (depth <= 0 && text[next] !== ',' && !goesOnAfter?.(at)) break;
      at = next;
    } else if (character === ',' && depth <= 0) {
      found.push(new Argument(text, start, end));
      start = end = at = skipBlanks(text, at + 1);
    } else if (character === '<' && at === start) {
      end = at = afterAngleBrackets(text, at);
    } else {
      if (character === '(' || character === '[') depth++;
      if (character === ')' || character === ']') depth--;
      end = at = stringAt(text, at)?.end ?? at + 1;
    }
  }
  if (end > from) found.push(new Argument(text, start, end));
  return found;
}
