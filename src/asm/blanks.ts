/**
 * Decides what a blank after an operand means. By tradition it starts a comment, but many sources put blanks around
 * operators. The words after it count as operands if they parse as such and every name in them is defined.
 */
import { SourceError } from './errors.ts';
import { skipBlanks, type Expression } from './expression.ts';
import type { Pass } from './pass.ts';
import { splitArguments, type Argument, type Statement } from './statement.ts';

const OPERATOR = /[-+*/%&|!^~<>=#]/;
/** Bounds the search for where operands end and a comment with no semicolon begins. */
const MAX_WORDS = 16;

function namesIn(expression: Expression | undefined): { name: string; at: number }[] {
  if (expression?.kind === 'name') return [expression];
  if (expression?.kind === 'unary') return namesIn(expression.operand);
  return expression?.kind === 'binary' ? [...namesIn(expression.left), ...namesIn(expression.right)] : [];
}

const endOf = (parts: readonly Argument[]) => parts[parts.length - 1].end;

/** The longest reading that goes on past the first blank and still parses, with the names that it uses. */
function spacedReading(pass: Pass, { text, argumentsAt }: Statement, strict: readonly Argument[]) {
  const ends = [endOf(strict)];
  while (ends.length < MAX_WORDS) ends.unshift(endOf(splitArguments(text, argumentsAt, ends[0] + 1)));
  const wholeLine = endOf(splitArguments(text, argumentsAt, Infinity));
  for (const end of new Set([wholeLine, ...ends].filter((end) => end > endOf(strict)))) {
    const parts = splitArguments(text, argumentsAt, end);
    if (end < wholeLine) pass.spend(text.length);
    try {
      const operands = parts.slice(strict.length - 1).filter((part) => part.string === undefined);
      return { parts, names: operands.flatMap((part) => namesIn(part.operand(pass.registers).expression)) };
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
    }
  }
  return undefined;
}

/** `needed` is how many arguments the operation must have: too few before the blank leave only one reading. */
export function argumentsOf(pass: Pass, statement: Statement, needed = 0): readonly Argument[] {
  if (statement.arguments) return statement.arguments;
  const { text, argumentsAt } = statement;
  const strict = splitArguments(text, argumentsAt);
  const end = strict.length > 0 ? endOf(strict) : text.length;
  const next = skipBlanks(text, end);
  const isComment = next === text.length || text[next] === ';' || text.startsWith('**', next);
  const goesOn = !isComment && OPERATOR.test(text[end - 1] + text[next]);
  const spaced = goesOn && spacedReading(pass, statement, strict);
  if (!spaced || spaced.names.some(({ name }) => pass.registers.get(name)))
    return (statement.arguments = strict);
  if (strict.length < needed) return (statement.arguments = spaced.parts);

  const defined = spaced.names.every(({ name, at }) => at < end || name === '*' || pass.symbols.exists(name));
  const proseFollows = /^\s*[^\s;*]/.test(text.slice(endOf(spaced.parts)));
  const starIsSetApart = text[next] === '*' && text.slice(end, next) !== ' ';
  if (defined && !proseFollows && !starIsSetApart) return (statement.arguments = spaced.parts);
  pass.spend(text.length);
  if (defined || !starIsSetApart) {
    pass.warn("this could be part of the operand but is taken as a comment; put ';' before a comment", next);
  }
  return strict;
}
