/** The core's notes other than accesses, with names for their numbers. */
import { Note, Span } from '../signals/notes.ts';

/** Every `x` counts hires pixels along the row. */
type Particulars =
  /** `site` is the instruction that made the call, or that an interrupt put off. */
  | { kind: Note.Call; entry: number; site: number }
  | { kind: Note.Exception; entry: number; site: number; vector: number }
  | { kind: Note.Return }
  | { kind: Note.Row; line: number }
  /** `planes` has a bit for each plane that is loaded. */
  | { kind: Note.PlaneLoad; x: number; planes: number; isHires: boolean }
  | { kind: Note.SpriteLoad; x: number; sprite: number }
  | { kind: Note.WindowSpan; from: number; to: number; isDual: boolean; isHam: boolean }
  | { kind: Note.SpritePixel; x: number; sprite: number; isAttached: boolean }
  | { kind: 'beam'; place: number };

export type Happening = Readonly<Particulars & { cycle: number }>;
export type HappeningNote = Exclude<
  Note,
  Note.Read | Note.Write | Note.Instruction | Note.Interruption | Note.BlitEnd
>;
export type HappeningOf<Kind extends Happening['kind']> = Extract<Happening, { kind: Kind }>;

/** The ways in which the CPU enters or leaves a routine. */
export const TURNS = [Note.Call, Note.Exception, Note.Return] as const;

/** From a note's three numbers, in the order in which `note` was given them. */
export function particularsOf(
  kind: HappeningNote,
  first: number,
  second: number,
  third: number,
): Particulars {
  switch (kind) {
    case Note.Call:
      return { kind, entry: first, site: third };
    case Note.Exception:
      return { kind, entry: first, vector: second, site: third };
    case Note.Return:
      return { kind };
    case Note.Row:
      return { kind, line: first };
    case Note.PlaneLoad:
      return { kind, x: first, planes: second, isHires: third !== 0 };
    case Note.SpriteLoad:
      return { kind, x: first, sprite: second };
    case Note.WindowSpan:
      return {
        kind,
        from: first,
        to: second,
        isDual: (third & Span.Dual) !== 0,
        isHam: (third & Span.Ham) !== 0,
      };
    case Note.SpritePixel:
      return { kind, x: first, sprite: second, isAttached: third !== 0 };
  }
}
