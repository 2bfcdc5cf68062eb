/** Takes note of each sprite that DMA shows. */
import type { Machine } from '../../machine/machine.ts';
import { Channel, Register } from '../../signals/registers.ts';
import { readPlanes } from '../../target/pictures/bitmap.ts';
import { coloursNow } from './displays.ts';
import { CLEAR, countPalette, type Figure, type Figures } from './figure.ts';

const ROW_BYTES = 4;
const CONTROL_BYTES = 4;
const FIRST_COLOUR = 16;
const ATT = 0x80;
const DMAEN = 0x200;

export class SpriteRecorder {
  /** By channel, which showing of a sprite has been taken last. */
  private readonly taken: number[] = [];
  private readonly known = new Map<string, Figure | undefined>();

  constructor(
    private readonly machine: Machine,
    private readonly figures: Figures,
  ) {}

  /** At the start of a line, before the sprites' slots. Each is taken at its middle, for the colours there. */
  sample(line: number): void {
    const { chips, frame } = this.machine;
    const channels = chips.spriteChannels;
    const control = chips.customRegister(Register.DMACONR);
    if (!(control & DMAEN && control & Channel.Sprites)) return;
    for (const [sprite, { showing, firstLine, endLine }] of channels.entries()) {
      if (!showing || 2 * line < firstLine + endLine - 1 || endLine <= line) continue;
      const showingNow = frame * 0x400 + firstLine;
      if (this.taken[sprite] === showingNow) continue;
      const pair = this.isAttachedPair(sprite) ? [sprite, sprite + 1] : [sprite];
      for (const each of pair) this.taken[each] = showingNow;
      const starts = pair.map((each) => channels[each].pointer - ROW_BYTES * (line - firstLine));
      this.take(sprite, starts, endLine - firstLine);
    }
  }

  private register(first: Register, sprite: number): number {
    return this.machine.chips.customRegister(first + 8 * sprite);
  }

  private isAttachedPair(sprite: number): boolean {
    const isSame = (first: Register) =>
      ((this.register(first, sprite) ^ this.register(first, sprite + 1)) &
        ~(first === Register.SPR0CTL ? ATT : 0)) ===
      0;
    return (
      sprite % 2 === 0 &&
      (this.register(Register.SPR0CTL, sprite + 1) & ATT) !== 0 &&
      isSame(Register.SPR0POS) &&
      isSame(Register.SPR0CTL)
    );
  }

  /** `starts` are those of the data of one sprite, or of two that are attached. */
  private take(sprite: number, starts: readonly number[], height: number): void {
    const { machine, known } = this;
    const data = starts.map((start) =>
      Buffer.from(machine.peekBytes(start, ROW_BYTES * height)).toString('latin1'),
    );
    const first = starts.length > 1 ? FIRST_COLOUR : FIRST_COLOUR + 4 * (sprite >> 1);
    const key = `${first} ${data.join()}`;
    if (!known.has(key) && !this.figures.isFull) {
      const [address, other = address] = starts;
      const shape = { width: 16, height };
      const values = readPlanes(machine, {
        ...shape,
        address,
        planes: 2 * starts.length,
        layout: 'sprite',
        stride: other - address,
      });
      const pixels = values.map((value) => (value === 0 ? CLEAR : first + value));
      const found = { ...shape, pixels, address: address - CONTROL_BYTES, frame: machine.frame };
      known.set(key, this.figures.add({ ...found, kind: 'sprite' }));
    }
    const figure = known.get(key);
    if (figure) countPalette(figure, coloursNow(machine));
  }
}
