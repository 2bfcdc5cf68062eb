/** C's types, from their entries. Typedefs and qualifiers change only how a type is spelt. */
import { UserError } from '../../../base/errors.ts';
import { once } from '../../../base/once.ts';
import { DwarfCursor } from '../dwarf.ts';
import { At, Encoding, Op, Tag } from './codes.ts';
import { ADDRESS_BYTES, DEEPEST_NESTING, type Attribute, type Entry } from './entries.ts';
import { joinBytes } from './pieces.ts';

export interface Member {
  /** The members of one that has none count as its holder's. */
  readonly name?: string;
  readonly type: Type;
  /** In bits. */
  readonly offset: number;
  /** Of a bit field. */
  readonly bits?: number;
}

type Shape =
  | { readonly kind: 'void' | 'function' | 'float' }
  | {
      readonly kind: 'integer';
      readonly isSigned: boolean;
      /** A plain `char`, which most likely holds text. */
      readonly isCharacter?: boolean;
      /** Of an enum or a boolean. */
      readonly names?: ReadonlyMap<bigint, string>;
    }
  | { readonly kind: 'pointer'; readonly target: () => Type }
  | { readonly kind: 'array'; readonly element: Type; readonly count: () => number | undefined }
  | { readonly kind: 'struct'; readonly members: () => readonly Member[] };

export type Type = Shape & {
  /** In bytes. That of an array may depend on a variable. */
  readonly size: () => number;
  /** Its declaration, around what is declared. */
  readonly spell: (inner: string) => string;
};

export interface TypeContext {
  /** The entry that has a struct's members, for one that only declares it. */
  complete(entry: Entry): Entry;
  /** The value of an array's bound, which may be an expression or a variable. */
  bound(attribute: Attribute): number | undefined;
}

const keywords: Partial<Record<Tag, string>> = {
  [Tag.StructureType]: 'struct',
  [Tag.ClassType]: 'class',
  [Tag.UnionType]: 'union',
  [Tag.EnumerationType]: 'enum',
};
const qualifiers: Partial<Record<Tag, string>> = {
  [Tag.ConstType]: 'const',
  [Tag.VolatileType]: 'volatile',
  [Tag.RestrictType]: 'restrict',
  [Tag.AtomicType]: '_Atomic',
};
const truths = new Map([
  [0n, 'false'],
  [1n, 'true'],
]);

export const nameOfType = (type: Type) => type.spell('');

export const named = (name: string) => (inner: string) => (inner ? `${name} ${inner}` : name);
const grouped = (inner: string) => (/^[*&]/.test(inner) ? `(${inner})` : inner);

/** As a program would write it, such as `struct Node`, or `unsigned long` for gcc's `long unsigned int`. */
export function writtenName(entry: Entry): string {
  const keyword = keywords[entry.tag];
  if (keyword) return `${keyword} ${entry.name ?? '{...}'}`;
  const name = entry.name ?? '?';
  const [, length, sign = ''] = /^(short|long|long long) (unsigned )?int$/.exec(name) ?? [];
  return length ? sign + length : name;
}

export const voidType: Type = { kind: 'void', size: () => 1, spell: named('void') };

export const pointerTo = (target: () => Type, mark = '*'): Type => ({
  kind: 'pointer',
  target,
  size: () => ADDRESS_BYTES,
  spell: (inner) => target().spell(mark + (/^\w/.test(inner) ? ' ' : '') + inner),
});

export function enumeratorValue(enumerator: Entry): bigint {
  const { value = 0 } = enumerator.own(At.ConstValue) ?? {};
  return value instanceof Uint8Array ? joinBytes(value) : BigInt(typeof value === 'number' ? value : 0);
}

/** In bytes. Before DWARF 3 it is an expression that adds to the struct's address. */
function offsetOf(member: Entry): number {
  const { value = 0 } = member.own(At.DataMemberLocation) ?? {};
  if (!(value instanceof Uint8Array)) return typeof value === 'number' ? value : 0;
  const input = new DwarfCursor(value);
  const op: Op = input.byte();
  return op === Op.PlusUconst ? input.number() : 0;
}

function readMember(member: Entry, context: TypeContext): Member {
  // With its highest byte first, the 68000 counts both kinds of bit offset from the same end.
  const bitOffset = member.number(At.DataBitOffset) ?? member.number(At.BitOffset) ?? 0;
  return {
    name: member.name,
    type: readType(member.entry(At.Type), context),
    offset: 8 * offsetOf(member) + (bitOffset | 0),
    bits: member.number(At.BitSize),
  };
}

const knownMembers = new WeakMap<Entry, Member[]>();

function membersOf(struct: Entry, context: TypeContext): Member[] {
  const members =
    knownMembers.get(struct) ??
    struct
      .childrenWith(Tag.Member, Tag.Inheritance)
      .filter((member) => !member.own(At.Declaration))
      .map((member) => readMember(member, context));
  knownMembers.set(struct, members);
  return members;
}

function arrayOf(element: Type, subrange: Entry, context: TypeContext): Type {
  const count = () => {
    const given = subrange.find(At.Count);
    const bound = given ?? subrange.find(At.UpperBound);
    const value = bound && context.bound(bound);
    return value === undefined ? undefined : Math.max(0, (value + (given ? 0 : 1)) | 0);
  };
  return {
    kind: 'array',
    element,
    count,
    size: () => (count() ?? 0) * element.size(),
    spell: (inner) => element.spell(`${grouped(inner)}[${count() ?? ''}]`),
  };
}

function baseShape(entry: Entry): Shape {
  const encoding: Encoding | undefined = entry.number(At.Encoding);
  if (encoding === Encoding.Float) return { kind: 'float' };
  return {
    kind: 'integer',
    isSigned: encoding === Encoding.Signed || encoding === Encoding.SignedChar,
    isCharacter: entry.name === 'char',
    names: encoding === Encoding.Boolean ? truths : undefined,
  };
}

function enumShape(entry: Entry): Shape {
  const enumerators = entry.childrenWith(Tag.Enumerator).toReversed();
  const names = new Map(enumerators.map((each) => [enumeratorValue(each), each.name ?? '?']));
  return { kind: 'integer', isSigned: [...names.keys()].some((value) => value < 0n), names };
}

function qualified(type: Type, qualifier: string, isOfPointer: boolean): Type {
  const spell = (inner: string) => {
    if (isOfPointer) return type.spell(named(qualifier)(inner));
    const plain = type.spell(inner);
    // An array has its elements' qualifiers too.
    return plain.split(' ').includes(qualifier) && type.kind === 'array' ? plain : `${qualifier} ${plain}`;
  };
  return { ...type, spell };
}

export function readType(entry: Entry | undefined, context: TypeContext, depth = 0): Type {
  if (!entry) return voidType;
  if (depth > DEEPEST_NESTING) throw new UserError('its type is damaged');
  const typeOf = (other: Entry) => readType(other.entry(At.Type), context, depth + 1);
  const sized = (shape: Shape, whole = entry): Type => {
    const size = whole.number(At.ByteSize) ?? 0;
    return { ...shape, size: () => size, spell: named(writtenName(entry)) };
  };
  const qualifier = qualifiers[entry.tag];
  if (qualifier) return qualified(typeOf(entry), qualifier, entry.entry(At.Type)?.tag === Tag.PointerType);
  switch (entry.tag) {
    case Tag.BaseType:
      return sized(baseShape(entry));
    case Tag.EnumerationType:
      return sized(enumShape(entry));
    case Tag.Typedef:
      return { ...typeOf(entry), spell: named(writtenName(entry)) };
    case Tag.PointerType:
    case Tag.ReferenceType:
    case Tag.RvalueReferenceType:
      return pointerTo(
        once(() => typeOf(entry)),
        entry.tag === Tag.PointerType ? '*' : '&',
      );
    case Tag.ArrayType:
      return entry
        .childrenWith(Tag.SubrangeType)
        .slice(0, DEEPEST_NESTING)
        .reduceRight((element, subrange) => arrayOf(element, subrange, context), typeOf(entry));
    case Tag.StructureType:
    case Tag.ClassType:
    case Tag.UnionType: {
      const whole = context.complete(entry);
      return sized({ kind: 'struct', members: () => membersOf(whole, context) }, whole);
    }
    case Tag.SubroutineType: {
      const spell = (inner: string) => {
        const parameters = entry
          .childrenWith(Tag.FormalParameter, Tag.UnspecifiedParameters)
          .map((each) => (each.tag === Tag.FormalParameter ? nameOfType(typeOf(each)) : '...'));
        const list = entry.number(At.Prototyped)
          ? parameters.join(', ') || 'void'
          : parameters.filter((each) => each !== '...').join(', ');
        return typeOf(entry).spell(`${grouped(inner)}(${list})`);
      };
      return { kind: 'function', size: () => 1, spell };
    }
    default:
      return { ...voidType, spell: named(writtenName(entry)) };
  }
}
