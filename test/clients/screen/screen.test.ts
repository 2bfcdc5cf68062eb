import fs from 'node:fs';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { hex, hexDigits } from '../../../src/base/numbers.ts';
import { markColours } from '../../../src/clients/screen/panes/contour.ts';
import { toRgb24 } from '../../../src/formats/pictures/blocks.ts';
import { Mark } from '../../../src/target/pictures/contour.ts';
import { enterEmptyFolder } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';
import { painted, paused, STARTED, wrongCells } from './paused.ts';

/** A cell on the face of the sample's zoom-in button, at quarter scale. */
const BUTTON = [56, 11] as const;

function isGreen(rgb = 0): boolean {
  return ((rgb >> 8) & 255) > Math.max(rgb >> 16, rgb & 255);
}

describe('the picture', () => {
  it('takes the top left 80x25 cells of 120x40, beside every pane', async () => {
    const screen = await paused();
    await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    for (const title of ['Registers', 'Clocks', 'Contour'])
      expect((await screen.shows(title)).x).toBeGreaterThan(80);
    for (const title of ['Disassembly', 'Console', 'q quit'])
      expect((await screen.shows(title)).y).toBeGreaterThan(24);
  });

  it('comes back whole after the help and a grown console, and follows a resize', async () => {
    const screen = await paused();
    for (const [keys, text] of [
      ['?', 'step over a subroutine'],
      [':mem 0 400\r', '$000100'],
    ]) {
      screen.type(keys);
      await screen.shows(text);
      expect(wrongCells(screen, 4)).not.toEqual([]);
      screen.type('\x1b');
      await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    }
    screen.resize(200, 61);
    await eventually(() => expect(wrongCells(screen, 2)).toEqual([]));
  });

  it('leaves every cell as a redraw would, after any resizes, popups and steps', async () => {
    const screen = await paused();
    const cells = () =>
      screen.lines.map((_, y) =>
        Array.from({ length: screen.terminal.cols }, (_, x) => {
          const cell = screen.cell(x, y);
          return screen.halves(x, y) ?? [cell.getChars().trim(), cell.getFgColor(), cell.getBgColor()];
        }).join(),
      );
    const key = fc.constantFrom(
      ...'\tz_+-?sc',
      '\t\t\t',
      '\x1b[C',
      '\x1b[B',
      ':mem 0 200\r',
      '\x1b\x1b[<35;1;1M',
    );
    const size = fc.tuple(fc.integer({ min: 50, max: 210 }), fc.integer({ min: 12, max: 62 }));
    const turn = fc.tuple(size, fc.array(key, { minLength: 4 }));
    for (const [[columns, rows], keys] of fc.sample(turn, { seed: 2, numRuns: 8 })) {
      screen.resize(columns, rows);
      for (const typed of keys) await screen.press(typed);
      const before = cells();
      await screen.press('\x0c');
      expect(before).toEqual(cells());
    }
  });

  it('is exact when it fills 320x100 cells', async () => {
    const screen = await paused(320, 100);
    await screen.press('z');
    await eventually(() => expect(wrongCells(screen, 1)).toEqual([]));
    screen.click(7, 3);
    expect(await screen.shows('Pixel 7,7')).toMatchObject({ y: 99 });
    expect(wrongCells(screen, 1).filter((pixel) => !/,19[89]$/.test(pixel))).toEqual([]);
  });

  it('tells of a pixel that is clicked while paused, also when zoomed and panned', async () => {
    const screen = await paused();
    const colourAt = (x: number, y: number) => hex(screen.target.picture('window').colours[y * 320 + x], 3);
    screen.click(...BUTTON);
    await screen.shows(`Pixel 226,92 is ${colourAt(226, 92)}`);
    screen.type('++');
    await screen.shows('at 100%');
    await screen.press('\x1b[C');
    await eventually(() =>
      expect(screen.halves(0, 0)?.[0]).toBe(toRgb24(screen.target.picture('window').colours[75 * 320 + 140])),
    );
    await eventually(() => expect(screen.controller.running).toBe(false));
    screen.click(0, 0);
    await screen.shows(`Pixel 140,76 is ${colourAt(140, 76)}`);
  });
});

describe('a session with the realm sample', () => {
  it('goes by keys from a pixel to its routine, what that read, and the moment', async () => {
    const screen = await paused(120, 40, `${STARTED}; click 240,70`);
    screen.click(...BUTTON);
    await screen.shows('<colorize_button>: b');
    screen.type('r');
    await screen.shows('<color_replacement_table');
    screen.type('1');
    await screen.shows('<contour_bitmap> 320x200');
    screen.type('j');
    await screen.shows('> who go');
    await eventually(() => expect(screen.target.history.inPast).toBe(true));
    expect(screen.target.names.symbol(screen.target.pc)).toMatch(/^colorize_button/);
  });

  it('clicks a button, stops in the fill, steps, dumps and goes on', async () => {
    enterEmptyFolder();
    const screen = await paused();
    const { target } = screen;
    expect(isGreen(screen.halves(...BUTTON)?.[0])).toBe(false);

    screen.type(' :break fill\r\x1b');
    await screen.shows('breakpoint 1 at');
    await screen.shows('Running');
    screen.click(...BUTTON);
    await screen.shows(/Stopped +breakpoint 1 at \$\w+ <colorize_button>/);
    await screen.shows(`●► ${hex(target.pc)}`);
    await screen.shows('colorize_button:');

    screen.type('s');
    await screen.shows(/Paused +at \$\w+ <colorize_button\+4>/);
    const highlighted = async (name: 'a7' | 'd7') => {
      const { x, y } = await screen.shows(
        `${name.toUpperCase()} ${hexDigits(target.machine.register(name), 8)}`,
      );
      return !screen.cell(x + 3, y).isFgDefault();
    };
    expect([await highlighted('a7'), await highlighted('d7')]).toEqual([true, false]);

    screen.type('d');
    await screen.shows('wrote halfbrite-001.png');
    expect(PNG.sync.read(fs.readFileSync('halfbrite-001.png'))).toMatchObject({ width: 320, height: 200 });

    screen.type(' ');
    await eventually(() => expect(isGreen(screen.halves(...BUTTON)?.[0])).toBe(true));
    screen.type('q');
    expect(await screen.ended).toBeUndefined();
  });

  it('marks in the contour pane the place that the fill read last', async () => {
    const screen = new FakeTerminal(120, 40, `${STARTED}; break fill; click 226,92`);
    await screen.shows('Stopped');
    /** How far the mark is to the left of the start point's. */
    const gap = () => {
      const columnOf = (colour: number) =>
        screen.lines.flatMap((_, y) =>
          Array.from({ length: 40 }, (_, x) => 80 + x).filter((x) =>
            screen.halves(x, y)?.includes(toRgb24(colour)),
          ),
        )[0];
      return columnOf(markColours[Mark.Start]) - columnOf(markColours[Mark.Tested]);
    };
    await screen.shows('start 241,53');
    screen.type(':until colorize_button.walk_left\r\x1b[27u' + 's'.repeat(6));
    await screen.shows('read 240,53');
    expect(gap()).toBe(1);
    screen.type('s'.repeat(7 * 3));
    await screen.shows('read 237,53');
    expect(gap()).toBe(4);
    screen.type(':frame 50\r');
    await screen.shows(/Contour .* 320x200/);
    await screen.shows(/[⠁-⣿]{5}/);
  });

  it('zooms the contour pane to a gap that a check has found', async () => {
    const screen = await paused();
    screen.type(':poke.b contour_bitmap+70*40+27 0; contour check\r\x1b');
    await screen.shows('gap 220,70');
  });

  it('lays the contour over the display, with its one-pixel lines at full strength', async () => {
    const screen = await painted();
    const leftSideOfButton = () => screen.halves(220 / 4, 72 / 8);
    const before = leftSideOfButton();
    screen.type('c');
    const outline = toRgb24(markColours[Mark.Outline]);
    await eventually(() => expect(leftSideOfButton()).toEqual([outline, outline]));
    screen.type('c');
    await eventually(() => expect(leftSideOfButton()).toEqual(before));
  });

  it('sets and clears a breakpoint on the selected line', async () => {
    const screen = await paused(120, 40, `${STARTED}; set pc=colorize_button`);
    const second = screen.target.pc + 4;
    screen.type('\x1b[Bb');
    await screen.shows(`●  ${hex(second)}`);
    expect(screen.target.breakpoints.all.map(({ address }) => address)).toEqual([second]);
    screen.type('\x1b[20~');
    await screen.shows('deleted breakpoint 1');
    expect(screen.text).not.toContain('●');
  });

  it('reaches every pane of 80x24 with Tab, with the PC and the console in sight', async () => {
    const screen = await paused(80, 24);
    for (const title of ['Registers', 'Clocks', 'Contour']) {
      screen.type('\t');
      await screen.shows(title);
      await screen.shows(`► ${hex(screen.target.pc)}`);
      await screen.shows('Console');
    }
  });

  it('survives any keys at any size', async () => {
    const screen = await paused();
    const keys = fc.constantFrom(
      ...'\tz+-?sb_xg',
      '\t\t\t',
      ':regs\r\x1b[27u',
      '\x1b[A',
      '\x1b[6~',
      '\x1b[<0;2;2M',
      '\x1b[<64;1;9M',
    );
    const size = fc.tuple(fc.integer({ min: 2, max: 90 }), fc.integer({ min: 1, max: 26 }));
    for (const [[columns, rows], typed] of fc.sample(fc.tuple(size, fc.array(keys)), {
      seed: 1,
      numRuns: 80,
    })) {
      const before = screen.received;
      screen.resize(columns, rows);
      screen.type(`${typed.join('')}y`);
      await eventually(() => expect(screen.received).toBeGreaterThan(before));
    }
    screen.resize(120, 40);
    await screen.press('');
    // A `why` that is still at work would scroll the answer away.
    await eventually(() => expect(screen.controller.running).toBe(false));
    screen.type('\x1b[27u:\x15print 6*7\r');
    await screen.shows(/\$0*2a/);
  });
});
