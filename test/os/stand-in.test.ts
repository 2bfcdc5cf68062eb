import { describe, expect, test } from 'vitest';
import { Status } from '../../src/commands/language/report.ts';
import { guest } from '../target/guest.ts';

describe('a program with no ROM', () => {
  test.each([
    ['supervisor', ''],
    ['user', 'move.w #0,sr'],
  ])('exits by returning in %s mode', (_, change) => {
    const returning = (code) => guest(` ${change}\n moveq #${code},d0\n rts`).run('continue');
    expect(returning(0)).toMatchObject({ reason: 'exit', returned: 0, status: Status.Fine });
    expect(returning(-5)).toMatchObject({ reason: 'exit', returned: -5, status: Status.Failed });
  });

  test.each([
    ['illegal', /illegal instruction/],
    ['divu d1,d0', /division by zero/],
    ['move.w 1(a0),d0', /address error \(\$1 is odd\)/],
    ['jmp 1(a0)', /address error/],
    ['trap #3', /TRAP #3/],
    ['dc.w $a000', /line-A/],
    ['dc.w $f000', /line-F/],
    ['reset', /privilege violation/],
    ['jsr -114(a6)', /exec\.library Debug needs a Kickstart \(use --rom\)/],
  ])('crashes at "%s", and stays there', (instruction, cause) => {
    const { run, value } = guest(` move.l 4.w,a6\n sub.l a0,a0\n move.w #0,sr\nbad: ${instruction}\n rts`);
    run('until bad');
    const stacks = () => ['usp', 'ssp', 'sr & $ff00'].map(value);
    const before = stacks();
    const crash = {
      reason: 'crash',
      symbol: 'bad',
      status: Status.Crash,
      cause: expect.stringMatching(cause),
    };
    expect(run('continue')).toMatchObject(crash);
    expect(run('step')).toMatchObject(crash);
    expect(stacks()).toEqual(before);
  });

  test('goes on after a crash once the PC is set', () => {
    expect(guest(' illegal\non: rts').run('continue; set pc=on; continue').reason).toBe('exit');
  });

  test('crashes when the CPU halts', () => {
    expect(guest(' move.w #$2700,sr\n lea 1.w,sp\n illegal').run('continue').text).toMatch(
      /double bus fault/,
    );
  });

  test('survives every interrupt that it did not hook', () => {
    const { run, value } = guest(`
        move.b  #$81,$bfed01
        move.b  #9,$bfe501
        move.b  #$11,$bfee01
        move.b  #$81,$bfdd00
        move.b  #9,$bfd500
        move.b  #$11,$bfde00
        move.w  #$ffff,$dff09a
        move.w  #$bfff,$dff09c
loop:   addq.l  #1,d0
        bra.s   loop`);
    expect(run('frame 3').reason).toBe('done');
    expect(value('d0')).toBeGreaterThan(10_000);
  });

  test('starts afresh on reset', () => {
    const { run } = guest(' addq.w #1,count\n move.w count,d0\n rts\ncount: dc.w 6');
    expect([run('continue').returned, run('reset; continue').returned]).toEqual([7, 7]);
  });
});

describe('placement', () => {
  const sizes = ({ target }) => ['chipKb', 'slowKb', 'fastKb'].map((key) => target.machine.config[key]);
  const region = ({ target, value }, name) => target.machine.regionAt(value(name));

  test('code leaves chip RAM to a program that says what needs it', () => {
    expect(region(guest('code: rts'), 'code')).toBe('chip');
    const sorted = guest('code: rts\n section gfx,bss_c\ngfx: ds.b 500*1024');
    expect([region(sorted, 'code'), region(sorted, 'gfx'), sizes(sorted)]).toEqual([
      'slow',
      'chip',
      [512, 512, 0],
    ]);
  });

  test.each([
    [' rts\n section gfx,bss_c\n ds.b 600*1024', [1024, 512, 0]],
    [' org $4754f0\n rts', [512, 512, 4096]],
    [' rts\n section big,bss\n ds.b 3000*1024', [512, 512, 4096]],
  ])('sizes not given grow to fit %j', (source, expected) => {
    const grown = guest(source);
    expect([sizes(grown), grown.run('continue').reason]).toEqual([expected, 'exit']);
  });

  test('sizes that are given do not', () => {
    expect(() => guest(' rts\n section gfx,bss_c\n ds.b 600*1024', { sizes: { chipKb: 512 } })).toThrow(
      /no room for the 614400 bytes of section gfx/,
    );
    expect(() => guest(' org $f80000\n rts')).toThrow(/no RAM for the 2 bytes at \$f80000/);
  });

  test('sections and stacks keep clear of a fixed address', () => {
    const source = `
        jsr     fixed
        rts
        org     $c000
fixed:  move.l  top,d0
        rts
        org     $7fffc
top:    dc.l    1234`;
    expect(guest(source, { sizes: { slowKb: 0 } }).run('continue').returned).toBe(1234);
  });
});

test('a source gets its entry and segment list as an executable does', () => {
  const { value } = guest(' rts');
  expect(['a4 - pc', 'pc - a3', 'd0'].map(value)).toEqual([0, 4, 1]);
});

test.each([
  ['dc.w $61ff,0,4', true],
  ['dc.w $4c01,$0800', true],
  ['illegal', false],
])('a crash at %s says whether that is code for a 68020', (line, says) => {
  const { reason, text } = guest(` ${line}`).run('continue');
  expect([reason, text.includes('for a 68020')]).toEqual(['crash', says]);
});

test.each([
  [0, 0, 11],
  [1, 1, 6],
  [0, 1, 5],
  [1, 1, 0],
])('CopyMem from offset %i to offset %i moves %i bytes', (from, to, length) => {
  const { run, target } = guest(
    ` move.l 4.w,a6\n lea text+${from},a0\n lea $20000+${to},a1\n moveq #${length},d0\n jsr -624(a6)\n moveq #0,d0\n rts\ntext: dc.b "abcdefghijklmn"`,
  );
  expect(run('continue').reason).toBe('exit');
  const copied = Buffer.from(target.machine.peekBytes(0x20000 + to, length + 1)).toString();
  expect(copied).toBe(`${'abcdefghijklmn'.slice(from, from + length)}\0`);
});

test('a source gets a command line and the size of its stack', () => {
  expect(['d0', '[a0].b', '[sp+4].l'].map(guest(' rts').value)).toEqual([1, 10, 16384]);
});

test.each([
  [' nop', 0],
  [' movem.l d0-a6,-(sp)\n moveq #9,d0\n movem.l (sp)+,d0-a6', 0],
  [' bra.s fine\n moveq #1,d0\nfine: nop', 0],
  [' moveq #1,d0', 1],
  [' moveq #0,d0\n addq.l #1,d0', 1],
])('the source %j returns %i, also after a reset or from a state', (source, code) => {
  const { run, file } = guest(`${source}\nlast: rts`);
  const commands = [
    'continue',
    'reset; continue',
    `reset; until last; save ${file('a.state')}; load ${file('a.state')}; continue`,
  ];
  expect(commands.map((line) => run(line).returned)).toEqual([code, code, code]);
});
