import { programLimits } from '../formats/programs/program.ts';

/** Bounds, far above any real source, that make a runaway one end quickly. The manual lists them. */
export const limits = {
  /** Includes, macro calls and repeats inside one another. */
  nesting: 500,
  repeatCount: 1_000_000,
  lineLength: 65_536,
  /** In one expression. */
  terms: 500,
  /** Lines read in all passes, with macros and repeats written out. A long or slow line counts as several. */
  lines: 2_000_000,
  /** Sources, includes and pictures together. */
  fileBytes: 128 * 1024 * 1024,
  ...programLimits,
  forwardReferences: 500_000,
  /** Operators and symbols through which a value may depend on one defined further down. */
  forwardDepth: 1000,
  passes: 10,
  /** Errors shown, and likewise messages. */
  diagnostics: 100,
};

/** Towards the limit on lines, this many characters count as one more. */
export const CHARACTERS_PER_LINE = 32;

/** Ends the pass: what follows would only repeat the fault. */
export class LimitError extends Error {}

export const count = (number: number) => number.toLocaleString('en-US');

export function checkForwardReferences(references: number): void {
  if (references <= limits.forwardReferences) return;
  throw new LimitError(`the source has over ${count(limits.forwardReferences)} forward references`);
}
