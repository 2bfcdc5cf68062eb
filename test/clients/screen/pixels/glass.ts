/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import type { Dimensions, Point } from '../../../../src/base/geometry.ts';

export const BLANK = -1;

const SEQUENCE =
  /\x1b\[(\d+);(\d+)H|\x1bP0;1q([^\x1b]*)\x1b\\|\x1b_G([^\x1b]*)\x1b\\|\x1b\]1337;File=([^\x07]*)\x07/g;
const SIXEL_TOKEN = /#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])/gy;

const settingsOf = (text: string, separator: string): Record<string, string> =>
  Object.fromEntries(text.split(separator).map((pair) => pair.split('=')));

/** What a terminal with all three protocols would show of the images in some output, as $RGB. It knows nothing of text. */
export class Glass {
  /** How many pixels the images have had. */
  area = 0;
  /** kitty's, by their ids. */
  readonly images = new Map<string, { at: Point; z: number; png: PNG }>();
  private readonly painted: Int16Array;
  private cursor: Point = { x: 0, y: 0 };
  private unfinished?: { keys: Record<string, string>; data: string };

  constructor(
    readonly size: Dimensions,
    private readonly cell: Dimensions,
    private readonly registers = 256,
  ) {
    this.painted = new Int16Array(size.width * size.height).fill(BLANK);
  }

  get pixels(): Int16Array {
    const pixels = this.painted.slice();
    for (const { at, png } of [...this.images.values()].sort((a, b) => a.z - b.z))
      this.putPng(pixels, at, png);
    return pixels;
  }

  write(output: string): void {
    for (const [, row, column, sixel, kitty, iterm] of output.matchAll(SEQUENCE)) {
      if (row) this.cursor = { x: (+column - 1) * this.cell.width, y: (+row - 1) * this.cell.height };
      else if (sixel) this.sixel(sixel);
      else if (kitty) this.kitty(kitty);
      else this.iterm(iterm);
    }
  }

  private sixel(body: string): void {
    const [raster, width, height] = /^"1;1;(\d+);(\d+)/.exec(body) ?? assert.fail('no raster attributes');
    const colours = new Map<number, number>();
    const level = (percent: string) => Math.round((+percent * 15) / 100);
    let register = 0;
    let x = 0;
    let top = 0;
    let read = raster.length;
    this.area += +width * +height;
    for (const [token, chosen, red, green, blue, count = '1', dots, move] of body
      .slice(read)
      .matchAll(SIXEL_TOKEN)) {
      read += token.length;
      if (chosen) register = +chosen;
      if (red) colours.set(register, (level(red) << 8) | (level(green) << 4) | level(blue));
      if (move) x = 0;
      if (move === '-') top += 6;
      for (let left = dots ? +count : 0; left > 0; left--, x++) {
        for (let row = 0; row < 6; row++) {
          if (!((dots.charCodeAt(0) - 63) & (1 << row))) continue;
          if (x >= +width || top + row >= +height) assert.fail('a dot outside the image');
          this.painted[(this.cursor.y + top + row) * this.size.width + this.cursor.x + x] =
            colours.get(register) ?? assert.fail('an undefined colour');
        }
      }
    }
    assert.equal(read, body.length);
    assert.ok(Math.max(...colours.keys()) < this.registers);
  }

  private kitty(command: string): void {
    const [control, data = ''] = command.split(';');
    const keys = settingsOf(control, ',');
    assert.ok(data.length <= 4096);
    if (keys.a === 'q') return;
    if (keys.a === 'd') return keys.d === 'A' ? this.images.clear() : assert.ok(this.images.delete(keys.i));
    const whole = (this.unfinished ??= { keys, data: '' });
    whole.data += data;
    if (keys.m === '1') return;
    this.unfinished = undefined;
    const png = this.decode(whole.data, whole.keys.c, whole.keys.r);
    this.images.set(whole.keys.i, { at: this.cursor, z: +whole.keys.z, png });
  }

  private iterm(command: string): void {
    const [control, data] = command.split(':');
    const { size, width, height } = settingsOf(control, ';');
    assert.equal(Buffer.byteLength(data, 'base64'), +size);
    this.putPng(this.painted, this.cursor, this.decode(data, width, height));
  }

  private decode(data: string, columns: string, rows: string): PNG {
    const png = PNG.sync.read(Buffer.from(data, 'base64'));
    assert.deepEqual([png.width, png.height], [+columns * this.cell.width, +rows * this.cell.height]);
    this.area += png.width * png.height;
    return png;
  }

  private putPng(pixels: Int16Array, at: Point, { width, height, data }: PNG): void {
    for (let index = 0; index < width * height; index++) {
      const rgb = data.readUIntBE(4 * index, 3);
      const colour = ((rgb >> 12) & 0xf00) | ((rgb >> 8) & 0xf0) | ((rgb >> 4) & 0xf);
      const isExact = (rgb & 0x0f0f0f) === ((rgb >> 4) & 0x0f0f0f);
      pixels[(at.y + Math.floor(index / width)) * this.size.width + at.x + (index % width)] = isExact
        ? colour
        : BLANK;
    }
  }
}
