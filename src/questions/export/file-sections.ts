import type { Section } from '../../formats/programs/program.ts';
import type { Target } from '../../target/target.ts';

/** The sections of the program that was opened, with their bytes and relocations, if all of them are in memory. */
export function fileSections({ layout }: Target): readonly Section[] | undefined {
  const { sections, bases } = layout;
  const isWhole = sections.length === bases.length && sections.some(({ bytes }) => bytes.length > 0);
  return isWhole ? sections : undefined;
}
