/** The directives by which a source talks to its user. */
import { hex } from '../../base/numbers.ts';
import { SourceError } from '../errors.ts';
import type { Pass } from '../pass.ts';
import { splitArguments, type Argument, type Statement } from '../statement.ts';
import { asNumber, resolve } from '../values.ts';
import { bySpelling, type Directive } from './directive.ts';

/** The rest of the line, which may or may not be in quotes. */
function freeText({ text, argumentsAt }: Statement): string {
  return splitArguments(text, argumentsAt, () => true)
    .map(({ unquoted }) => unquoted)
    .join(', ');
}

/** An address prints as its offset in its section. */
function printedValue(pass: Pass, { expression }: Argument): number {
  const value = resolve(pass.value(expression));
  return typeof value === 'number' ? value : value.offset;
}

export const messageDirectives = bySpelling<Directive>({
  fail: (_, statement) => {
    throw new SourceError(freeText(statement) || 'the source says fail');
  },
  assert: (pass, statement) => {
    const { text, argumentsAt } = statement;
    const [test, message] = splitArguments(text, argumentsAt, () => true);
    if (!test) throw new SourceError('assert needs a condition');
    pass.whenKnown(pass.value(test.expression), (value) => {
      if (asNumber(value, test.at) === 0)
        throw new SourceError(message?.unquoted ?? 'this is not true', test.at);
    });
  },
  printt: (pass, statement) => pass.diagnostics.print(freeText(statement)),
  printv: (pass, statement) => {
    for (const argument of pass.arguments(statement, 1, Infinity)) {
      const value = printedValue(pass, argument);
      pass.diagnostics.print(`${hex(value >>> 0, 1)} ${value}`);
    }
  },
  echo: (pass, statement) => {
    const parts = pass.arguments(statement, 0, Infinity);
    pass.diagnostics.print(parts.map((part) => part.string ?? printedValue(pass, part)).join(''));
  },
});
