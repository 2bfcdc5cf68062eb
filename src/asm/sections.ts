/** The sections of a program while they grow. */
import { quote } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import type { Relocation, Section, SectionKind, SectionMemory } from '../formats/programs/program.ts';
import { SourceError } from './errors.ts';
import { count, LimitError, limits } from './limits.ts';
import type { Known } from './values.ts';

export class GrowingSection {
  private buffer = new Uint8Array(256);
  readonly relocations: Relocation[] = [];
  size = 0;
  /** The last stretch that `dx` made. */
  private space = { from: 0, to: 0 };
  /** Whether it is known to load at 0, although no `org` says so. */
  isAtZero = false;

  constructor(
    /** -1 for the section of an `offset` directive, which is no part of the program. */
    readonly index: number,
    readonly name: string,
    readonly kind: SectionKind,
    public memory: SectionMemory,
    readonly origin?: number,
  ) {}

  addressOf(offset: number): Known {
    return this.origin === undefined
      ? { section: this.index, offset, isAtZero: this.isAtZero }
      : (this.origin + offset) | 0;
  }

  get address(): number | undefined {
    return this.isAtZero ? 0 : this.origin;
  }

  /** The end as alignment sees it. */
  get position(): number {
    return (this.origin ?? 0) + this.size;
  }

  /** Undefined unless the target moves with this section. */
  offsetOf(target: Known): number | undefined {
    if (typeof target === 'object')
      return target.section === this.index && target.from === undefined ? target.offset : undefined;
    return this.address === undefined ? undefined : target - this.address;
  }

  distance(from: number, target: Known, at: number): number {
    const offset = this.offsetOf(target);
    if (offset !== undefined) return (offset - from) | 0;
    throw new SourceError(
      'the target is outside this section: reach it by its address, as jsr and jmp do, or put both in one section',
      at,
    );
  }

  grow(length: number): void {
    this.size += length;
    if (this.size <= this.buffer.length) return;
    const larger = new Uint8Array(this.size * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }

  /** The zeros from here on need not be stored, unless something else follows them. */
  leaveOut(from: number): void {
    this.space = { from: this.space.to === from ? this.space.from : from, to: this.size };
  }

  /** Sets bits in a big-endian field of one, two or four bytes. */
  merge(offset: number, size: number, bits: number): void {
    for (let at = offset + size - 1; at >= offset; at--, bits >>= 8) this.buffer[at] |= bits;
  }

  copy(offset: number, bytes: Uint8Array): void {
    this.buffer.set(bytes, offset);
  }

  finish(): Section {
    const { name, kind, memory, address: origin, size } = this;
    const bytes = this.buffer.slice(0, kind === 'bss' ? 0 : this.space.to === size ? this.space.from : size);
    const relocations = kind === 'bss' ? [] : this.relocations.sort((a, b) => a.offset - b.offset);
    return { name, kind, memory, origin, bytes, size, relocations };
  }
}

export class Sections {
  readonly all: GrowingSection[] = [];
  private readonly suspended: GrowingSection[] = [];
  private selected?: GrowingSection;
  private bytes = 0;

  constructor(private readonly startsAtZero: boolean) {}

  get current(): GrowingSection {
    return this.selected ?? this.select('CODE', 'code', 'any');
  }

  /** Continues the section of that name and kind, if there is one. */
  select(name: string, kind: SectionKind, memory: SectionMemory): GrowingSection {
    const section =
      this.all.find((other) => other.name === name && other.kind === kind && other.origin === undefined) ??
      this.add(name, kind);
    this.selected = section;
    if (section.memory === 'any') section.memory = memory;
    if (memory !== 'any' && memory !== section.memory) {
      throw new SourceError(`section ${quote(name)} is already in ${section.memory} memory`);
    }
    return section;
  }

  beginAt(address: number, kind: SectionKind): void {
    const origin = address >>> 0;
    this.selected = this.add(`org ${hex(origin, 1)}`, kind, origin);
  }

  beginOffsets(origin: number): void {
    this.selected = new GrowingSection(-1, 'offset', 'bss', 'any', origin);
  }

  /** As a linker joins sections of one name, each part on a long word. */
  beginUnit(): void {
    for (const section of this.all) if (section.origin === undefined) section.grow(-section.size & 3);
    this.selected = undefined;
  }

  push(): void {
    this.suspended.push(this.current);
  }

  pop(): void {
    if (this.suspended.length === 0) throw new SourceError('popsection without pushsection');
    this.selected = this.suspended.pop();
  }

  /** Adds zeros to the current section, and returns their offset. */
  reserve(length: number): number {
    const { current } = this;
    if ((this.bytes += length) > limits.programBytes) {
      throw new LimitError(`the program would be larger than ${limits.programBytes / 2 ** 20} MiB`);
    }
    current.grow(length);
    return current.size - length;
  }

  private add(name: string, kind: SectionKind, origin?: number): GrowingSection {
    if (this.all.length >= limits.sections)
      throw new LimitError(`there are over ${count(limits.sections)} sections`);
    const section = new GrowingSection(this.all.length, name, kind, 'any', origin);
    section.isAtZero = this.startsAtZero && section.index === 0 && origin === undefined;
    this.all.push(section);
    return section;
  }
}
