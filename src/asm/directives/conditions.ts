/** The tests of conditional assembly. */
import { bySpelling, words } from './directive.ts';
import { SourceError } from '../errors.ts';
import type { Macros } from '../macros.ts';
import type { Pass } from '../pass.ts';
import { splitArguments, type Statement } from '../statement.ts';

type Condition = (pass: Pass, statement: Statement, macros: Macros) => boolean;

const not =
  (condition: Condition): Condition =>
  (...context) =>
    !condition(...context);

/** Compares one operand with zero or, as some assemblers allow, two operands with each other. */
const sign =
  (holds: (difference: number) => boolean): Condition =>
  (pass, statement) => {
    const [first, second] = pass.arguments(statement, 1, 2);
    return holds(pass.constant(first) - (second ? pass.constant(second) : 0));
  };

const isDefined: Condition = (pass, statement) => {
  const [{ text }] = words(statement, 'a name');
  return pass.symbols.has(text) || pass.unit.registers.get(text) !== undefined;
};

const isMacro: Condition = (_, statement, macros) =>
  macros.exact(words(statement, 'a name')[0].text) !== undefined;

const isBlank: Condition = (_, { text, argumentsAt }) => splitArguments(text, argumentsAt).length === 0;

const areSame: Condition = (_, statement) => {
  const [first, second] = words(statement, 'two strings');
  if (!second) throw new SourceError(`${statement.operation} needs two strings`, first.at);
  return (first.string ?? first.unbracketed) === (second.string ?? second.unbracketed);
};

const isNonZero = sign((value) => value !== 0);

export const conditions = bySpelling<Condition>({
  'if ifne': isNonZero,
  ifeq: not(isNonZero),
  ifgt: sign((value) => value > 0),
  'ifge ifpl': sign((value) => value >= 0),
  'iflt ifmi': sign((value) => value < 0),
  ifle: sign((value) => value <= 0),
  ifd: isDefined,
  ifnd: not(isDefined),
  ifmacrod: isMacro,
  ifmacrond: not(isMacro),
  ifb: isBlank,
  ifnb: not(isBlank),
  ifc: areSame,
  ifnc: not(areSame),
  // Which pass of an older assembler it is: everything happens in the first.
  'if1 ifp1': () => true,
  if2: () => false,
});

export const alternatives = bySpelling<Condition>({ 'else elseif': () => true, elif: isNonZero });
