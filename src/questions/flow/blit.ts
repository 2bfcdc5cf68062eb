/** What a blit does to data: for the bits of each word that it writes, the bits that it made them of. */
import { Control0, Control1, FILL } from '../../chipset/blitter-logic.ts';
import { BlitterSource } from '../../signals/notes.ts';
import { Register } from '../../signals/registers.ts';
import { minterm } from './rules.ts';

/** Of a word that a channel has read, by its number among that channel's, or of one of the blitter's registers. */
export type BlitInput = { readonly bits: number } & (
  { readonly source: BlitterSource; readonly read: number } | { readonly register: Register }
);

const SOURCES = [BlitterSource.A, BlitterSource.B, BlitterSource.C];
const DATA_REGISTERS = [Register.BLTADAT, Register.BLTBDAT, Register.BLTCDAT];
const WORD = 0xffff;
const MINTERM = 0xff;

export class Blit {
  /** The words that each channel has read, and those that D has written. */
  readonly reads: number[][] = [[], [], []];
  readonly results: number[] = [];

  /** `register` gives each as it was at the start. */
  constructor(
    private readonly register: (offset: Register) => number,
    private readonly width: number,
  ) {}

  private get control0(): number {
    return this.register(Register.BLTCON0);
  }

  private get control1(): number {
    return this.register(Register.BLTCON1);
  }

  get isLine(): boolean {
    return (this.control1 & Control1.Line) !== 0;
  }

  /** Of a line. `background` is the number of the word that C read last. */
  inputsOfDot(result: number, background: number, bits: number): BlitInput[] {
    const drawn = this.results[result] ^ this.reads[BlitterSource.C][background];
    const inputs: BlitInput[] = [{ source: BlitterSource.C, read: background, bits: bits & ~drawn }];
    return bits & drawn ? [...inputs, { register: Register.BLTCON0, bits: MINTERM }] : inputs;
  }

  /** Of an area. */
  inputsOfWord(index: number, bits: number): BlitInput[] {
    const inputs = this.beforeFilling(index, bits);
    if (!(this.control1 & FILL) || (bits & this.results[index]) === 0) return inputs;
    // What is filled reaches to the edge that began it.
    for (let word = index, below = 2 ** (32 - Math.clz32(bits)) - 1; ; word--, below = WORD) {
      const edges = this.unfilled(word) & below;
      if (edges !== 0) return [...inputs, ...this.beforeFilling(word, 1 << (31 - Math.clz32(edges)))];
      if (word % this.width === 0) return inputs;
    }
  }

  private beforeFilling(index: number, bits: number): BlitInput[] {
    const needed = minterm(this.control0 & MINTERM, this.shiftedWords(index)).needs(bits);
    if (needed.every((mask) => mask === 0)) return [{ register: Register.BLTCON0, bits: MINTERM }];
    return SOURCES.flatMap((source) => {
      const pair = needed[source] << this.distance(source);
      const [earlier, later] = this.isDescending ? [pair & WORD, pair >>> 16] : [pair >>> 16, pair & WORD];
      return [...this.inputsOf(source, index - 1, earlier), ...this.inputsOf(source, index, later)];
    });
  }

  private unfilled(index: number): number {
    return minterm(this.control0 & MINTERM, this.shiftedWords(index)).result;
  }

  private get isDescending(): boolean {
    return (this.control1 & Control1.Descending) !== 0;
  }

  /** How far a channel's word and the one before it are shifted right, as a pair. */
  private distance(source: BlitterSource): number {
    const count = source === BlitterSource.C ? 0 : [this.control0, this.control1][source] >> 12;
    return this.isDescending ? 16 - count : count;
  }

  private shiftedWords(index: number): number[] {
    return SOURCES.map((source) => {
      const [earlier, later] = [index - 1, index].map(
        (at) => this.wordOf(source, at) & this.maskOf(source, at),
      );
      const pair = this.isDescending ? (later << 16) | earlier : (earlier << 16) | later;
      return (pair >>> this.distance(source)) & WORD;
    });
  }

  private isRead(source: BlitterSource): boolean {
    return (this.control0 & (Control0.UseA >> source)) !== 0;
  }

  private wordOf(source: BlitterSource, index: number): number {
    return this.isRead(source) ? this.reads[source][index] : this.register(DATA_REGISTERS[source]);
  }

  private maskOf(source: BlitterSource, index: number): number {
    if (index < 0) return 0;
    if (source !== BlitterSource.A) return WORD;
    const first = index % this.width === 0 ? this.register(Register.BLTAFWM) : WORD;
    return first & ((index + 1) % this.width === 0 ? this.register(Register.BLTALWM) : WORD);
  }

  private inputsOf(source: BlitterSource, index: number, needed: number): BlitInput[] {
    const bits = needed & this.maskOf(source, index);
    if (bits === 0) return [];
    return [this.isRead(source) ? { source, read: index, bits } : { register: DATA_REGISTERS[source], bits }];
  }
}
