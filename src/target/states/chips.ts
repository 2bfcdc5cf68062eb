/** Puts the data of a saved state into a machine, whose enums may be numbered in another way. */
import { quote, UserError } from '../../base/errors.ts';
import { codeName, type Code, type Members } from '../../core/codes.ts';
import type { Cells } from '../../core/instance.ts';
import type { Storage } from '../../machine/storage.ts';

export interface SavedChips {
  readonly cells: ReadonlyMap<string, Cells>;
  /** The enums that the numbers in `cells` stand for, as they were numbered. */
  readonly codes?: ReadonlyMap<string, Members>;
}

export function savedChips(storage: Storage): SavedChips {
  const codes = Object.entries(storage.codes).map(([name, { members }]) => [name, members] as const);
  return { cells: storage.cells(), codes: new Map(codes) };
}

const misfit = (name: string) =>
  new UserError(
    `was saved by a halfbrite whose chips differ from this one's (in ${quote(name)}); only that one can open it`,
  );

const lowestBit = (mask: number) => mask & -mask;

function renumber(name: string, values: Cells, saved: Members, { form, members }: Code, place: Cells): void {
  const pairs = Object.entries(saved).map(([member, from]) => {
    if (!Object.hasOwn(members, member)) throw misfit(`${name}: ${member}`);
    return { from, to: members[member] };
  });
  if (form === 'indexed by') {
    for (const { from, to } of pairs) place[to] = values[from];
    return;
  }
  if (place.length !== values.length) throw misfit(name);
  for (const [index, value] of values.entries()) {
    if (form === 'one of') {
      const pair = pairs.find(({ from }) => from === value);
      if (!pair) throw misfit(name);
      place[index] = pair.to;
    } else {
      place[index] = 0;
      for (const { from, to } of pairs) place[index] |= ((value & from) / lowestBit(from)) * lowestBit(to);
    }
  }
}

/** What the state does not name stays as it is in a new machine. */
export function restoreChips(storage: Storage, { cells, codes }: SavedChips): void {
  const places = storage.cells({ withEmptyDrives: true });
  for (const [name, values] of cells) {
    const place = places.get(name);
    const savedCode = codes?.get(codeName(name));
    const code: Code | undefined = storage.codes[codeName(name)];
    if (place?.constructor !== values.constructor || !savedCode !== !code) throw misfit(name);
    if (savedCode && code) renumber(name, values, savedCode, code, place);
    else if (place.length === values.length) place.set(values);
    else throw misfit(name);
  }
}
