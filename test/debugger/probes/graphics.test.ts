import { describe, expect, test } from 'vitest';
import { guest, STRIPES } from '../guest.ts';

/** Two interleaved planes of 384 pixels at $20000, a sprite at 0,10, and a 16x4 image that is blitted to 32,20. */
const game = (bltcon1 = 0, last = 0) => `
        lea     $dff000,a6
        move.l  #copper,$80(a6)
        move.w  #$83e0,$96(a6)
        move.l  #$09f0000${bltcon1},$40(a6)
        move.l  #-1,$44(a6)
        move.l  #2<<16+46,$64(a6)
        move.l  #image+${last * 4},$50(a6)
        move.l  #$20000+20*96+4+${last * 48},$54(a6)
        move.w  #8<<6+1,$58(a6)
        bra.s   *
image:  dcb.w   16,$ffff
sprite: dc.w    $3640,$3901
rows:   dcb.w   6,$ffff
        dc.l    0
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$2200,$104,$24,$108,56,$10a,56
        dc.w    $0e0,2,$0e2,0,$0e4,2,$0e6,48,$120,1,$122
low:    dc.w    0
        dc.w    $ffff,$fffe`;

function started(source) {
  const session = guest(source);
  session.run('poke.w low sprite&$ffff; frame 4');
  return session;
}

describe('who show', () => {
  test.each(['0,0', '200,199'])('finds separate planes from pixel %s', (pixel) => {
    const shape = { address: 0x20000, width: 320, height: 200, planes: 2, stride: 0x10000 };
    expect(guest(STRIPES).run(`frame 5; who ${pixel}; who show`)).toMatchObject(shape);
  });

  test.each([
    ['upwards', game()],
    ['downwards', game(2, 7)],
  ])('finds the source of a blit that goes %s through memory, and the screen', (_, source) => {
    const { run, attempt, value } = started(source);
    const planes = { planes: 2, layout: 'interleaved' };
    expect(run('who 40,22; who show')).toMatchObject({
      address: value('image'),
      width: 16,
      height: 4,
      modulo: 2,
      ...planes,
    });
    expect(run('who show screen')).toMatchObject({ address: 0x20000, width: 384, ...planes });
    expect(attempt('who show b').text).toContain('no blit from source b');
  });

  test('finds a sprite, and the screen behind it', () => {
    const { run, value } = started(game());
    expect(run('who 3,12; who show')).toMatchObject({
      address: value('rows'),
      width: 16,
      height: 3,
      layout: 'words',
    });
    expect(run('who under; who show').address).toBe(0x20000);
  });
});

test('who and reads name an instruction as it was, though other code has taken its place', () => {
  const { run } = guest(' bsr.s part\n move.l #$4e714e71,part\n bra.s *\npart: st $20000\n rts');
  expect(run('frame; who $20000').text).toContain('st $20000');
  expect(run('reads').text).toContain('st $20000');
});
