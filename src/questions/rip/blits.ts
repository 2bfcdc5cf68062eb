/** Takes note of each blit that draws something from memory, and of what it draws. */
import { crc32 } from 'node:zlib';
import { signedWord } from '../../base/numbers.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Access } from '../../machine/probes.ts';
import { CUSTOM_BASE, Register } from '../../signals/registers.ts';
import { Source, Stamp, type Operands } from './stamp.ts';

export interface Blit {
  readonly frame: number;
  readonly stamp: Stamp;
  /** Of the top left word, and the bytes from there to the row below. */
  readonly from: number;
  readonly fromPitch: number;
  readonly to: number;
  readonly toPitch: number;
}

export const BLITTER_REGISTERS = {
  start: CUSTOM_BASE + Register.BLTCON0,
  length: Register.BLTADAT + 2 - Register.BLTCON0,
};
export const MOST_BLITS = 1_000_000;
const MOST_STAMP_WORDS = 50_000_000;

/** A, B, C and D. */
const CHANNELS = [
  { use: 0x800, pointer: Register.BLTAPTH, modulo: Register.BLTAMOD },
  { use: 0x400, pointer: Register.BLTBPTH, modulo: Register.BLTBMOD },
  { use: 0x200, pointer: Register.BLTCPTH, modulo: Register.BLTCMOD },
  { use: 0x100, pointer: Register.BLTDPTH, modulo: Register.BLTDMOD },
];
const DATA = [Register.BLTADAT, Register.BLTBDAT, Register.BLTCDAT];
const Bltcon1 = { LINE: 1, DESC: 2, FILL: 0x18 };

interface Area {
  readonly address: number;
  readonly pitch: number;
}

export class BlitRecorder {
  readonly blits: Blit[] = [];
  /** Where any blit has begun to write. */
  readonly destinations = new Set<number>();
  isFull = false;
  /** As they were when the last blit began. The blitter itself has gone on by the time that a write is heard of. */
  private readonly registers = new Uint16Array(0x40);
  private readonly stamps = new Map<string, Stamp>();
  private words = 0;

  constructor(private readonly machine: Machine) {
    this.registers = this.registers.map((_, index) => machine.chips.customRegister(2 * index));
    machine.chips.pointers.blitter.forEach((value, index) => this.setPointer(CHANNELS[index].pointer, value));
  }

  hear(access: Access): void {
    const register = access.address & 0x1fe;
    const value = access.size === 1 ? access.value * 0x101 : access.value;
    const { chips } = this.machine;
    if (register === Register.BLTCON0L)
      this.registers[Register.BLTCON0 / 2] = (this.word(Register.BLTCON0) & 0xff00) | (value & 0xff);
    this.registers[register / 2] = value;
    if (chips.blitStarters.includes(CUSTOM_BASE + register))
      this.start(chips.blitSize({ address: register, value }));
  }

  private word(register: Register): number {
    return this.registers[register / 2];
  }

  private setPointer(register: Register, value: number): void {
    this.registers.set([value >> 16, value], register / 2);
  }

  /** Each channel that is in use, and moves its pointer on as the blit will. */
  private areas(words: number, rows: number): (Area | undefined)[] {
    const isDescending = this.word(Register.BLTCON1) & Bltcon1.DESC;
    return CHANNELS.map(({ use, pointer, modulo }) => {
      if (!(this.word(Register.BLTCON0) & use)) return undefined;
      const first = this.word(pointer) * 0x10000 + this.word(pointer + 2);
      const pitch = 2 * words + signedWord(this.word(modulo) & ~1);
      this.setPointer(pointer, first + (isDescending ? -rows : rows) * pitch);
      const topLeft = isDescending ? first - (rows - 1) * pitch - 2 * (words - 1) : first;
      return { address: this.machine.chips.inChipRam(topLeft), pitch };
    });
  }

  private read({ address, pitch }: Area, words: number, rows: number): Uint8Array {
    const { machine } = this;
    if (pitch === 2 * words) return machine.peekBytes(address, pitch * rows);
    const bytes = new Uint8Array(2 * words * rows);
    for (let row = 0; row < rows; row++)
      bytes.set(
        machine.peekBytes(machine.chips.inChipRam(address + row * pitch), 2 * words),
        2 * words * row,
      );
    return bytes;
  }

  private start({ words, rows }: { words: number; rows: number }): void {
    const [control0, control1] = [this.word(Register.BLTCON0), this.word(Register.BLTCON1)];
    if (control1 & Bltcon1.LINE) return;
    const areas = this.areas(words, rows);
    const to = areas.pop();
    if (!to) return;
    this.destinations.add(to.address);
    const inPlace = areas.findIndex((area) => area?.address === to.address);
    // With three sources, the background may come from a clean copy of the screen.
    const background = inPlace < 0 && areas.every(Boolean) ? Source.C : inPlace;
    const sources = areas.map((area, index) => (index === background ? undefined : area));
    if (control1 & Bltcon1.FILL || rows < 2 || !sources.some(Boolean)) return;
    this.isFull ||= this.blits.length >= MOST_BLITS || this.words >= MOST_STAMP_WORDS;
    if (this.isFull) return;
    const stamp = this.stamp({
      words,
      rows,
      minterms: control0 & 0xff,
      shifts: [control0 >> 12, control1 >> 12, 0],
      isDescending: (control1 & Bltcon1.DESC) !== 0,
      masks: [this.word(Register.BLTAFWM), this.word(Register.BLTALWM)],
      background,
      inputs: sources.map((area, index) =>
        area ? this.read(area, words, rows) : index === background ? 0 : this.word(DATA[index]),
      ),
    });
    const from = sources[stamp.image];
    if (!from) return;
    const { frame } = this.machine;
    this.blits.push({
      frame,
      stamp,
      from: from.address,
      fromPitch: from.pitch,
      to: to.address,
      toPitch: to.pitch,
    });
  }

  /** The same blit is worked out once. */
  private stamp(operands: Operands): Stamp {
    const inputs = operands.inputs.map((input) => (typeof input === 'number' ? input : `#${crc32(input)}`));
    const key = Object.values({ ...operands, inputs }).join();
    const known = this.stamps.get(key);
    if (known) return known;
    const stamp = new Stamp(operands);
    this.stamps.set(key, stamp);
    this.words += operands.words * operands.rows;
    return stamp;
  }
}
