import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conditionNames } from '../../src/cpu/operands.ts';
import { drawArrows } from '../../src/questions/browser/arrows.ts';
import { holds } from '../../src/questions/browser/operands.ts';
import { referrersOf } from '../../src/questions/browser/referrers.ts';
import { browse, shortCount } from '../../src/questions/browser/rows.ts';
import { nearbyMapsOf } from '../../src/questions/map/nearby.ts';
import { guest } from '../target/guest.ts';

const SOURCE = `
start:  moveq   #2,d2
again:  move.l  vector(pc),a0
call:   jsr     (a0)
        dbf     d2,again
        move.l  base(pc),a6
        bsr     system
idle:   bra.s   idle
vector: dc.l    far
base:   dc.l    0
flag:   dc.b    $4e
level:  dc.b    $75
        dc.b    'Game over',0
system: move.l  4.w,a3
        exg     a3,a6
        bra.s   forbid
        dcb.w   20,$4e71
forbid: jsr     -132(a6)
        sub.l   a6,a6
        rts
        ds.b    $3000
far:    lea     flag,a1
        tst.b   (a1)
bump:   addq.b  #1,1(a1)
        rts
never:  bsr.s   far
        rts`;

function mapped() {
  const session = guest(SOURCE);
  session.run('until idle; map');
  const rows = (from, count) => session.run(`disasm ${from} ${count}`).instructions;
  return { ...session, rows };
}

test('data is listed at the width that the program used, and code with its counts and routines', () => {
  const { rows, run, value } = mapped();
  expect(rows('vector', 5).map(({ mnemonic, operands }) => `${mnemonic} ${operands}`)).toEqual([
    'dc.l far',
    'dc.l $00000000',
    'dc.b $4e',
    'dc.b $78',
    expect.stringMatching(/^dc.b "Game/),
  ]);
  expect(rows('far', 5).map(({ hits, routine }) => [hits, routine?.calls])).toEqual([
    [3, 3],
    [3, undefined],
    [3, undefined],
    [3, undefined],
    [0, 0],
  ]);
  expect(rows('call', 1)[0].leadsTo).toEqual([value('far')]);
  expect(run('disasm.code flag 1').instructions[0].kind).toBe('code');
});

test('what ran tells where an operand leads, when the registers no longer do', () => {
  const { rows } = mapped();
  expect(rows('bump', 1)[0]).toMatchObject({ hint: 'level', values: ['[$78]'] });
  expect(rows('forbid', 1)[0].hint).toBe('Forbid');
});

test('the line at the PC has its registers, its memory and the way that it will go', () => {
  const { run } = guest(
    'start: lea end+2,a0\n moveq #-2,d1\n cmp.w 0(a0,d1.w),d1\n blt.s start\nend: dc.w 5',
  );
  const values = () => run('disasm pc 1').instructions[0].values;
  expect([run('step 2') && values(), run('step') && values()]).toEqual([['[5]', 'd1=$fffe'], ['taken']]);
});

test('a condition holds just when the CPU finds that it does', () => {
  const source = conditionNames.map((name, index) => ` s${name} $20000+${index}`).join('\n');
  const { run, target } = guest(`start:${source}\nend: bra.s end`);
  for (let flags = 0; flags < 16; flags++) {
    run(`set pc=start; set sr=${flags}; until end`);
    const met = [...target.machine.peekBytes(0x20000, 16)].map(Boolean);
    expect(conditionNames.map((_, condition) => holds(condition, flags))).toEqual(met);
  }
});

test('references are found from other pages, through pointers, and in code that never ran', () => {
  const { target, value } = mapped();
  const task = referrersOf(target, value('far'));
  let step = task.next();
  while (!step.done) step = task.next();
  expect(step.value.map(({ from, kind, hits }) => [from, kind, hits])).toEqual([
    [value('call'), 'call', 3],
    [value('never'), 'call', 0],
  ]);
});

test('the rows of any memory follow one another with no gap, and one begins at the address', () => {
  const { target } = guest('start: bra.s start');
  const survey = { mapAt: (at) => nearbyMapsOf(target).at(at) };
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 12 }),
    fc.string().map((text) => Buffer.from(`word ${text}\0`)),
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 8, maxLength: 20 }), fc.nat(60), (pieces, offset) => {
      target.machine.pokeBytes(0x30000, Buffer.concat(pieces, 400));
      const rows = browse(target, survey, 0x30000 + offset, 20, 8);
      expect(rows[8].address).toBe(0x30000 + offset);
      expect(rows.slice(1).map(({ address }) => address)).toEqual(
        rows.slice(0, -1).map((row) => row.address + row.size),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('arrows nest, share a lane to one place, and run off the edge', () => {
  const targets = [3, 3, undefined, 2, 99, -5];
  const lines = targets.map((branchesTo, address) => ({ address, branchesTo }));
  const drawn = (lanes) => drawArrows(lines, lanes).map((cells) => cells.map(({ text }) => text).join(''));
  expect(drawn(3)).toEqual(['│┌──', '│├──', '││┌>', '│└┴>', '│ ┌─', '└─┼─']);
  expect(drawn(1)).toEqual([' ↓', ' ↓', '┌>', '└─', '┌─', '│↑']);
});

test('a count takes four characters at most', () => {
  expect([9999, 10_000, 999_999, 1e6, 5e9].map(shortCount)).toEqual(['9999', '10k', '999k', '1M', '5G']);
});
