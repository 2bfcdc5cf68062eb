/** Bare digits are decimal, but listings pad hex addresses with zeros, and users copy those without a `$`. */
import { quote, UserError } from '../../base/errors.ts';

const PADDED = /(?<![\w$%@.?'"`])0[\da-f]+(?![\w$@.?])/gi;
/** No listing pads an address to fewer. */
const ADDRESS_DIGITS = 6;
/** They pad an offset to this many. */
const WORD_DIGITS = 4;

const paddedIn = (text: string) => text.match(PADDED) ?? [];
const isAsWideAsAddress = (digits: string) => digits.length >= ADDRESS_DIGITS;
/** Up to 9 the radix makes no difference, and with a letter it is no decimal number. */
const isAmbiguous = (digits: string) => /^\d+$/.test(digits) && Number(digits) > 9;

export const ambiguousNumber = (digits: string) =>
  new UserError(
    `${quote(digits)} may be hex or decimal; write $${digits} for hex, or ${decimalOf(digits)} for decimal`,
  );

/** The way to write it that leaves no doubt. */
const decimalOf = (digits: string) => (digits.startsWith('0') ? Number(digits) : `(${digits})`);

/** For what is typed, where it is easily typed again. */
export function refusePaddedAddress(text: string): void {
  const digits = paddedIn(text).filter(isAsWideAsAddress).find(isAmbiguous);
  if (digits) throw ambiguousNumber(digits);
}

export const hasPaddedAddress = (text: string) => paddedIn(text).some(isAsWideAsAddress);

/** For an address in a file: gives a `$` to each number that is padded as listings do it. */
export const withHexMarked = (text: string) =>
  text.replace(PADDED, (digits) => {
    if (isAsWideAsAddress(digits)) return `$${digits}`;
    if (digits.length >= WORD_DIGITS && isAmbiguous(digits)) throw ambiguousNumber(digits);
    return digits;
  });
