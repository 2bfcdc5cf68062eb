import { describe, expect, test } from 'vitest';
import { guest, STRIPES } from '../target/guest.ts';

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
  const target = guest(source);
  target.run('poke.w low sprite&$ffff; frame 4');
  return target;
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

describe('who show screen', () => {
  const pointers = (...addresses) =>
    addresses.flatMap((address, plane) => [
      0xe0 + 4 * plane,
      address >> 16,
      0xe2 + 4 * plane,
      address & 0xffff,
    ]);
  const screen = (list, code = '') =>
    guest(`
        move.l  #copper,$dff080
        move.w  #$8380,$dff096
idle:   ${code}
        bra.s   idle
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0
list:   dc.w    ${list},$ffff,$fffe`);
  const shown = ({ run }, pixel) => run(`frame 5; who ${pixel}; who show screen`);

  test('gives the part between two splits, in its own colours, and the arguments that show it again', () => {
    const top = [...pointers(0x20000, 0x24000, 0x30000), 0x100, 0x3200, 0x182, 0xf00];
    const panel = [0x9001, 0xfffe, ...pointers(0x40000), 0x100, 0x1200, 0x182, 0x0f0];
    const target = screen([...top, ...panel]);
    const upper = shown(target, '9,99');
    expect(upper).toMatchObject({ address: 0x20000, width: 320, height: 100, offsets: [0x4000, 0x10000] });
    expect(upper.palette[1]).toBe(0xf00);
    expect(target.run(`bitmap ${upper.text}`).text).toBe(upper.text);
    expect(shown(target, '9,100')).toMatchObject({ address: 0x40000, height: 100, planes: 1 });
  });

  test('gives one of two interleaved playfields, each with its modulo', () => {
    const planes = pointers(0x20000, 0x40000, 0x2002c, 0x40050, 0x20058, 0x400a0);
    const target = screen([...planes, 0x100, 0x6600, 0x108, 132 - 40, 0x10a, 240 - 40]);
    const shape = { height: 200, planes: 3, layout: 'interleaved' };
    target.run('poke.w $40000 $ffff');
    expect(shown(target, '100,100')).toMatchObject({ ...shape, address: 0x20000, width: 352 });
    expect(shown(target, '0,0')).toMatchObject({ ...shape, address: 0x40000, width: 640 });
  });

  test.each([
    ['scrolls', [0x100, 0x1200, 0x92, 0x30, 0x102, 0x55, 0x108, 38], { width: 640, height: 200 }],
    ['is hires', [0x100, 0x9200, 0x92, 0x3c, 0x94, 0xd4], { width: 640, height: 200 }],
    [
      'is mirrored',
      [0x100, 0x1200, 0x108, 0, 0x9001, 0xfffe, 0x108, 0x10000 - 80],
      { width: 320, height: 101 },
    ],
  ])('gives the start of a screen that %s', (_, list, shape) => {
    expect(shown(screen([...pointers(0x20000), ...list]), '50,50')).toMatchObject({
      address: 0x20000,
      ...shape,
    });
  });

  test('gives the colours of a hold-and-modify screen', () => {
    const planes = [0, 1, 2, 3, 4, 5].map((plane) => 0x20000 + 0x2000 * plane);
    const { run, target } = screen([...pointers(...planes), 0x100, 0x6a00, 0x180, 0x123, 0x182, 0x456]);
    run('poke.w $20000 $aaaa; poke.w $26000 $f0f0; poke.w $28000 $3333; poke.w $2a000 $0ff0');
    const { colours } = shown({ run }, '3,0').picture();
    expect(colours.subarray(0, 32)).toEqual(target.picture('window').colours.subarray(0, 32));
  });

  test('weaves the fields of an interlaced screen', () => {
    const code =
      'moveq #0,d0\n tst.w $dff004\n bpl.s .next\n moveq #40,d0\n.next: cmp.b #$80,$dff006\n bne.s idle\n move.w d0,list+6';
    const target = screen([...pointers(0x20000), 0x100, 0x1204, 0x108, 40], code);
    expect(shown(target, '50,51')).toMatchObject({
      address: 0x20000,
      width: 320,
      height: 400,
      modulo: undefined,
    });
  });
});
