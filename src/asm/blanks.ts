/**
 * Decides what a blank after an operand means. By tradition it starts a comment, but many sources put blanks around
 * operators. The words after it count as operands if they parse as such and every name in them is defined.
 */
import { SourceError } from './errors.ts';
import { matchAt, skipBlanks, type Expression } from './expression.ts';
import { splitArguments, type Argument, type Statement } from './statement.ts';
import type { Symbols } from './symbols.ts';
import type { Unit } from './unit.ts';

/** As much of a pass as decides this. */
interface Pass {
  readonly symbols: Symbols;
  readonly unit: Unit;
  readonly doubtfulArguments: WeakMap<Statement, readonly Argument[]>;
  spend(lines: number): void;
  warn(message: string, at?: number): void;
}

/** Some assemblers let a colon join statements. */
const SECOND_STATEMENT = /\s+:\s+[a-z]/iy;
const OPERATOR = /[-+*/%&|!^~<>=#]/;
/** Trying a second reading of this many characters takes about as long as assembling a line. */
const CHARACTERS_PER_LINE = 8;

function namesIn(expression: Expression | undefined): { name: string; at: number }[] {
  if (expression?.kind === 'name') return [expression];
  if (expression?.kind === 'unary') return namesIn(expression.operand);
  return expression?.kind === 'binary' ? [...namesIn(expression.left), ...namesIn(expression.right)] : [];
}

const endOf = (parts: readonly Argument[]) => parts[parts.length - 1].end;

function isBesideOperator(text: string, blank: number): boolean {
  const next = skipBlanks(text, blank);
  if (next === text.length || text[next] === ';' || text.startsWith('**', next)) return false;
  return OPERATOR.test(text[blank - 1] + text[next]);
}

/** A star multiplies after one space. After a tab or several spaces it is the other mark of a comment. */
const isBeforeStarComment = (text: string, blank: number) =>
  text[skipBlanks(text, blank)] === '*' && !text.startsWith(' *', blank);

/** The names that the parts use, or undefined if they are not operands. */
function namesInOperands(pass: Pass, parts: readonly Argument[]) {
  try {
    const operands = parts.filter((part) => part.string === undefined);
    const names = operands.flatMap((part) => namesIn(part.operand(pass.unit.registers).expression));
    return names.some(({ name }) => pass.unit.registers.get(name)) ? undefined : names;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return undefined;
  }
}

function keptForPass(pass: Pass, statement: Statement, found: readonly Argument[]) {
  pass.doubtfulArguments.set(statement, found);
  return found;
}

/** `needed` is how many arguments the operation must have: too few before the blank leave only one reading. */
export function argumentsOf(pass: Pass, statement: Statement, needed = 0): readonly Argument[] {
  const known = statement.arguments ?? pass.doubtfulArguments.get(statement);
  if (known) return known;
  const { text, argumentsAt } = statement;
  const strict = splitArguments(text, argumentsAt);
  if (strict.length > 0 && matchAt(SECOND_STATEMENT, text, endOf(strict))) {
    pass.warn('a line holds one statement, so this is taken as a comment', skipBlanks(text, endOf(strict)));
    return keptForPass(pass, statement, strict);
  }
  if (strict.length === 0 || !isBesideOperator(text, endOf(strict))) return (statement.arguments = strict);

  pass.spend(Math.floor(text.length / CHARACTERS_PER_LINE));
  const first = endOf(strict);
  const spaced = splitArguments(
    text,
    argumentsAt,
    (blank) => isBesideOperator(text, blank) && (blank === first || !isBeforeStarComment(text, blank)),
  );
  const names = namesInOperands(pass, spaced.slice(strict.length - 1));
  if (!names) return keptForPass(pass, statement, strict);
  if (strict.length < needed) return (statement.arguments = spaced);

  const defined = names.every(({ name, at }) => at < first || name === '*' || pass.symbols.exists(name));
  const proseFollows = /^\s*[^\s;*]/.test(text.slice(endOf(spaced)));
  const looksLikeComment = isBeforeStarComment(text, first);
  if (defined && !proseFollows && !looksLikeComment) return keptForPass(pass, statement, spaced);
  if (looksLikeComment ? defined && !proseFollows : defined || !proseFollows) {
    const message = "this could be part of the operand but is taken as a comment; put ';' before a comment";
    pass.warn(message, skipBlanks(text, first));
  }
  return strict;
}
