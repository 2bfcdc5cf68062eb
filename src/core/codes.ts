/**
 * Which of the core's data stands for the members of an enum. A saved state keeps each such enum beside the data, so
 * members can be added anywhere and renumbered. Only their names must last.
 */

export type Members = Readonly<Record<string, number>>;

export interface Code {
  /** Each number is a member, or has members for its bits, or belongs to the member that is its index. */
  readonly form: 'one of' | 'set of' | 'indexed by';
  readonly members: Members;
}

export function membersOf(enumeration: object): Members {
  return Object.fromEntries(Object.entries(enumeration).filter(([, value]) => typeof value === 'number'));
}

/** What the code of a cell such as `audio.voices[2].phase` is declared as. */
export const codeName = (cell: string) => cell.replace(/\[\d+\]/, '');
