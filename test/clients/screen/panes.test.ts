import { describe, expect, it, vi } from 'vitest';
import { bindings } from '../../../src/clients/screen/controls/keys.ts';
import { scratch } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

const PROGRAM = `
start:  move.l #list,$dff080
        lea    table,a0
        bsr    outer
idle:   bra.s  idle
outer:  move.w #$1234,-(sp)
        bsr    inner
        addq.l #2,sp
        rts
inner:  move.b #$5a,3(a0)
        addq.l #1,a0
        rts
table:  dc.b   "Hello, memory..."
        ds.b   2000
        section chips,data_c
list:   dc.w   $180,$f00,$6407,$fffe,$180,$00f,$ffff,$fffe
`;

async function inInner(commands = '', columns = 200, rows = 50): Promise<FakeTerminal> {
  const file = scratch({ 'guest.s': PROGRAM })('guest.s');
  const screen = new FakeTerminal(columns, rows, `until inner; ${commands}`, { file });
  await screen.shows('Paused');
  return screen;
}

describe('the memory pane', () => {
  it('follows an expression, marks what a step changed, and scrolls', async () => {
    const screen = await inInner();
    await screen.shows('4865 6c6c');
    screen.type('s');
    const { x, y } = await screen.shows('6c5a');
    expect([x, x + 2].map((column) => screen.cell(column, y).isFgDefault())).toEqual([true, false]);
    screen.type('ma0 + 1000\r\x1b');
    await screen.shows(/Memory .* a0 \+ 1000/);
    expect(screen.text).not.toContain('6c5a');
    screen.type(':follow a0 / d7; pane memory\r');
    await screen.shows(/Memory .*zero/);
    screen.type('follow table\r\x1b[27u\x1b[6~\x1b[6~');
    await eventually(() => expect(screen.text).toMatch(/Memory .* table\+\d+/));
  });

  it('overwrites bytes with digits that are otherwise keys', async () => {
    const screen = await inInner();
    await screen.clickOn('6c6c');
    screen.type('\rbd41\rs');
    await screen.shows('4865 bd5a');
    expect(screen.target.breakpoints.all).toEqual([]);
  });
});

describe('the lists', () => {
  it('show the calls, and the stack in step with its return addresses', async () => {
    const screen = await inInner();
    for (const row of [
      '#0 inner',
      '#1 outer+4',
      '#2 start+16',
      /a7\+0 +\w{8} outer\+8/,
      /a7\+4 +1234 /,
      /a7\+6 +\w{8} idle/,
    ])
      await screen.shows(row);
  });

  it('switch and delete breakpoints, by mouse and by key', async () => {
    const screen = await inInner('break idle if d0 == 1; watch table');
    await screen.clickOn('● 1 idle if d0 == 1');
    await screen.shows('○ 1 idle');
    await screen.shows('● 2 watch table');
    screen.type(':pane breakpoints\r\x1b[27u\x1b[B\x1b[B\x1b[3~');
    await screen.shows('deleted watchpoint 2');
    await screen.clickOn('× ○ 1');
    await screen.shows('None yet: b');
  });

  it('show the copper list, and break on a line of it', async () => {
    const screen = await inInner();
    await screen.clickOn('move $000f,COLOR00');
    screen.type('\r');
    await screen.shows(/breakpoint 1 at copper \$\w+ <list\+8>/);
    await screen.shows(/● \$\w+ move \$000f/);
  });
});

describe('the arrangement', () => {
  it('is worked by mouse alone: tabs, maximising, folding and the line of keys', async () => {
    const screen = await inInner('', 120, 40);
    await screen.clickOn('Memory ');
    await screen.shows('4865 6c6c');
    await screen.clickOn('□');
    await eventually(() => expect(screen.text).not.toContain('Registers'));
    await screen.clickOn('_ □');
    await screen.shows('Registers');
    await screen.clickOn('+Memory');
    await screen.clickOn('s step');
    await screen.shows('4865 6c5a');
  });

  it('has sizes that keys and the mouse change, and the next screen has too', async () => {
    const placeOf = (screen: FakeTerminal, wanted: { x: number; y: number }, text: string) =>
      eventually(async () => expect(await screen.shows(text)).toEqual(wanted));
    const first = await inInner('', 120, 40);
    first.type('\x1b[1;2A\x1b[1;2A');
    await placeOf(first, { x: 2, y: 23 }, 'Disassembly');
    first.type('\x1b[<0;81;5M\x1b[<32;71;5M\x1b[<0;71;5m');
    await placeOf(first, { x: 74, y: 0 }, 'Registers');
    const second = await inInner('', 120, 40);
    await placeOf(second, { x: 74, y: 0 }, 'Registers');
    await placeOf(second, { x: 2, y: 23 }, 'Disassembly');
    second.type(':resize reset\r');
    await placeOf(second, { x: 84, y: 0 }, 'Registers');
  });

  it('keeps the registers off the edge', async () => {
    const screen = await inInner('', 120, 40);
    for (const line of screen.lines.slice(1, 10)) expect(line.trimEnd().length).toBeLessThan(120);
  });

  it('lists every key in full at 80x24', async () => {
    const screen = await inInner('', 80, 24);
    screen.type('?');
    await screen.shows('? more');
    const firstPage = screen.text;
    screen.type('?');
    await screen.shows('suspend');
    for (const { help } of bindings) expect(firstPage + screen.text).toContain(help);
    screen.type('?');
    await eventually(() => expect(screen.text).not.toContain('suspend'));
  });

  it('has no colour in its text under NO_COLOR, and no cyan on a light background', async () => {
    const screen = await inInner();
    const { x, y } = await screen.shows('D0 ');
    screen.type('\x1b]11;rgb:ffff/ffff/dddd\x1b\\');
    await eventually(() => expect(screen.cell(x, y).getFgColor()).toBe(4));
    vi.stubEnv('NO_COLOR', '1');
    await screen.press('\t\t\t\t\t\tzs\x0c');
    expect(screen.latest.split('\x1b[2J').at(-1)).not.toMatch(/\[(\d+;)*[349]\d(;\d+)*m/);
  });
});

it('a program with no contour has the stack in its place, until it gets one', async () => {
  const screen = new FakeTerminal(120, 40, 'step', { sample: 'city' });
  await screen.shows('Contour Stack Breaks Memory Copper');
  await screen.shows('a7+0');
  screen.type(':contour use 0 320x200\r');
  await screen.shows(/Contour .* 320x200/);
});

it('the end of a source file leaves no room empty that the lines above could fill', async () => {
  const file = scratch({ 'short.s': 'first: nop\n nop\n nop\n nop\nlast: bra.s last' })('short.s');
  const screen = new FakeTerminal(120, 40, 'until last; pane source', { file });
  await screen.shows(/► 5 +last/);
  expect(screen.text).toMatch(/1 +first/);
});
