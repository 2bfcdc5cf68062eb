/**
 * The blitter's registers, followed write by write. A question hears of a write only when the blitter has gone on, so the
 * machine can no longer say how the blit began.
 */
import { signedWord } from '../base/numbers.ts';
import { Control0, Control1, FILL } from '../chipset/blitter-logic.ts';
import type { Machine } from '../machine/machine.ts';
import { CUSTOM_BASE, Register } from '../signals/registers.ts';

export interface BlitChannel {
  readonly name: 'A' | 'B' | 'C' | 'D';
  /** Its bit in BLTCON0. */
  readonly use: number;
  readonly pointer: Register;
  readonly modulo: Register;
}

export const blitChannels: readonly BlitChannel[] = [
  { name: 'A', use: Control0.UseA, pointer: Register.BLTAPTH, modulo: Register.BLTAMOD },
  { name: 'B', use: Control0.UseA >> 1, pointer: Register.BLTBPTH, modulo: Register.BLTBMOD },
  { name: 'C', use: Control0.UseA >> 2, pointer: Register.BLTCPTH, modulo: Register.BLTCMOD },
  { name: 'D', use: Control0.UseD, pointer: Register.BLTDPTH, modulo: Register.BLTDMOD },
];

export const BLITTER_REGISTERS = {
  start: CUSTOM_BASE + Register.BLTCON0,
  length: Register.BLTADAT + 2 - Register.BLTCON0,
};

export const isBlitterRegister = (address: number) =>
  address >= BLITTER_REGISTERS.start && address < BLITTER_REGISTERS.start + BLITTER_REGISTERS.length;

export interface BlitSize {
  readonly words: number;
  readonly rows: number;
}

/** A channel's top left word, and the bytes from there to the row below. */
export interface BlitArea {
  readonly address: number;
  readonly pitch: number;
}

const WORD_COUNT = Register.BLTADAT / 2 + 1;
const MOST_ROWS = 0x8000;

/** The registers as they were last written. */
export const blitterWords = (chips: Machine['chips']): Uint16Array =>
  new Uint16Array(WORD_COUNT).map((_, index) => chips.customRegister(2 * index));

export class BlitterRegisters {
  private readonly starters: readonly number[];
  private rows: number;
  private width = 0;

  constructor(
    private readonly chips: Machine['chips'],
    private readonly words = blitterWords(chips),
  ) {
    this.starters = chips.blitStarters;
    this.rows = chips.blitSize({ address: Register.BLTSIZH, value: 0 }).rows;
  }

  /** Says whether the write starts a blit. A byte goes to both halves of its register. */
  write(address: number, size: number, written: number): boolean {
    const register: Register = address & 0x1fe;
    const value = size === 1 ? written * 0x101 : written;
    const hasEcs = this.starters.length > 1;
    this.words[register / 2] = value;
    if (hasEcs && register === Register.BLTCON0L)
      this.words[Register.BLTCON0 / 2] = (this.word(Register.BLTCON0) & 0xff00) | (value & 0xff);
    if (hasEcs && register === Register.BLTSIZV) this.rows = value % MOST_ROWS || MOST_ROWS;
    if (!this.starters.includes(CUSTOM_BASE + register)) return false;
    const { words, rows } = this.chips.blitSize({ address: register, value });
    this.width = words;
    if (register === Register.BLTSIZE) this.rows = rows;
    return true;
  }

  word(register: Register): number {
    return this.words[register / 2];
  }

  /** One that later writes leave as it is. */
  snapshot(): (register: Register) => number {
    const words = this.words.slice();
    return (register) => words[register / 2];
  }

  /** Of the blit that was started last. */
  get size(): BlitSize {
    return { words: this.width, rows: this.rows };
  }

  get mode(): 'area' | 'fill' | 'line' {
    const control = this.word(Register.BLTCON1);
    return control & Control1.Line ? 'line' : control & FILL ? 'fill' : 'area';
  }

  get isDescending(): boolean {
    return (this.word(Register.BLTCON1) & Control1.Descending) !== 0;
  }

  uses({ use }: BlitChannel): boolean {
    return (this.word(Register.BLTCON0) & use) !== 0;
  }

  pointer({ pointer }: BlitChannel): number {
    return this.word(pointer) * 0x10000 + this.word(pointer + 2);
  }

  setPointer({ pointer }: BlitChannel, address: number): void {
    this.words.set([address >> 16, address], pointer / 2);
  }

  area(channel: BlitChannel, { words, rows } = this.size): BlitArea {
    const first = this.pointer(channel);
    const pitch = 2 * words + signedWord(this.word(channel.modulo) & ~1);
    const topLeft = this.isDescending ? first - (rows - 1) * pitch - 2 * (words - 1) : first;
    return { address: this.chips.inChipRam(topLeft), pitch };
  }
}
