import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { liveFrame } from '../../../src/questions/pictures/live-frame.ts';
import { layouts, readPlanes } from '../../../src/target/pictures/bitmap.ts';
import { guest, STRIPES } from '../../target/guest.ts';

const WORDS = `
start:  bra.s   start
art:    dc.w    $8000,$c000,$2000,$1000,$0800,$0400
inks:   dc.w    $123,$456,$789,$abc
`;

describe('bitmap', () => {
  test.each([
    ['4x2', '1000 1100'],
    ['4x2 planes=2', '1020 1102'],
    ['4x2 planes=2 layout=interleaved', '3200 0012'],
    ['4x2 modulo=2', '1000 0010'],
    ['4X1 PLANES = 2 stride=6', '1002'],
    ['4x1 planes=3 layout=words', '3240'],
  ])('decodes %s', (shape, rows) => {
    const { run, file } = guest(WORDS);
    run(`bitmap art ${shape}; bitmap save "${file('out.idx')}"`);
    expect(fs.readFileSync(file('out.idx')).join('')).toBe(rows.replaceAll(' ', ''));
  });

  test.each([
    ['palette=inks', [0xabc, 0x789, 0x123]],
    ['palette=grey', [0xfff, 0xaaa, 0x000]],
    ['', [0x00f, 0x0f0, 0x000]],
  ])('colours with "%s"', (palette, colours) => {
    const { run } = guest(WORDS);
    run('poke.w $dff180 0 0 $0f0 $00f');
    expect([...run(`bitmap art 3x1 planes=2 ${palette}`).picture().colours]).toEqual(colours);
  });

  test('reads back what was laid out in any way', () => {
    const shapes = fc.record({
      width: fc.integer({ min: 1, max: 50 }),
      height: fc.integer({ min: 1, max: 4 }),
      planes: fc.integer({ min: 1, max: 8 }),
      layout: fc.constantFrom(...layouts.filter((layout) => layout !== 'sprite')),
    });
    const property = fc.property(shapes, (shape) => {
      const { width, height, planes, layout } = shape;
      const pixel = (x, y) => (x * 37 + y * 101) % (1 << planes);
      const counts = { plane: planes, y: height, column: Math.ceil(width / 16) };
      const order = { separate: 'plane y column', interleaved: 'y plane column', words: 'y column plane' };
      const places = order[layout]
        .split(' ')
        .reduce(
          (outer, axis) =>
            outer.flatMap((at) => [...Array(counts[axis]).keys()].map((n) => ({ ...at, [axis]: n }))),
          [{}],
        );
      const words = places.map(({ plane, y, column }) =>
        [...Array(16).keys()].reduce(
          (word, x) => (word << 1) | ((pixel(column * 16 + x, y) >> plane) & 1),
          0,
        ),
      );
      const pixels = readPlanes({ peek: (at) => words[at / 2] }, { address: 0, ...shape });
      expect([...pixels]).toEqual([...pixels.keys()].map((at) => pixel(at % width, Math.floor(at / width))));
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    ['bitmap art 320', 'is no size such as 320x200'],
    ['bitmap art 5000x1', 'each side must be from 1 to 2048'],
    ['bitmap art 8x8 planes=9', 'planes must be from 1 to 8'],
    ['bitmap art 8x8 depth=2', 'is none of planes=, layout='],
    ['bitmap art 8x8 layout=', 'separate|interleaved|words|sprite is missing'],
    ['bitmap save x.png', 'no bitmap is chosen'],
    ['display bitmap', 'no bitmap is chosen'],
  ])('refuses %s', (line, message) => {
    expect(guest(WORDS).attempt(line).text).toContain(message);
  });
});

test('the live frame shows what was drawn since the last one, copper and all, and changes nothing', () => {
  const { run, target } = guest(
    STRIPES.replace('idle:   bra.s   idle', 'idle: clr.w plane1+40*199\n bra.s idle'),
  );
  const { machine } = target;
  run('frame 5; line 200; poke.w plane1 $f000; poke.w plane1+40*199 $f000');
  const before = machine.snapshot();
  const { colours } = liveFrame(machine, 'window');
  expect([machine.picture('window').colours[0], colours[0], colours[320 * 199]]).toEqual([
    0x012, 0xf00, 0x0ff,
  ]);
  expect(Buffer.compare(before, machine.snapshot())).toBe(0);
});

test('a stripped source gives no names', () => {
  const { target } = guest(` strip\n org $1000\n${WORDS}`, { hooks: 'entry = $1000' });
  expect(target.names.all.map(({ name }) => name)).toEqual(['entry']);
});
