import { describe, expect, test } from 'vitest';
import { ENABLE_VBLANK, guest } from '../guest.ts';

/**
 * Keeps a pointer at x and y, reading the mouse every `period` frames; `scaling` turns counts into pixels.
 * Counts the frames for which the left button is down, and notes where the pointer was when it went down.
 */
const program = ({ period = 1, scaling = '', sprite = false } = {}) => `
        move.w  #$20,$dff096
        move.l  #copper,$dff080
        move.w  #${sprite ? '$83a0' : '$8280'},$dff096
        ${ENABLE_VBLANK}
idle:   stop    #$2000
        btst    #6,$bfe001
        bne.s   up
        tst.w   held
        bne.s   hold
press:  move.l  x,pressed_at
hold:   addq.w  #1,held
up:     subq.w  #1,d7
        bgt.s   idle
        moveq   #${period},d7
        move.w  $dff00a,d2
        move.b  d2,d0
        sub.b   d6,d0
        lea     x,a0
        move.w  #319,d1
        bsr.s   follow
        move.w  d2,d0
        lsr.w   #8,d0
        lsr.w   #8,d6
        sub.b   d6,d0
        move.w  #199,d1
        bsr.s   follow
        move.w  d2,d6
        move.w  y,d0
        add.w   #$2c,d0
        move.b  d0,sprite
        addq.w  #1,d0
        move.b  d0,sprite+2
        move.w  x,d0
        add.w   #$80,d0
        lsr.w   #1,d0
        move.b  d0,sprite+1
        scs     d0
        neg.b   d0
        move.b  d0,sprite+3
        bra     idle
follow: ext.w   d0
        ${scaling}
        add.w   (a0),d0
        bge.s   .low
        moveq   #0,d0
.low:   cmp.w   d1,d0
        ble.s   .high
        move.w  d1,d0
.high:  move.w  d0,(a0)+
        rts
vblank: move.w  #$20,$dff09c
        rte
x:      dc.w    100
y:      dc.w    50
held:   dc.w    0
pressed_at: dc.l 0
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$1200,$120,1,$122,0,$ffff,$fffe
        org     $10000
sprite: dc.w    0,0,$8000,0,0,0
`;

const hooks = 'pointer x y';

describe('steering', () => {
  test.each([
    ['by the hook', {}, hooks],
    ['by the hook, when the guest is slow', { period: 10 }, hooks],
    ['by the hook, at two counts a pixel', { scaling: 'asr.w #1,d0' }, hooks],
    ['by sprite 0', { sprite: true }, ''],
    ['by the words that it finds', {}, ''],
    [
      'by the words that it finds, in a slow guest at two counts a pixel',
      { period: 10, scaling: 'asr.w #1,d0' },
      '',
    ],
  ])('reaches the pixel %s', (_, options, hooks) => {
    const { run, value } = guest(program(options), { hooks });
    run('frame 5');
    for (const [x, y] of [
      [310, 190],
      [2, 4],
      [4, 180],
    ]) {
      expect(run(`mouse ${x},${y}`).reason).toBe('done');
      expect([value('[x].w'), value('[y].w')]).toEqual([x, y]);
    }
  });

  test('counts from the corner when the pointer is kept in registers alone', () => {
    const axis = (byte: number, last: string, at: string) => `
        move.b  $dff00a+${byte},d0
        sub.b   ${last},d0
        add.b   d0,${last}
        ext.w   d0
        add.w   d0,${at}
        bge.s   *+4
        moveq   #0,${at}`;
    const { run, value } = guest(
      ` move.w #77,d4\nloop:${axis(1, 'd2', 'd4')}${axis(0, 'd3', 'd5')}\n bra loop`,
    );
    run('mouse 300,150; mouse 20,160');
    expect(['d4.w', 'd5.w'].map(value)).toEqual([20, 160]);
  });

  test('comes as near as it can at two pixels a count', () => {
    const { x, y, frame } = guest(program({ scaling: 'add.w d0,d0' }), { hooks }).run('mouse 141,90');
    expect([Math.abs(x - 141), y, frame < 10]).toEqual([1, 90, true]);
  });

  test('gives up on a place out of reach, and says so', () => {
    expect(guest(program(), { hooks }).run('mouse 400,20').text).toMatch(/no nearer than 319,20/);
  });
});

describe('clicking', () => {
  test('holds the button for 25 frames once the pointer is there', () => {
    const { run, value } = guest(program(), { hooks });
    run('click 300,10; frame 5');
    expect([value('[held].w'), value('[pressed_at].l')]).toEqual([25, (300 << 16) | 10]);
  });

  test('the release comes when it was due after a breakpoint', () => {
    const { run, value } = guest(program(), { hooks });
    expect(run('break press; click 30,10').reason).toBe('breakpoint');
    run('frame 60');
    expect(value('[held].w')).toBe(25);
  });

  test('a press and release that come at once are held for the guest to see, where they were made', () => {
    const { target, run, value } = guest(program({ period: 5 }), { hooks });
    target.pointer.moveTo(5, 5);
    target.pointer.moveTo(280, 150);
    target.pointer.setButton('left', true);
    target.pointer.setButton('left', false);
    target.pointer.moveTo(7, 8);
    run('frame 80');
    expect(['[held].w', '[pressed_at].l', '[x].l'].map(value)).toEqual([
      12,
      (280 << 16) | 150,
      (7 << 16) | 8,
    ]);
  });
});
