import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { halfbrite } from '../cli/halfbrite.ts';
import { COUNTER, ENABLE_VBLANK, guest, scratch, STRIPES } from '../target/guest.ts';
import { BLIT } from './guests.ts';

describe('a watchpoint', () => {
  test("stops after the CPU's write, and tells a long as one", () => {
    const { run, value } = guest(COUNTER);
    const stop = run('watch total 4 if [total].l == 3; c');
    expect(stop).toMatchObject({ reason: 'watchpoint', master: 'cpu', pc: value('store') + 6 });
    expect(stop.access).toMatchObject({
      pc: value('store'),
      address: value('total'),
      size: 4,
      value: 3,
      old: 2,
    });
    expect(stop.text).toMatch(/cpu at \$\w+ <store> wrote \$00000003 over \$00000002 in \$\w+ <total>/);
  });

  test('sees only its own kind and its own bytes', () => {
    const { run } = guest(COUNTER);
    expect(run('rwatch total 4; watch total+4 16; watch total-2 2; frame 2').reason).toBe('done');
    expect(run('awatch total+3; frame').cause).toMatch(/^watchpoint 4/);
  });

  test('stays when another on the same bytes goes, and through a step over a call', () => {
    const { run } = guest('start: bsr.s sub\n move.l d0,-(sp)\nidle: bra.s idle\nsub: rts');
    expect(run('watch sp-4 4; watch sp-4 4; delete 1; disable 2; next; enable 2; c').cause).toMatch(
      /^watchpoint 2/,
    );
  });

  test.each([
    ['$30000', '$b0000'],
    ['$b0000', '$30000'],
    ['COLOR00', '$dfe180'],
  ])('on %s sees a write to %s', (watched, written) => {
    expect(guest(`start: move.w #7,${written}\n rts`).run(`watch ${watched}; c`).access.value).toBe(7);
  });

  test('names the blitter, the copper and the bitplanes', () => {
    const blit = guest(`start: move.w #$ff,d0\n${BLIT}`).run('watch $20006; c');
    expect(blit.access).toMatchObject({ master: 'blitter', address: 0x20006, value: 0xffff });
    const { run, value } = guest(STRIPES);
    expect(run('watch COLOR01 if COLOR01 == $0ff; c').access).toMatchObject({
      master: 'copper',
      pc: value('split'),
      old: 0xf00,
    });
    expect(run('delete; rwatch split; c').master).toBe('copper');
    expect(run('delete; rwatch plane2+40*50; c').access).toMatchObject({ master: 'bitplanes', value: 0xff });
    expect(value('vpos')).toBe(0x2c + 50 + 1);
  });
});

test.each([false, true])('break beam stops within an instruction of its place (NTSC: %s)', (ntsc) => {
  const { run, value } = guest(COUNTER, { ntsc });
  run('break beam 200,100; break beam 0');
  const stops = [1, 2, 3].map(() => [run('c').frame, value('vpos'), Math.floor(value('hpos') / 20)]);
  expect(stops).toEqual([
    [0, 200, 5],
    [1, 0, 0],
    [1, 200, 5],
  ]);
});

test('break copper waits for the WAIT before the instruction', () => {
  const { run, value } = guest(STRIPES);
  expect([run('frame 3; break copper split; c').reason, value('vpos')]).toEqual(['breakpoint', 0x90]);
});

test('break blit picks a blit by its registers', () => {
  const { run, value } = guest(`start: moveq #0,d0\n bsr.s blit\n move.w #$ff,d0\n${BLIT}`);
  expect(run('break blit if BLTCON0 == $1ff; c').text).toMatch(
    /4 words by 1 row, started by the cpu at \$\w+ <kick>/,
  );
  expect(value('d0')).toBe(0x1ff);
});

test('break exception stops at the handler, and passes over interrupts unless they are named', () => {
  const source = `start: moveq #0,d7\n move.l #handler,$14.w\n${ENABLE_VBLANK}
idle:    tst.b d7
         beq.s idle
fault:   divu #0,d0
         illegal
vblank:  move.w #$20,$dff09c
         st d7
         rte
handler: rte`;
  const { run, attempt } = guest(source);
  expect(run('break exception; c')).toMatchObject({ symbol: 'handler', vector: 5 });
  expect([run('c').reason, run('c').reason]).toEqual(['breakpoint', 'crash']);
  expect(guest(source).run('break exception Level3; c').symbol).toBe('vblank');
  expect(attempt('break exception oops').text).toMatch(/no such exception; try address/);
});

test('a log prints and runs on; with --json its lines are in the object of the command that ran', () => {
  const file = scratch({ 'guest.s': COUNTER });
  const args = ['run', file('guest.s'), '-x', 'log store "{d0} is {d0:x}" if d0 >= 15 && d0 <= 16; frame'];
  expect(halfbrite(args, {}).stdout).toMatch(/\n15 is \$f\n16 is \$10\nstopped/);
  const objects = halfbrite([...args, '--json'], {})
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(objects).toMatchObject([{ command: 'log' }, { reason: 'done', logs: ['15 is $f', '16 is $10'] }]);
});

test('trace writes a line for each instruction, with what it changed', () => {
  const { run, file } = guest(COUNTER);
  run(`trace ${file('out.txt')} 5`);
  const lines = fs.readFileSync(file('out.txt'), 'utf8').trimEnd().split('\n');
  expect(lines.map((line) => /> +(\w+)/.exec(line)[1])).toEqual(['moveq', 'addq', 'move', 'bra', 'addq']);
  expect(lines[4]).toMatch(/d0=\$00000002$/);
});

test('find takes text and values, and keeps words to even addresses', () => {
  const { run, value } = guest(
    'start: rts\nodd: dc.b 0,$ab,$cd,0\nword: dc.w $abcd\nhello: dc.b "Hi there",0',
  );
  expect(run('find $abcd').addresses).toEqual([value('odd') + 1, value('word')]);
  expect(run('find.w $abcd').addresses).toEqual([value('word')]);
  expect(run('find "Hi there" 0').addresses).toEqual([value('hello')]);
  expect(run('find $abcd in odd 4').count).toBe(1);
});

test('hunt narrows down a variable, and ignores a test that nothing passes', () => {
  const { run, value } = guest(COUNTER);
  run('until store; hunt start l; until store; until store; hunt up; hunt same');
  expect(run('until store; hunt by 1').candidates).toEqual([{ address: value('total'), value: 3 }]);
  expect(run('hunt is 99')).toMatchObject({ count: 1, text: expect.stringContaining('none fits') });
});
