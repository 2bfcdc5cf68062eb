/** Reads `.debug_info` as a tree of entries. An entry's attributes are decoded when they are first asked for. */
import { UserError } from '../../../base/errors.ts';
import { hex } from '../../../base/numbers.ts';
import { DwarfCursor, type DebugSections } from '../dwarf.ts';
import { tally } from '../tally.ts';
import { At, Form, type Tag } from './codes.ts';

/** Bytes are a block, or a constant that is too wide for a number. */
type Raw = number | string | Uint8Array;

export interface Attribute {
  readonly form: Form;
  readonly value: Raw;
  /** That of the entry which has it. */
  readonly unit: Unit;
}

interface Abbreviation {
  readonly tag: Tag;
  readonly hasChildren: boolean;
  readonly fields: readonly { readonly name: At; readonly form: Form; readonly constant: number }[];
}

export const ADDRESS_BYTES = 4;
/** Real programs stay far below it, and damaged ones must not overflow the stack. */
export const DEEPEST_NESTING = 200;
/** From an inlined copy to its original, and on to the declaration of that. */
const MOST_ORIGINS = 8;
/** Of DWARF 5: the full and the partial unit. */
const PLAIN_UNITS = [1, 3];
const STRING_INDEXES = [Form.Strx, Form.Strx1, Form.Strx2, Form.Strx3, Form.Strx4];
const UNIT_REFERENCES = [Form.Ref1, Form.Ref2, Form.Ref4, Form.RefUdata];

export const cursorIn = (sections: DebugSections, name: string, offset = 0) =>
  new DwarfCursor(sections.get(name) ?? new Uint8Array(), offset);

function readSigned(input: DwarfCursor): Raw {
  const value = input.exactSigned();
  if (Number.isSafeInteger(Number(value))) return Number(value);
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt.asIntN(64, value));
  return bytes;
}

function readForm(input: DwarfCursor, form: Form, constant: number): Raw {
  switch (form) {
    case Form.Data1:
    case Form.Flag:
    case Form.Ref1:
    case Form.Strx1:
      return input.byte();
    case Form.Data2:
    case Form.Ref2:
    case Form.Strx2:
      return input.word();
    case Form.Strx3:
      return input.word() * 256 + input.byte();
    case Form.Addr:
    case Form.Data4:
    case Form.Strp:
    case Form.LineStrp:
    case Form.RefAddr:
    case Form.Ref4:
    case Form.SecOffset:
    case Form.Strx4:
      return input.long();
    case Form.Udata:
    case Form.RefUdata:
    case Form.Strx:
    case Form.Addrx:
    case Form.Loclistx:
    case Form.Rnglistx:
      return input.number();
    case Form.Sdata:
      return readSigned(input);
    case Form.Data8:
    case Form.Ref8:
    case Form.RefSig8:
      return input.bytes(8);
    case Form.Data16:
      return input.bytes(16);
    case Form.Block1:
      return input.bytes(input.byte());
    case Form.Block2:
      return input.bytes(input.word());
    case Form.Block4:
      return input.bytes(input.long());
    case Form.Block:
    case Form.Exprloc:
      return input.bytes(input.number());
    case Form.String:
      return input.string();
    case Form.FlagPresent:
      return 1;
    case Form.ImplicitConst:
      return constant;
    default:
      throw new UserError(`has the unknown form ${hex(form, 1)}`);
  }
}

/** What one run of the compiler made. */
export class Unit {
  /** Its only one is the root. */
  readonly children: Entry[] = [];

  constructor(
    readonly sections: DebugSections,
    readonly version: number,
    readonly offset: number,
    /** Those of all units, by their offsets. */
    readonly entries: ReadonlyMap<number, Entry>,
  ) {}

  get root(): Entry {
    return this.children[0];
  }

  /** Where its part of one of DWARF 5's tables begins. */
  base(name: At): number {
    return Number(this.root.own(name)?.value ?? 0);
  }

  /** A long word of that part. */
  indexed(section: string, base: At, index: number): number {
    return cursorIn(this.sections, section, this.base(base) + ADDRESS_BYTES * index).long();
  }

  address(index: number): number {
    return this.indexed('.debug_addr', At.AddrBase, index);
  }
}

export function textOf({ form, value, unit }: Attribute): string | undefined {
  if (typeof value !== 'number') return typeof value === 'string' ? value : undefined;
  const isIndex = STRING_INDEXES.includes(form);
  if (!isIndex && form !== Form.Strp && form !== Form.LineStrp) return undefined;
  const offset = isIndex ? unit.indexed('.debug_str_offsets', At.StrOffsetsBase, value) : value;
  return cursorIn(unit.sections, form === Form.LineStrp ? '.debug_line_str' : '.debug_str', offset).string();
}

export function entryOf({ form, value, unit }: Attribute): Entry | undefined {
  if (form === Form.RefAddr) return unit.entries.get(Number(value));
  return UNIT_REFERENCES.includes(form) ? unit.entries.get(unit.offset + Number(value)) : undefined;
}

export class Entry {
  readonly children: Entry[] = [];
  private attributes?: Map<At, Attribute>;

  constructor(
    readonly unit: Unit,
    private readonly abbreviation: Abbreviation,
    private readonly attributesAt: number,
  ) {}

  get tag(): Tag {
    return this.abbreviation.tag;
  }

  get name(): string | undefined {
    const name = this.find(At.Name);
    return name && textOf(name);
  }

  /** Itself, then what it is a copy or the definition of. */
  get lineage(): Entry[] {
    const lineage: Entry[] = [this];
    while (lineage.length < MOST_ORIGINS) {
      const last = lineage[lineage.length - 1];
      const link = last.own(At.AbstractOrigin) ?? last.own(At.Specification);
      const origin = link && entryOf(link);
      if (!origin) break;
      lineage.push(origin);
    }
    return lineage;
  }

  own(name: At): Attribute | undefined {
    if (!this.attributes) {
      const { unit } = this;
      const input = cursorIn(unit.sections, '.debug_info', this.attributesAt);
      this.attributes = new Map();
      for (const { name, form, constant } of this.abbreviation.fields)
        this.attributes.set(name, { form, value: readForm(input, form, constant), unit });
    }
    return this.attributes.get(name);
  }

  /** Its own, or else that of its origin. */
  find(name: At): Attribute | undefined {
    return this.own(name) ?? this.lineage.find((entry) => entry.own(name))?.own(name);
  }

  number(name: At): number | undefined {
    const { form, value, unit } = this.find(name) ?? {};
    if (typeof value !== 'number') return undefined;
    return form === Form.Addrx ? unit?.address(value) : value;
  }

  entry(name: At): Entry | undefined {
    const reference = this.find(name);
    return reference && entryOf(reference);
  }

  childrenWith(...tags: Tag[]): Entry[] {
    return this.children.filter(({ tag }) => tags.includes(tag));
  }
}

function readAbbreviations(input: DwarfCursor): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  for (let code; (code = input.number());) {
    const tag = input.number();
    const hasChildren = input.byte() !== 0;
    const fields = [];
    for (;;) {
      const name = input.number();
      const form: Form = input.number();
      if (name === 0) break;
      fields.push({ name, form, constant: form === Form.ImplicitConst ? input.number(true) : 0 });
    }
    table.set(code, { tag, hasChildren, fields });
  }
  return table;
}

/** A unit that only stands for another file, or for one type, has no `abbreviationsAt`. */
function readHeader(input: DwarfCursor): { version: number; abbreviationsAt?: number } {
  const version = input.word();
  if (version < 2 || version > 5) throw new UserError(`is of DWARF version ${version}, not 2 to 5`);
  if (version === 5 && !PLAIN_UNITS.includes(input.byte())) return { version };
  const early = version < 5 ? input.long() : undefined;
  if (input.byte() !== ADDRESS_BYTES) throw new UserError('has addresses that are not of 32 bits');
  return { version, abbreviationsAt: early ?? input.long() };
}

/** The root of each unit. */
export function readUnits(sections: DebugSections): Entry[] {
  const input = cursorIn(sections, '.debug_info');
  const entries = new Map<number, Entry>();
  const countEntry = tally('entries');
  const roots = [];
  while (input.remaining > 0) {
    const start = input.offset;
    const end = input.long() + input.offset;
    const { version, abbreviationsAt } = readHeader(input);
    if (abbreviationsAt !== undefined) {
      const abbreviations = readAbbreviations(cursorIn(sections, '.debug_abbrev', abbreviationsAt));
      const unit = new Unit(sections, version, start, entries);
      const parents: { children: Entry[] }[] = [unit];
      while (input.offset < end && parents.length > 0) {
        const { offset } = input;
        const code = input.number();
        if (code === 0) {
          parents.pop();
          continue;
        }
        const abbreviation = abbreviations.get(code);
        if (!abbreviation || parents.length > DEEPEST_NESTING)
          throw new UserError(`has a damaged entry at offset ${offset}`);
        countEntry();
        const entry = new Entry(unit, abbreviation, input.offset);
        for (const { form, constant } of abbreviation.fields) readForm(input, form, constant);
        entries.set(offset, entry);
        parents[parents.length - 1].children.push(entry);
        if (abbreviation.hasChildren) parents.push(entry);
      }
      roots.push(...unit.children.slice(0, 1));
    }
    input.offset = end;
  }
  return roots;
}
