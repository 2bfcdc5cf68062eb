import { hexDigits } from '../../base/numbers.ts';
import type { Names } from '../../target/names/names.ts';

/** For a routine that has none, in the form that the disassembler gives. */
export const madeUpName = (entry: number) => `sub_${hexDigits(entry, 6)}`;

/** Of several at one address, the one that listings show comes first. */
export const labelsOf = (names: Names) => names.labels.toReversed();
