/** A ROM whose copper changes the display at random in mid-line, while the CPU and the blitter draw into it. */
import fc from 'fast-check';
import { moves, plainAmiga, romOf, STANDARD_WINDOW, wait } from './guest.ts';

/** The copper list, and the noise that the planes, sprites and blits are made of. */
const [LIST, NOISE, SIZE] = [0x8000, 0xa000, 0x2000];

const { rom: scaffold } = romOf(
  `    lea ${0xfc0000 + LIST},a0
       lea ${LIST},a1
       move.w #${SIZE / 2 - 1},d0
copy:  move.l (a0)+,(a1)+
       dbf d0,copy
       move.w #2,COPCON(a6)
       move.l #${LIST},COP1LCH(a6)
       move.w #$83e0,DMACON(a6)
draw:  move.w CLXDAT(a6),d1
       add.w VHPOSR(a6),d1
       add.w d1,d0
       and.w #${SIZE - 2},d0
       lea ${NOISE},a0
       eor.w d1,(a0,d0.w)
       bra.s draw`,
);

const word = fc.nat(0xffff);
const inNoise = fc.nat(SIZE / 2 - 1).map((index) => NOISE + 2 * index);
const numbered = (count, nameOf, value) =>
  fc.tuple(fc.nat(count - 1), value).map(([index, chosen]) => ({ [nameOf(index)]: chosen }));

const change = fc.oneof(
  ...['BPLCON1', 'BPLCON2', 'BPLCON3', 'CLXCON', 'COLOR00', 'COLOR17', 'BPL1DAT'].map((name) =>
    fc.record({ [name]: word }),
  ),
  fc.record({ BPLCON0: word.map((bits) => (bits & 0xfc01) | 0x200) }),
  fc.record({ DDFSTRT: fc.nat(0x60), DDFSTOP: fc.integer({ min: 0x60, max: 0xe4 }) }),
  fc.record({ DMACON: fc.constantFrom(0x8100, 0x8100, 0x0100, 0x8400, 0x0400) }),
  numbered(6, (plane) => `BPL${plane + 1}PT`, inNoise),
  numbered(8, (sprite) => `SPR${sprite}PT`, inNoise),
  numbered(8, (sprite) => `SPR${sprite}POS`, word),
  numbered(8, (sprite) => `SPR${sprite}DATA`, word),
  fc.record({
    BLTCON0: word,
    BLTCON1: word,
    BLTCPT: inNoise,
    BLTDPT: inNoise,
    BLTSIZE: fc.constant(3 * 64 + 9),
  }),
);
const lines = fc.array(fc.tuple(fc.nat(0x70), change, change), { minLength: 180, maxLength: 180 });
const guest = fc.tuple(lines, fc.uint8Array({ minLength: SIZE, maxLength: SIZE }));

export function randomDisplay(seed: number) {
  const [[changes, noise]] = fc.sample(guest, { seed, numRuns: 1, unbiased: true });
  const list = [
    ...moves({ ...STANDARD_WINDOW, BPLCON0: 0x5200, COLOR01: 0xfff }),
    ...changes.flatMap(([pair, ...values], line) => [
      ...wait(0x2c + line, 2 * pair),
      ...values.flatMap(moves),
    ]),
    ...wait(0xff, 0xfe),
  ];
  const rom = scaffold.slice();
  rom.set(Buffer.from(Uint16Array.from(list).buffer).swap16(), LIST);
  rom.set(noise, NOISE);
  return { ...plainAmiga, model: seed % 2 ? 'a500' : 'a500plus', slowKb: 512, ntsc: seed % 3 === 0, rom };
}
