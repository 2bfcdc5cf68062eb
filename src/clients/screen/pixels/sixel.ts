// DEC's sixel graphics: bands of six rows, each gone over once for each of its colours.
import type { Dimensions } from '../../../base/geometry.ts';
import { moveTo, type Patch, type Protocol } from './protocol.ts';

const BAND_ROWS = 6;
/** xterm cuts off what is larger. */
const LONGEST_SIDE = 1000;
/** A pixel that no colour sets stays as it was, so the last band may be short. */
const START = '\x1bP0;1q';
const END = '\x1b\\';
const [NO_DOTS, REPEAT, COLOUR, BAND_AGAIN, NEXT_BAND, ZERO] = Buffer.from('?!#$-0');
const SHORTEST_REPEAT = 4;
/** For choosing a colour, or for one run. */
const MOST_BYTES = 8;

const percent = (level: number) => Math.round(((level & 15) * 100) / 15);
const definition = (colour: number, register: number) =>
  `#${register};2;${percent(colour >> 8)};${percent(colour >> 4)};${percent(colour)}`;

/**
 * A band's commonest colour goes first. A colour may run over the pixels of those that come after it, which makes for
 * far longer runs than its own pixels would.
 */
export class Sixel implements Protocol {
  readonly bandRows = BAND_ROWS;
  private out = Buffer.alloc(0);
  private length = 0;

  constructor(private readonly registers: number) {}

  largestPatch(cell: Dimensions): Dimensions {
    return { width: Math.floor(LONGEST_SIDE / cell.width), height: Math.floor(LONGEST_SIDE / cell.height) };
  }

  /** A patch with more colours than the terminal has registers goes as several images, one over the other. */
  encode(patch: Patch): string {
    let text = '';
    for (let first = 0; first < patch.palette.length; first += this.registers) {
      const colours = patch.palette.slice(first, first + this.registers);
      text += `${moveTo(patch.cells)}${START}"1;1;${patch.width};${patch.height}${colours.map(definition).join('')}`;
      text += this.bands(patch, first, colours.length) + END;
    }
    return text;
  }

  private bands(patch: Patch, firstColour: number, count: number): string {
    const band = new Band(patch, firstColour, count);
    let chosen = -1;
    this.length = 0;
    for (let top = 0; top < patch.height; top += BAND_ROWS) {
      const registers = band.read(top);
      this.reserve(1 + registers.length * (patch.lefts.length + 1) * MOST_BYTES);
      if (top > 0) this.out[this.length++] = NEXT_BAND;
      for (let column = 0; registers.length > 0; column = band.ends[chosen]) {
        const register = column > 0 ? band.takeNearest(registers, column) : band.takeFirst(registers, chosen);
        const goesOn = band.starts[register] >= column;
        if (!goesOn) this.out[this.length++] = BAND_AGAIN;
        if (register !== chosen) {
          this.out[this.length++] = COLOUR;
          this.putNumber(register);
        }
        this.putColour(band, register, goesOn ? column : 0, patch.lefts);
        chosen = register;
      }
    }
    return this.out.toString('latin1', 0, this.length);
  }

  /** Each run goes on for as long as one pattern has all the colour's dots, and none that is settled. */
  private putColour(
    { dots, settled, ends, columns }: Band,
    register: number,
    from: number,
    lefts: Int32Array,
  ): void {
    const row = register * columns;
    const end = ends[register];
    let start = from;
    let pattern = 0;
    let barred = 0;
    for (let x = from; x < end; x++) {
      const own = dots[row + x];
      const others = settled[x];
      if ((pattern | own) & (barred | others)) {
        this.putRun(pattern, lefts[x] - lefts[start]);
        start = x;
        pattern = barred = 0;
      }
      pattern |= own;
      barred |= others;
      settled[x] = others | own;
      dots[row + x] = 0;
    }
    this.putRun(pattern, lefts[end] - lefts[start]);
  }

  private putRun(pattern: number, pixels: number): void {
    const isRepeated = pixels >= SHORTEST_REPEAT;
    if (isRepeated) {
      this.out[this.length++] = REPEAT;
      this.putNumber(pixels);
    }
    for (let left = isRepeated ? 1 : pixels; left > 0; left--) this.out[this.length++] = NO_DOTS + pattern;
  }

  private putNumber(value: number): void {
    if (value >= 10) this.putNumber((value / 10) | 0);
    this.out[this.length++] = ZERO + (value % 10);
  }

  private reserve(bytes: number): void {
    if (this.length + bytes > this.out.length)
      this.out = Buffer.concat([this.out], 2 * (this.length + bytes));
  }
}

/** Six rows of a patch, sorted by colour. A bit stands for a row, and the lowest is the top one. */
class Band {
  readonly columns: number;
  /** For each register and column, the rows that have that colour. Whoever sends them clears them. */
  readonly dots: Uint8Array;
  /** For each column, the rows that already show their own colour. */
  readonly settled: Uint8Array;
  /** For each register, its first column and the one after its last. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  private readonly counts: Int32Array;

  constructor(
    private readonly patch: Patch,
    private readonly firstColour: number,
    registers: number,
  ) {
    this.columns = patch.lefts.length - 1;
    this.dots = new Uint8Array(registers * this.columns);
    this.settled = new Uint8Array(this.columns);
    this.starts = new Int32Array(registers);
    this.ends = new Int32Array(registers);
    this.counts = new Int32Array(registers);
  }

  /** Returns the registers that it uses, the commonest first. */
  read(top: number): number[] {
    const { dots, settled, starts, ends, counts, columns, firstColour } = this;
    const { samples, rowStarts, height } = this.patch;
    const used: number[] = [];
    const bottom = Math.min(top + BAND_ROWS, height);
    for (const list of [settled, ends, counts]) list.fill(0);
    starts.fill(columns);
    for (let y = top; y < bottom;) {
      const start = rowStarts[y];
      let rows = 0;
      while (y < bottom && rowStarts[y] === start) rows |= 1 << (y++ - top);
      for (let x = 0; x < columns; x++) {
        const register = samples[start + x] - firstColour;
        if (register < 0) settled[x] |= rows;
        if (register < 0 || register >= counts.length) continue;
        if (counts[register]++ === 0) used.push(register);
        dots[register * columns + x] |= rows;
        if (x < starts[register]) starts[register] = x;
        if (x >= ends[register]) ends[register] = x + 1;
      }
    }
    return used.sort((a, b) => counts[b] - counts[a]);
  }

  /** The nearest that starts from `column` on, which saves going back to the left; or else the commonest. */
  takeNearest(registers: number[], column: number): number {
    const { starts } = this;
    let nearest = 0;
    let least = Infinity;
    for (let index = 0; index < registers.length; index++) {
      const start = starts[registers[index]];
      if (start < column || start >= least) continue;
      nearest = index;
      least = start;
    }
    return registers.splice(nearest, 1)[0];
  }

  /** The commonest, or the colour that is chosen already if that is nearly as common. */
  takeFirst(registers: number[], chosen: number): number {
    const isCommon = this.counts[chosen] * 2 > this.counts[registers[0]];
    return registers.splice(isCommon ? registers.indexOf(chosen) : 0, 1)[0];
  }
}
