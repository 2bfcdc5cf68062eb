import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COUNTER, ENABLE_VBLANK, guest } from '../guest.ts';

const NOTES = `# Notes
clock laps tick
game_main - 0x4754F0   ; the entry.
first = $1000 and tick - 4098
Both belong to the timer; neither is called twice.

alias = store+2
fill store
contour buffer 16x8
pointer total total+2
`;

describe('hook files', () => {
  test('declare names, comments and hooks', () => {
    const { run, value } = guest(COUNTER, { hooks: NOTES });
    const { names, hooks } = run('hooks');
    const about = 'Both belong to the timer; neither is called twice.';
    expect(names).toEqual(
      expect.arrayContaining([
        { name: 'game_main', address: 0x4754f0, comment: `the entry. ${about}` },
        { name: 'first', address: 0x1000, comment: about },
        { name: 'tick', address: 0x1002, comment: about },
        { name: 'alias', address: value('store') + 2 },
      ]),
    );
    expect(hooks).toEqual(['clock laps tick', 'fill store', 'contour buffer 16x8', 'pointer total total+2']);
    expect(run('disasm game_main 1').lines[0]).toBe(`game_main:  ; the entry. ${about}`);
  });

  test.each([
    ['CRLF', NOTES.replaceAll('\n', '\r\n')],
    ['CR', NOTES.replaceAll('\n', '\r')],
    ['a BOM', `\ufeff${NOTES}`],
    ['indents and tabs', NOTES.replace(/^/gm, '\t').replaceAll(' - ', '\t-\t')],
    [
      'capitals and dashes',
      NOTES.replace('fill store', 'FILL Store').replace('0x', '0X').replaceAll(' - ', ' – '),
    ],
  ])('read the same with %s', (_, hooks) => {
    const listed = (text) => guest(COUNTER, { hooks: text }).run('hooks').lines.slice(0, -1);
    expect(listed(hooks)).toEqual(listed(NOTES));
  });

  test('what "hooks" prints is a hook file', () => {
    const { lines } = guest(COUNTER, { hooks: NOTES }).run('hooks');
    expect(
      guest(COUNTER, { hooks: lines.join('\n') })
        .run('hooks')
        .lines.slice(0, -1),
    ).toEqual(lines.slice(0, -1));
  });

  test.each([
    ['savemem x 0 1', /cannot understand 'savemem x 0 1'/],
    ['b - 12 34 ; a slip.', /cannot understand/],
    ['My notes', /cannot understand/],
    ['clock laps', /expected clock NAME ADDR/],
    ['fill nowhere', /'nowhere' is not defined/],
    ['fill pc', /'pc' is not defined/],
    ['fill $1001', /odd/],
    ['b - 4754F0', /write \$4754F0/],
    ['b = $1000000', /24-bit/],
    ['b = [4].l', /memory cannot be read/],
    ['good = 4', /already \$000002/],
    ['contour buffer 320', /no size/],
    ['contour buffer 99999x1', /from 1 to 2048/],
  ])('"%s" is refused by its line, and nothing is taken', (line, message) => {
    const { attempt, run, file } = guest(COUNTER);
    const before = run('hooks').data;
    fs.writeFileSync(file('bad'), `good = 2\nclock c loop\n${line}\n`);
    const { text } = attempt(`hooks load ${file('bad')}`);
    expect(text).toContain(`${file('bad')}:3: `);
    expect(text).toMatch(message);
    expect(run('hooks').data).toEqual(before);
  });
});

test.each(
  [
    ['\n'.repeat(500_001), /over 500000 lines/],
    ['a=2 and b=4\n'.repeat(125_001), /over 250000 names/],
    ['fill 2\n'.repeat(1001), /over 1000 hooks/],
    [`\n#${'-'.repeat(10_000)}`, /:2: longer than 10000/],
    [Buffer.from('fill 2', 'utf16le'), /UTF-16/],
  ].map(([hooks, message]) => ({ hooks, message })),
)('a hook file is refused with $message', ({ hooks, message }) => {
  expect(() => guest(COUNTER, { hooks })).toThrow(message);
});

describe('clocks', () => {
  const TICKS = `${ENABLE_VBLANK}
idle:   stop    #$2000
        addq.w  #1,d0
        and.w   #3,d0
        beq.s   idle
uneven: bra.s   idle
never:  nop
vblank: move.w  #$20,$dff09c
        rte`;
  const hooks = 'clock frames vblank\nclock uneven uneven\nclock never never';
  const FRAME_MS = (313 * 227 * 2 * 1000) / 7_093_790;
  const frames = (count) => expect.closeTo(count * FRAME_MS, 1);

  test('measure intervals in emulated milliseconds', () => {
    expect(
      guest(TICKS, { hooks }).run('frame 3; line; clocks reset; frame 40; line; clocks').clocks,
    ).toMatchObject([
      { name: 'frames', count: 40, minMs: frames(1), medianMs: frames(1), maxMs: frames(1) },
      { name: 'uneven', count: 30, minMs: frames(1), medianMs: frames(1), maxMs: frames(2) },
      { name: 'never', count: 0, minMs: null, medianMs: null, maxMs: null },
    ]);
  });

  test('count each arrival once, however it is stepped, stopped or interrupted', () => {
    const source = `${ENABLE_VBLANK}\nloop: tst.w loop\nlap: addq.l #1,d0\nend: bra.s loop\nvblank: move.w #$20,$dff09c\n rte`;
    const { run, value } = guest(source, { hooks: 'clock laps lap\ncontour loop 16x1' });
    run('set d0=0; break lap; c; c; step 10; next; delete; frame 20; until end');
    expect(run('clocks').clocks[0].count).toBe(value('d0'));
  });
});

describe('the contour', () => {
  const READS = `
fill:   lea     outline,a0
        moveq   #13,d1
        btst    d1,5(a0)
        btst    #0,outline+8
        move.b  d0,(a0)
        move.w  2(a0),d0
        bra.s   fill
outline: dc.l   $00000001,$80000000,0`;

  test('follows the bits and bytes that the guest reads, until the fill begins again', () => {
    const { target, run } = guest(READS, { hooks: 'fill fill\ncontour outline 32x3' });
    const after = (line) => run(`${line}; contour`).lastRead;
    expect(after('step 2')).toBeNull();
    expect(after('step')).toEqual({ x: 10, y: 1, width: 1 });
    expect(after('step 2')).toEqual({ x: 7, y: 2, width: 1 });
    expect(after('step')).toEqual({ x: 16, y: 0, width: 16 });
    expect(target.fills.contour.visited.reduce((a, b) => a + b)).toBe(18);
    expect(after('step')).toBeNull();
  });

  test('comes from live memory', () => {
    const { target, run } = guest(READS, { hooks: 'contour outline 32x3' });
    run('poke.b outline+9 $40');
    const pixels = target.fills.contour.pixels();
    expect([...pixels.keys()].filter((index) => pixels[index])).toEqual([31, 32, 64 + 9]);
    expect(run('contour').lines[0]).toBe('⠂   ⠠          ⠈');
  });
});

test('names may come as a list with a full stop, and with blanks in a sum', () => {
  const hooks = 'one - 0x10, two - $20 and three - 0x30.\nfour - unused.\nRe-entrant.\nfive = one + 2';
  const { run, value } = guest(COUNTER, { hooks });
  expect(['one', 'two', 'three', 'five'].map(value)).toEqual([0x10, 0x20, 0x30, 0x12]);
  expect(run('hooks').text).toContain('three = $000030  ; four - unused. Re-entrant.');
});

test('after a label is renamed, the program opens with the other names and the file keeps its lines', () => {
  const hooks = 'mine = gone+2\nkept = store+2\nclock c mine\ncomment gone ; old\nfill kept\n';
  const { target, run, attempt, value, file } = guest(COUNTER, { hooks });
  expect(target.notes).toEqual(
    [":1: 'gone'", ":3: 'mine'", ":4: 'gone'"].map((place) => expect.stringContaining(place)),
  );
  expect([value('kept'), run('hooks').hooks]).toEqual([value('store+2'), ['fill kept']]);
  run('label other loop');
  expect(fs.readFileSync(file('guest.hooks'), 'utf8')).toContain(hooks);
  expect(attempt(`hooks load ${file('guest.hooks')}`).text).toMatch(/:1: 'gone' is not defined$/);
});
