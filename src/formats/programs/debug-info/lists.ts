/** The stretches of code that an entry covers, and those in which each of a variable's locations holds. */
import { UserError } from '../../../base/errors.ts';
import { At, Form } from './codes.ts';
import { cursorIn, type Attribute, type Entry, type Unit } from './entries.ts';

export interface Range {
  readonly start: number;
  readonly end: number;
}

interface Listed extends Range {
  /** Only in a list of locations. */
  readonly expression?: Uint8Array;
}

type Subject = 'ranges' | 'locations';

const NEW_BASE = 0xffffffff;
const commonKinds = ['end', 'baseIndex', 'indexes', 'indexAndLength', 'offsets'] as const;
const tables = {
  ranges: {
    early: '.debug_ranges',
    section: '.debug_rnglists',
    base: At.RnglistsBase,
    kinds: [...commonKinds, 'base', 'addresses', 'addressAndLength'],
  },
  locations: {
    early: '.debug_loc',
    section: '.debug_loclists',
    base: At.LoclistsBase,
    kinds: [...commonKinds, 'default', 'base', 'addresses', 'addressAndLength'],
  },
} as const;

export const holds = ({ start, end }: Range, address: number) => address >= start && address < end;

/** Up to DWARF 4. */
function readPairs(unit: Unit, subject: Subject, offset: number): Listed[] {
  const input = cursorIn(unit.sections, tables[subject].early, offset);
  const list = [];
  let base = unit.root.number(At.LowPc) ?? 0;
  for (;;) {
    const start = input.long();
    const end = input.long();
    if (start === 0 && end === 0) return list;
    if (start === NEW_BASE) base = end;
    else {
      const expression = subject === 'locations' ? input.bytes(input.word()) : undefined;
      list.push({ start: base + start, end: base + end, expression });
    }
  }
}

function readKinds(unit: Unit, subject: Subject, offset: number): Listed[] {
  const { section, kinds } = tables[subject];
  const input = cursorIn(unit.sections, section, offset);
  const list: Listed[] = [];
  let base = unit.root.number(At.LowPc) ?? 0;
  const indexed = () => unit.address(input.number());
  const add = (start: number, end: number) =>
    list.push({ start, end, expression: subject === 'locations' ? input.bytes(input.number()) : undefined });
  const addWithLength = (start: number) => add(start, start + input.number());
  for (;;) {
    const kind = kinds.at(input.byte());
    if (kind === 'end') return list;
    if (kind === 'base') base = input.long();
    else if (kind === 'baseIndex') base = indexed();
    else if (kind === 'offsets') add(base + input.number(), base + input.number());
    else if (kind === 'addresses') add(input.long(), input.long());
    else if (kind === 'indexes') add(indexed(), indexed());
    else if (kind === 'addressAndLength') addWithLength(input.long());
    else if (kind === 'indexAndLength') addWithLength(indexed());
    else if (kind === 'default') add(0, Infinity);
    else throw new UserError(`${section} is damaged at offset ${input.offset - 1}`);
  }
}

function readList({ form, value, unit }: Attribute, subject: Subject): Listed[] {
  if (typeof value !== 'number') return [];
  if (unit.version < 5) return readPairs(unit, subject, value);
  const { section, base } = tables[subject];
  const isIndex = form === Form.Loclistx || form === Form.Rnglistx;
  return readKinds(unit, subject, isIndex ? unit.base(base) + unit.indexed(section, base, value) : value);
}

/** Undefined if the entry says nothing of its code. */
export function rangesOf(entry: Entry): Range[] | undefined {
  const list = entry.own(At.Ranges);
  if (list) return readList(list, 'ranges');
  const high = entry.own(At.HighPc);
  if (!high) return undefined;
  const start = entry.number(At.LowPc) ?? 0;
  const isAddress = high.form === Form.Addr || high.form === Form.Addrx;
  return [{ start, end: (isAddress ? 0 : start) + (entry.number(At.HighPc) ?? 0) }];
}

const locationLists = new WeakMap<Attribute, Listed[]>();

/** The expression that a location has while the PC is at an address. */
export function expressionAt(location: Attribute, pc: number): Uint8Array | undefined {
  if (location.value instanceof Uint8Array) return location.value;
  const list = locationLists.get(location) ?? readList(location, 'locations');
  locationLists.set(location, list);
  return list.find((range) => holds(range, pc))?.expression;
}
