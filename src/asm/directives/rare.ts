/** The directives whose names sources also use for macros and constants of their own, which therefore come first. */
import { motorola } from '../dialects.ts';
import { parseWholeExpression, sizeOfLetter } from '../expression.ts';
import { asNumber, resolve, type Value } from '../values.ts';
import { incbin } from './data.ts';
import { bySpelling, words, type Directive } from './directive.ts';
import { share } from './settings.ts';

const RETURN_ADDRESS_BYTES = 4;

/** Names the offsets of a function's arguments on the stack, where a byte takes a word. */
const cargs: Directive = (pass, statement) => {
  const parts = pass.arguments(statement, 1, Infinity);
  const [first] = parts;
  const hasStart = first.text.startsWith('#');
  const start: Value = hasStart
    ? pass.value(parseWholeExpression(statement.text.slice(0, first.end), motorola, first.at + 1))
    : RETURN_ADDRESS_BYTES;
  let offset = 0;
  for (const { text } of parts.slice(hasStart ? 1 : 0)) {
    const [name, size = 'w'] = text.split(/(?<=.)\.([bwl])$/i);
    const own = offset;
    const value =
      typeof start === 'number'
        ? start + own
        : pass.symbols.defer(() => asNumber(resolve(start), first.at) + own);
    pass.symbols.define(name, 'constant', value, pass.place);
    offset += Math.max(sizeOfLetter[size.toLowerCase()] ?? 0, 2);
  }
};

export const rareDirectives = bySpelling<Directive>({
  cargs,
  weak: (pass, statement) => words(statement, 'a name').forEach(({ text }) => pass.symbols.shareWeakly(text)),
  'entry extrn import export': share,
  image: incbin,
  'jumperr mask2 module symdebug dsource debug vdebug optc showoffset': () => {},
});
