/** A C value: its type, and where its bits are. */
import { quote, UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import type { Entry } from '../../formats/programs/debug-info/entries.ts';
import {
  Absent,
  constant,
  inMemory,
  pieceOf,
  slice,
  type Piece,
} from '../../formats/programs/debug-info/pieces.ts';
import { nameOfType, type Member, type Type } from '../../formats/programs/debug-info/types.ts';

/** The running routine that a value belongs to. */
export interface Owner {
  bitsOf(piece: Piece): bigint;
  variable(entry: Entry): Datum;
}

const WIDEST_NUMBER_BITS = 128;
const MOST_NAMELESS_MEMBERS = 1000;

/** The 68881's format has a word of padding after its exponent. */
function extendedFloat(bytes: Buffer): number {
  const exponent = bytes.readUInt16BE() & 0x7fff;
  const size = (Number(bytes.readBigUInt64BE(4)) / 2 ** 63) * 2 ** (exponent - 0x3fff);
  return bytes[0] & 0x80 ? -size : size;
}

function floatOf(bits: bigint, size: number): number {
  const bytes = Buffer.from(bits.toString(16).padStart(2 * size, '0'), 'hex');
  if (size === 4) return bytes.readFloatBE();
  if (size === 8) return bytes.readDoubleBE();
  if (size === 12) return extendedFloat(bytes);
  throw new Absent('a kind of float that is not known');
}

/** Those of nameless members count as their holder's. */
function namedMembers(members: readonly Member[]): Member[] {
  const named = [...members];
  for (let opened = 0; opened < MOST_NAMELESS_MEMBERS; opened++) {
    const index = named.findIndex(({ name }) => name === undefined);
    if (index < 0) return named;
    const { type, offset } = named[index];
    const inner = type.kind === 'struct' ? type.members() : [];
    named.splice(index, 1, ...inner.map((member) => ({ ...member, offset: offset + member.offset })));
  }
  throw new UserError('its type is damaged');
}

export class Datum {
  constructor(
    readonly owner: Owner,
    readonly type: Type,
    readonly pieces: readonly Piece[],
  ) {}

  /** One that was worked out, and so is nowhere. */
  static of(owner: Owner, type: Type, bits: number | bigint): Datum {
    const width = Math.min(8 * type.size(), WIDEST_NUMBER_BITS);
    return new Datum(owner, type, [pieceOf(constant(bits, width), width)]);
  }

  get width(): number {
    return this.pieces.reduce((sum, { size }) => sum + size, 0);
  }

  get isScalar(): boolean {
    return ['integer', 'float', 'pointer'].includes(this.type.kind);
  }

  /** Whether it is in memory or in registers, where it can be changed. */
  get isStored(): boolean {
    return this.pieces.every(({ source }) => source.kind === 'memory' || source.kind === 'register');
  }

  /** The bytes that hold it, if it is all in one stretch of memory. */
  get place(): { address: number; size: number } | undefined {
    if (this.pieces.length !== 1) return undefined;
    const [{ source, skip, size }] = this.pieces;
    if (source.kind !== 'memory') return undefined;
    const first = Math.floor(skip / 8);
    return { address: (source.address + first) >>> 0, size: Math.ceil((skip + size) / 8) - first };
  }

  get address(): number {
    const { place } = this;
    if (place) return place.address;
    const source = this.pieces.at(0)?.source;
    if (source?.kind === 'absent') throw new Absent(source.why);
    throw new UserError(
      `it is ${source?.kind === 'register' ? 'in a register' : 'not in memory'}, so it has no address`,
    );
  }

  /** Signed by its type. */
  get integer(): bigint {
    const { type, width } = this;
    if (width > WIDEST_NUMBER_BITS) throw new Absent('too wide for a number');
    const bits = this.pieces.reduce(
      (high, piece) => (high << BigInt(piece.size)) | this.owner.bitsOf(piece),
      0n,
    );
    return type.kind === 'integer' && type.isSigned ? BigInt.asIntN(width, bits) : bits;
  }

  /** As an operand. An array, a struct or a function is its address. */
  get number(): number {
    if (!this.isScalar) return this.address;
    return this.type.kind === 'float' ? floatOf(this.integer, this.type.size()) : Number(this.integer);
  }

  get members(): { name: string; datum: Datum }[] {
    return this.layout.map((member) => ({ name: member.name ?? '', datum: this.part(member) }));
  }

  /** Of a struct, or of the one that it points at. */
  member(name: string): Datum {
    const holder = this.type.kind === 'pointer' || this.type.kind === 'array' ? this.element(0) : this;
    const { layout } = holder;
    const member = layout.find((each) => each.name === name);
    if (member) return holder.part(member);
    const hint = didYouMean(
      name,
      layout.map((each) => each.name ?? ''),
    );
    throw new UserError(`${nameOfType(holder.type)} has no member ${quote(name)}${hint}`);
  }

  /** Of an array, or counting from where it points. */
  element(index: number): Datum {
    const { type, owner } = this;
    if (type.kind === 'array')
      return this.part({ type: type.element, offset: 8 * index * type.element.size() });
    if (type.kind !== 'pointer') throw new UserError(`${nameOfType(type)} is neither a pointer nor an array`);
    const target = type.target();
    const distance = index * target.size();
    const source = this.pieces.at(0)?.source;
    if (source?.kind === 'pointer')
      return owner.variable(source.variable).part({ type: target, offset: 8 * (source.offset + distance) });
    return new Datum(owner, target, inMemory((this.number + distance) >>> 0, 8 * target.size()));
  }

  private get layout(): Member[] {
    return this.type.kind === 'struct' ? namedMembers(this.type.members()) : [];
  }

  private part({ type, offset, bits = 8 * type.size() }: Member): Datum {
    return new Datum(this.owner, type, slice(this.pieces, offset, bits));
  }
}
