/** Text for the guest, with backslashes for what cannot be typed. */
import { quote, UserError } from '../../base/errors.ts';
import { required } from './parameters.ts';

const escapes: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  e: '\x1b',
  b: '\b',
  '\\': '\\',
};
export const ESCAPES = '`\\n`, `\\r`, `\\t`, `\\b`, `\\e`, `\\\\` and `\\xHH` are escapes.';

export const escapedText = required('"TEXT"', (input) =>
  input.word().replace(/\\(?:x([\da-f]{2})|(.))/gi, (whole, code?: string, letter = '') => {
    const character = code ? String.fromCharCode(parseInt(code, 16)) : escapes[letter];
    if (character === undefined) throw new UserError(`${quote(whole)} is no escape; a backslash is \\\\`);
    return character;
  }),
);
