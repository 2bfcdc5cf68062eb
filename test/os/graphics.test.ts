import { expect, test } from 'vitest';
import { program, returned } from './programs.ts';

const OPEN_TOPAZ = ` library graphics
        string  wanted,"topaz.font"
        lea     wanted,a0
        call    OpenFont
        bra.s   opened
wanted: dc.l    0,$00080000
opened:`;

/** Runs `drawing` with a1 at a RastPort on two planes of 32x10, whose bytes all begin as `filler`. */
function draw(drawing, filler = 0) {
  const subject = program(` library graphics
        lea     bitmap,a0
        moveq   #2,d0
        moveq   #30,d1
        moveq   #10,d2
        call    InitBitMap
        move.l  #planes,bitmap+8
        move.l  #planes+40,bitmap+12
        lea     port,a1
        call    InitRastPort
        move.l  #bitmap,port+4
${drawing}
done:   rts
bitmap: dcb.b   40,$ff
port:   dcb.b   100,$ff
before: dcb.b   8,${filler}
planes: dcb.b   80,${filler}
after:  dcb.b   8,${filler}`);
  const outcome = subject.run('until done');
  const rows = (plane) =>
    Array.from({ length: 10 }, (_, y) => subject.value(`[planes+${40 * plane + 4 * y}].l`) >>> 0);
  return { ...subject, outcome, rows };
}

const set = (call, value) => ` moveq #${value},d0\n call ${call}\n`;
const move = (x, y) => ` moveq #${y},d1\n${set('Move', x)}`;
const write = (text) => ` string a0,"${text}"\n${set('Text', text.length)}`;

test('topaz is opened by name, and is also the default and the first in the list', () => {
  const { run, value } = program(`${OPEN_TOPAZ} rts`);
  run('until opened');
  expect(['[a6+154].l', '[a6+140].l'].map(value)).toEqual([value('d0'), value('d0')]);
  expect(['[[d0].l].l', '[d0+20].w', '[d0+24].w', '[d0+26].w', '[d0+38].w'].map(value)).toEqual([
    0, 8, 8, 6, 192,
  ]);
  expect(returned(`${OPEN_TOPAZ.replace('topaz', 'ruby')} rts`)).toBe(0);
});

test('its glyphs lie a byte apart from the space on, as programs take for granted', () => {
  const { run, value } = program(`${OPEN_TOPAZ} rts`);
  run('until opened');
  const glyph = (code) => Array.from({ length: 8 }, (_, y) => value(`[[d0+34].l+${192 * y + code - 32}].b`));
  expect(glyph('L'.charCodeAt(0))).toEqual([0x60, 0x60, 0x60, 0x60, 0x60, 0x60, 0x7e, 0]);
  expect(new Set(Array.from({ length: 96 }, (_, index) => glyph(32 + index).join())).size).toBe(96);
});

test('Text stands on the baseline at any pixel, and moves the cursor on', () => {
  const { rows, value } = draw(move(4, 7) + write('L') + write('_'));
  expect(rows(0)).toEqual([0, ...Array(6).fill(0x06000000), 0x07e00000, 0x0007e000, 0]);
  expect([rows(1), value('[port+36].w')]).toEqual([rows(0), 20]);
});

test.each([
  ['JAM1', 0, [0x7f, 0x01]],
  ['JAM2', 1, [0x7e, 0x81]],
  ['COMPLEMENT', 2, [0x71, 0x71]],
  ['JAM2 with INVERSVID', 5, [0x81, 0x7e]],
])('Text in %s', (_, mode, bytes) => {
  const { rows } = draw(
    set('SetAPen', 1) + set('SetBPen', 2) + set('SetDrMd', mode) + move(0, 6) + write('_'),
    0x0f,
  );
  expect([0, 1].map((plane) => rows(plane)[7] >>> 24)).toEqual(bytes);
});

test('Text keeps to the bitmap, and to the planes of the mask', () => {
  const { rows, value } = draw(
    ` move.b #1,port+24\n${move(-12, 2)}${write('||||||')}${move(0, 12)}${write('|')}`,
  );
  expect(rows(0)).toEqual([...Array(4).fill(0x81818181), 0, 0, ...Array(4).fill(0x18000000)]);
  expect([...rows(1), value('[before+4].l'), value('[after].l')]).toEqual(Array(12).fill(0));
});

test('SetRast fills, and ClearScreen clears from the cursor on', () => {
  const { rows } = draw(`${set('SetRast', 2)}${move(8, 7)} call ClearScreen`, 0x55);
  expect([rows(0), rows(1)]).toEqual([Array(10).fill(0), [0xffffffff, ...Array(8).fill(0xff000000), 0]]);
});

test.each([
  [6, 0],
  [0x30002, 2],
])('BltClear takes the size %i with flags %i', (size, flags) => {
  const { rows } = draw(` lea planes,a1\n move.l #${size},d0\n moveq #${flags},d1\n call BltClear`, 0xff);
  expect(rows(0).slice(0, 3)).toEqual([0, 0xffff, 0xffffffff]);
});

test.each([
  [' lea 84,a1', 'Text was given no RastPort'],
  [' clr.l port+4', 'Text was given no BitMap'],
])('%s stops Text', (damage, message) => {
  expect(draw(`${damage}\n${write('a')}`).outcome.text).toContain(message);
});
