import { describe, expect, test } from 'vitest';
import { guest } from '../guest.ts';

const SET_UP = `
start:  lea     handler(pc),a5
        moveq   #0,d0
        moveq   #-1,d1
        move.l  4.w,a6`;

describe.each([
  ['trap #3', 35],
  ['illegal', 4],
  ['dc.w $a000', 10],
  ['dc.w $f000', 11],
  ['move.w #$2700,sr', 8],
  ['trapv', 7],
  ['chk #5,d1', 6],
  ['divu d0,d1', 5],
  ['move.w $1001,d0', 3],
  ['jsr -30(a6)', 64],
])('%s', (instruction, vector) => {
  const program = (rest) =>
    guest(`${SET_UP}\n move.l a5,${4 * vector}.w\n move.w #2,ccr\ncall: ${instruction}\n${rest}`);

  test('whose handler follows it ends next there, and rnext comes back', () => {
    const { run } = program('handler: nop\n bra.s handler');
    expect(run('until call; next')).toMatchObject({ symbol: 'handler', frame: 0 });
    expect(run('rnext').symbol).toBe('call');
    expect(run('next line')).toMatchObject({ symbol: 'handler', frame: 0 });
  });

  if (vector === 64) return;
  const extra = vector === 3 ? 8 : 0;
  test.each([
    ['changes its frame', `lea ${extra}(sp),sp\n move.l #onward,2(sp)\n rte`],
    ['drops its frame', `lea ${extra + 6}(sp),sp\n bsr.s leaf\n bra.s onward`],
    ['makes a new frame', `lea ${extra + 6}(sp),sp\n pea onward\n clr.w -(sp)\n rte`],
    ['takes its time', `move.w #999,d2\n dbf d2,*\n lea ${extra}(sp),sp\n move.l #onward,2(sp)\n rte`],
  ])('whose handler %s ends next and finish where it goes on', (_, body) => {
    const { run } = program(` nop\nonward: bra.s onward\nleaf: rts\nhandler: ${body}`);
    expect(run('until call; next')).toMatchObject({ symbol: 'onward', frame: 0 });
    expect(run('seek 0; until call; step line').symbol).toBe('handler');
    expect(run('finish')).toMatchObject({ symbol: 'onward', frame: 0 });
  });
});

test('finish and next leave a routine that returns in supervisor mode', () => {
  const { run } = guest(`${SET_UP}
call:   bsr.s   enter
back:   bra.s   back
enter:  move.l  a5,$80.w
        trap    #0
handler: move.l usp,sp
        rts`);
  expect(run('until enter; finish')).toMatchObject({ symbol: 'back', frame: 0 });
  expect(run('seek 0; until call; next')).toMatchObject({ symbol: 'back', frame: 0 });
});
