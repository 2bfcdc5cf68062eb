/** Bare digits are decimal, but listings pad hex addresses with zeros, and users copy those without a `$`. */
import { quote, UserError } from '../../base/errors.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';

const PADDED = /(?<![\w$%@.?'"`])0[\da-f]+(?![\w$@.?])/gi;
/** No listing pads an address to fewer. */
const ADDRESS_DIGITS = 6;
/** They pad an offset to this many. */
const WORD_DIGITS = 4;

const paddedIn = (text: string) => text.match(PADDED) ?? [];
const isAsWideAsAddress = (digits: string) => digits.length >= ADDRESS_DIGITS;
const isHexAddress = (digits: string) => isAsWideAsAddress(digits) && parseInt(digits, 16) <= ADDRESS_MASK;
/** Up to 9 the radix makes no difference, and with a letter it is no decimal number. */
const isAmbiguous = (digits: string) => /^\d+$/.test(digits) && Number(digits) > 9;
const unpadded = (digits: string) => (isAmbiguous(digits) ? digits.replace(/^0+/, '') : digits);

/** The way to write it that leaves no doubt. */
const decimalOf = (digits: string) => (digits.startsWith('0') ? unpadded(digits) : `(${digits})`);
const bothWays = (digits: string) => `write $${digits} for hex, or ${decimalOf(digits)} for decimal`;

/** For what is typed, where it is easily typed again. */
export function refusePaddedAddress(text: string): void {
  const digits = paddedIn(text).filter(isAsWideAsAddress).find(isAmbiguous);
  if (digits) throw new UserError(`${quote(digits)} may be hex or decimal; ${bothWays(digits)}`);
}

/** For a command that was stored, whose numbers have already been taken as decimal. Its quoted text stays. */
export const withoutPadding = (command: string) =>
  command.replace(/"[^"]*"|'[^']*'|[^"']+/g, (piece) =>
    /^["']/.test(piece) ? piece : piece.replace(PADDED, unpadded),
  );

/** For an address in a file: gives a `$` to each number that is padded as listings do it. */
export const withHexMarked = (text: string) =>
  text.replace(PADDED, (digits) => (isHexAddress(digits) ? `$${digits}` : unpadded(digits)));

/** A file has to open, so a number in it that could be either stays decimal. This gives what to say about one. */
export function doubtsAmong(addresses: readonly string[]): (address: string) => string | undefined {
  const hasBareHex = addresses.flatMap(paddedIn).some(isHexAddress);
  const mayBeOffset = (digits: string) =>
    digits.length >= WORD_DIGITS && !isHexAddress(digits) && isAmbiguous(digits);
  return (address) => {
    // In a column of bare hex, the higher addresses need no padding.
    const digits = hasBareHex && /^[1-9]\d{5}$/.test(address) ? address : paddedIn(address).find(mayBeOffset);
    return digits && `${quote(digits)} is taken as decimal; ${bothWays(digits)}`;
  };
}
