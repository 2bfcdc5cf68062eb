import { attempt } from '../base/errors.ts';
import type { Section } from '../formats/programs/program.ts';
import { openTarget } from '../target/loading/open.ts';
import type { Target } from '../target/target.ts';

const hasBytes = (sections: readonly Section[]) => sections.some(({ bytes }) => bytes.length > 0);

/** A saved state has only the sections' sizes, so its program is opened again. */
function reopened({ origin, layout }: Target): readonly Section[] | undefined {
  const again = attempt(() => openTarget({ file: origin.program, noNames: true }).layout.sections);
  if (again instanceof Error) return undefined;
  const isSame =
    again.length === layout.sections.length &&
    again.every(({ size }, index) => size === layout.sections[index].size);
  return isSame && hasBytes(again) ? again : undefined;
}

/** The sections of the program that was opened, with their bytes and relocations, if all of them are in memory. */
export function fileSections(target: Target): readonly Section[] | undefined {
  const { sections, bases, isCovered } = target.layout;
  if (sections.length === 0 || sections.length !== bases.length || isCovered) return undefined;
  return hasBytes(sections) ? sections : reopened(target);
}
