/** Adds a lesson's letters to the typeface that they belong to. */
import type { KnownFonts } from '../../target/fonts/known-fonts.ts';
import type { LearntLetter, Typeface } from '../../target/fonts/typeface.ts';
import { mayLookAlike } from './cuts.ts';
import type { Lesson } from './lesson.ts';

/** The row on which the capitals start, if it has any. */
const capitalTop = (letters: readonly LearntLetter[]) =>
  letters.find(({ characters }) => /[A-Z\d]/.test(characters[0]))?.top;

/** Above 0 if they seem to be one font: they share shapes, or else have the same measures and no letter that differs. */
function likeness(typeface: Typeface, { letters, space, inks }: Lesson): number {
  if (!typeface.inks !== !inks) return 0;
  const shared = letters.filter((letter) => typeface.shapedLike(letter));
  const known = typeface.letters.flatMap(({ characters }) => characters);
  const redrawn = letters.filter(
    (letter) => known.includes(letter.characters[0]) && !shared.includes(letter),
  );
  const hasSameMeasures =
    Math.abs(typeface.space - space) <= 1 && capitalTop(typeface.letters) === capitalTop(letters);
  return shared.length - redrawn.length + (hasSameMeasures ? 0.5 : 0);
}

/** Returns the typeface's number. What a shape was said to be before is replaced, unless both are likely to be right. */
export function learn(known: KnownFonts, lesson: Lesson): number {
  const [closest] = [...known.typefaces]
    .map(([id, typeface]) => ({ id, likeness: likeness(typeface, lesson) }))
    .filter((candidate) => candidate.likeness > 0)
    .toSorted((a, b) => b.likeness - a.likeness)
    .map(({ id }): number | undefined => id);
  const id = closest ?? known.unusedTypeface();
  const typeface = known.typeface(id);
  const inks =
    lesson.inks && [...new Set([...(typeface.inks ?? []), ...lesson.inks])].toSorted((a, b) => a - b);
  typeface.describe(closest ? typeface.space : lesson.space, inks);
  for (const letter of lesson.letters) {
    const [character] = letter.characters;
    const before = typeface.shapedLike(letter);
    const alike = (before?.characters ?? []).filter(
      (other) => other.toLowerCase() !== character.toLowerCase() && mayLookAlike(other, character),
    );
    typeface.set({ ...(before ?? letter), characters: [...alike, character] });
  }
  return id;
}
