import { describe, expect, it } from 'vitest';
import { scratch, STRIPES } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

async function stripes(commands: string): Promise<FakeTerminal> {
  const file = scratch({ 'stripes.s': STRIPES })('stripes.s');
  const screen = new FakeTerminal(120, 40, `speed warp; frame 5; ${commands}`, { file });
  await screen.shows('Paused');
  return screen;
}

describe('the bitmap viewer', () => {
  it('shows memory in place of the display, and moves with keys', async () => {
    const screen = await stripes('bitmap plane1 80x46 modulo=30');
    await screen.shows('$020000 80x46 planes=1 modulo=30');
    await eventually(() => expect([3, 4].map((x) => screen.halves(x, 2)?.[0])).toEqual([0, 0xffffff]));
    screen.click(20, 3);
    await screen.shows('Pixel 20,3 is 1, from bit 11 of the word at $02007a');
    screen.type('\x1b[B\x1b[C]},>m');
    await screen.shows('$02002a 96x62 planes=2 layout=interleaved modulo=28');
    screen.type('x');
    await screen.shows('320x200 at 25%');
  });

  it('keeps a line of one pixel bright when it shrinks one plane', async () => {
    const screen = await stripes(`poke.l $40000 ${'-1,'.repeat(9)}-1; bitmap $40000 640x100`);
    const levels = () => screen.lines.map((_, y) => (screen.halves(20, y)?.[0] ?? 0) & 0xff);
    await eventually(() => expect(Math.max(...levels())).toBe(128));
  });
});

describe('the live planes', () => {
  it('show a change that no frame holds yet', async () => {
    const screen = await stripes('poke.w plane1 $f000; poke.w plane1+40 $f000');
    const corner = () => screen.halves(0, 0)?.[0];
    await eventually(() => expect(corner()).toBe(0x001122));
    screen.type('l');
    await screen.shows('live planes 320x200');
    await eventually(() => expect(corner()).toBe(0x800911));
  });
});

describe('the Clocks pane', () => {
  it('has every figure and timeline of three clocks at 120x40, between Registers and Contour', async () => {
    const commands = 'speed warp; frame 200; clocks reset; key hold right; frame 150';
    const screen = new FakeTerminal(120, 40, commands, { sample: 'city' });
    await screen.shows('Paused');
    await screen.shows(/count +last +min +med +max +\/s +next/);
    await screen.shows(/simulation ·{27}/);
    await screen.shows(/scroll +[▌▐·]{27}/);
    await screen.shows(/3\d( 86\.\d){4} 11\.6 +[\d.]+/);
    for (const text of ['Registers', 'now╯', 'B.TB', 'Contour']) await screen.shows(text);
  });
});
