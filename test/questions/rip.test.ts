import fs from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { withoutPieces } from '../../src/questions/rip/pieces.ts';
import { guest, STRIPES } from '../target/guest.ts';

/** Colour n is $n00 above line $90, and $0n0 below. The sprites' are $00n. */
function scene({ isInterleaved = false, draw = '', setUp = '', data = '' }) {
  const [plane, modulo] = isInterleaved ? [40, 40] : [8000, 0];
  const colours = (first, count, shift) =>
    Array.from({ length: count }, (_, n) => ` dc.w ${0x180 + 2 * (first + n)},${n << shift}`).join('\n');
  const subject = guest(`
screen  equ $30000
plane   equ ${plane}
pitch   equ ${40 + modulo}
; Control words, masks, A, B, C, D, the modulos of A and B and of C and D, and the size.
blit    macro
        bsr wait
        move.l #\\1,$40(a6)
        move.l #\\2,$44(a6)
        movem.l a0-a3,$48(a6)
        move.w #\\3,$62(a6)
        move.w #\\3,$64(a6)
        move.w #\\4,$60(a6)
        move.w #\\4,$66(a6)
        move.w #\\5,$58(a6)
        endm
at      macro
        lea \\1,a2
        lea \\2,a1
        lea \\3,a0
        move.l a0,a3
        endm
start:  lea $dff000,a6
        move.l #copper,$80(a6)
        move.w #$83e0,$96(a6)
        moveq #0,d7
${setUp}
loop:   cmp.b #$20,6(a6)
        bne.s loop
.line:  cmp.b #$20,6(a6)
        beq.s .line
${draw}
        bra loop
wait:   btst #6,2(a6)
        bne.s wait
        rts
copper: dc.w $8e,$2c81,$90,$f4c1,$92,$38,$94,$d0,$100,$2200,$108,${modulo},$10a,${modulo}
        dc.w $e0,3,$e2,0,$e4,3,$e6,plane
sprites: dc.w $120,5,$122,0,$124,5,$126,0
${Array.from({ length: 6 }, (_, n) => ` dc.w ${0x128 + 4 * n},5,${0x12a + 4 * n},0`).join('\n')}
${colours(0, 4, 8)}
${colours(16, 16, 0)}
        dc.w $9001,$fffe
${colours(0, 4, 4)}
        dc.w $ffff,$fffe
${data}`);
  subject.run('frame 2');
  return { ...subject, ...subject.run(`rip "${subject.file('new/art')}" 6`) };
}

/** The first four pixels of each row, with a dash for one that is clear. */
function looks({ file }) {
  const { width, height, data } = PNG.sync.read(fs.readFileSync(file));
  const pixel = (at) =>
    data[4 * at + 3] ? [0, 1, 2].map((part) => (data[4 * at + part] / 17).toString(16)).join('') : '-';
  const rows = Array.from({ length: height }, (_, y) =>
    [0, 1, 2, 3].map((x) => pixel(y * width + x)).join(' '),
  );
  return [`${width}x${height}`, ...rows];
}

const PLANES = 'image: dc.w $a000,$4000,$6000,$4000\nmask: dc.w $e000,$c000';
const BOB = ['16x2', '010 020 030 -', '000 030 - -'];
const LOW = 'screen+150*pitch+10';

describe('rip', () => {
  test('joins the planes of a bob, once for all its shifts, and leaves out the background that is saved', () => {
    const cut = (shift) => `
        at ${LOW},0,saved
        blit $09f00000,-1,36,0,2*64+2
        at mask,image,${LOW}
        blit $0fca0000+${shift}*$10001000,$ffff0000,-2,36,2*64+2
        at mask,image+4,${LOW}+plane
        blit $0fca0000+${shift}*$10001000,$ffff0000,-2,36,2*64+2
        at saved,0,${LOW}
        blit $09f00000,-1,0,36,2*64+2`;
    const { pictures, sheet, value } = scene({ draw: cut(0) + cut(9), data: `${PLANES}\nsaved: ds.w 4` });
    expect(pictures).toMatchObject([{ kind: 'bob', address: value('image') }]);
    expect(looks(pictures[0])).toEqual(BOB);
    expect(PNG.sync.read(fs.readFileSync(sheet)).width).toBeGreaterThan(16);
  });

  test.each([
    ['upwards', `at mask,image,${LOW}\n blit $0fca0000,-1,0,38,4*64+1`],
    ['downwards', `at mask+6,image+6,${LOW}+120\n blit $0fca0002,-1,0,38,4*64+1`],
    ['with the mask in B', `at image,mask,${LOW}\n blit $0fe20000,-1,0,38,4*64+1`],
    [
      'in two passes',
      `at mask,0,${LOW}\n blit $0b0a0000,-1,0,38,4*64+1\n at image,0,${LOW}\n blit $0bfa0000,-1,0,38,4*64+1`,
    ],
  ])('takes an interleaved bob that is drawn %s', (_, draw) => {
    const data = 'image: dc.w $a000,$6000,$4000,$4000\nmask: dc.w $e000,$e000,$c000,$c000';
    const { pictures, value } = scene({ isInterleaved: true, draw: ` ${draw}`, data });
    expect(pictures.map(looks)).toEqual([BOB]);
    expect(pictures[0].address).toBe(value('image'));
  });

  test('follows a pointer that runs on from plane to plane, and gives a tile the colours of its line', () => {
    const draw = ` at image,0,screen+800\n blit $09f00000,-1,0,38,2*64+1
        bsr wait\n move.l #screen+800+plane,$54(a6)\n move.w #2*64+1,$58(a6)`;
    const { pictures } = scene({ draw, data: PLANES });
    expect(pictures.map(looks)).toEqual([['16x2', '100 200 300 000', '000 300 000 000']]);
    expect(pictures[0].kind).toBe('tile');
  });

  test('finds the tiles of a bitmap that is only copied to the screen', () => {
    const draw = [0, 1]
      .map((n) => ` at image+4*${n},0,$40000+${n}*6000\n blit $09f00000,-1,0,58,2*64+1\n`)
      .join('');
    const show = [0, 1]
      .map((n) => ` at $40002+${n}*6000,0,screen+${n}*plane\n blit $09f00000,-1,20,0,50*64+20\n`)
      .join('');
    const { pictures } = scene({ draw: draw + show, data: PLANES });
    expect(pictures.map(looks)).toEqual([['16x2', '100 200 300 000', '000 300 000 000']]);
  });

  test('leaves out the views of a larger bitmap', () => {
    const setUp = ' lea $40000,a0\n move.w #999,d0\n.fill: move.w d0,(a0)+\n dbf d0,.fill';
    const draw = [0, 2, 4, 6]
      .map((n) => ` at $40000+${n},0,screen\n blit $09f00000,-1,20,0,9*64+20\n`)
      .join('');
    expect(scene({ setUp, draw }).pictures).toEqual([]);
  });

  const SPRITES = (attach) => `first: dc.w $5060,$5200,$a000,$6000,$4000,$4000,0,0
second: dc.w $5060,$5200+${attach},$8000,0,0,$1000,0,0`;
  const POINTING = ['first', 'second']
    .map(
      (name, n) => ` move.l #${name},d0\n move.w d0,sprites+6+8*${n}\n swap d0\n move.w d0,sprites+2+8*${n}`,
    )
    .join('\n');

  test('takes each sprite, and an attached pair as one', () => {
    const apart = scene({ setUp: POINTING, data: SPRITES(0) });
    expect(apart.pictures.map(looks)).toEqual([
      ['16x2', '001 002 003 -', '- 003 - -'],
      ['16x2', '001 - - -', '- - - 002'],
    ]);
    const { pictures, value, run } = scene({ setUp: POINTING, data: SPRITES(0x80) });
    expect(pictures.map(looks)).toEqual([['16x2', '005 002 003 -', '- 003 - 008']]);
    expect(pictures[0].address).toBe(value('first'));
    expect([...run('bitmap first+4 4x2 planes=4 layout=sprite').picture().colours]).toEqual([
      5, 2, 3, 0, 0, 3, 0, 8,
    ]);
    expect(run('who 64,36; who show')).toMatchObject({ planes: 4, layout: 'sprite', stride: 16 });
  });

  test('takes a sprite that is scrolled through its own data once, but not the next image in its place', () => {
    const sprite = (top, rows) => ({
      ...{ kind: 'sprite', address: 0x1000 + 4 * top, width: 16, height: rows.length },
      pixels: Uint8Array.from(rows.flatMap((value) => Array(16).fill(value))),
    });
    const [whole, other] = [sprite(0, [1, 2, 3, 1, 1]), sprite(1, [3, 3, 3])];
    const windows = [sprite(0, [1, 2]), sprite(1, [2, 3, 1, 1]), sprite(2, [3, 1, 1, 2])];
    expect(withoutPieces([...windows, whole, other])).toEqual([whole, other]);
  });

  test('takes a sample whole and without its loop, and the module whose samples lie elsewhere', () => {
    const draw = ` move.w #1,$96(a6)\n move.l #tone,$a0(a6)\n move.l #100<<16+443,$a4(a6)\n move.w #$8001,$96(a6)
        move.w #200,d0\n dbf d0,*\n move.l #tone+100,$a0(a6)\n move.w #50,$a4(a6)`;
    const data = `song: dc.b "tune"\n ds.b 38\n dc.w 100,64,50,50\n ds.b 900\n dc.b 1,0\n ds.b 128\n dc.b "M.K."
        ds.b 1024+500\ntone: dcb.b 100,-2\n dcb.b 100,5`;
    const { sounds, modules, value, target } = scene({ draw, data });
    const tone = target.machine.peekBytes(value('tone'), 200);
    expect(sounds).toMatchObject([{ address: value('tone'), length: 200, rate: 8007 }]);
    expect([...fs.readFileSync(sounds[0].file).subarray(44 + 99, 44 + 101)]).toEqual([126, 133]);
    expect(modules).toMatchObject([{ address: value('song'), title: 'tune' }]);
    expect(fs.readFileSync(modules[0].file)).toEqual(
      Buffer.concat([target.machine.peekBytes(value('song'), 2108), tone]),
    );
  });
});

test('dump cuts, enlarges and marks', () => {
  const { run, attempt, file } = guest(STRIPES);
  const { width, height } = run(`frame 3; dump "${file('a.png')}" area=0,0,16,8 scale=4 mark=8,4`);
  const { data } = PNG.sync.read(fs.readFileSync(file('a.png')));
  const at = (x, y) => data.readUIntBE(4 * (y * width + x), 3);
  expect([width, height]).toEqual([64, 32]);
  expect([at(15, 0), at(16, 0), at(32, 16), at(32, 14)]).toEqual([0x001122, 0xff0000, 0x00ff00, 0xff00ff]);
  expect(attempt(`dump "${file('a.png')}" area=310,0,16,8`).text).toContain(
    "not within the picture's 320x200",
  );
});

test('hunt lists any number of places', () => {
  const { run } = guest(STRIPES);
  const { count, candidates, lines } = run('frame 3; hunt start; hunt is $0f0f; hunt list');
  expect([candidates.length, lines.length]).toEqual([count, count + 1]);
  expect(count).toBeGreaterThan(4000 - 1);
  expect(run('hunt list 30').candidates).toHaveLength(30);
});
