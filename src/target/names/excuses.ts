/** The mistakes that `check` knows, and the places at which a hook file has excused them. */
import { quote, UserError } from '../../base/errors.ts';
import type { Names } from './names.ts';

export const mistakeKinds = [
  'blitter-busy',
  'not-chip',
  'copper-runaway',
  'uninitialised',
  'out-of-bounds',
  'freed',
  'stack',
  'write-only',
] as const;

export type MistakeKind = (typeof mistakeKinds)[number];

export function parseMistakeKind(text: string): MistakeKind {
  const kind = mistakeKinds.find((each) => each === text.toLowerCase());
  if (!kind) throw new UserError(`${quote(text)} is no kind of mistake; try ${mistakeKinds.join(', ')}`);
  return kind;
}

/** With no kind, it is for all of them. `place` is an instruction's. */
export interface Excuse {
  readonly place: number;
  readonly kind?: MistakeKind;
}

const byNames = new WeakMap<Names, Excuse[]>();

export function excusesOf({ names }: { readonly names: Names }): Excuse[] {
  const excuses = byNames.get(names) ?? [];
  byNames.set(names, excuses);
  return excuses;
}
