import { describe, expect, it } from 'vitest';
import { boot, moves, RESULTS, resultsOf, showing, STANDARD_WINDOW, wait } from '../machine/guest.ts';

const NOP = 0x4e71;
const DATA = 0x20000;

/** The words that these instructions store when they run from chip RAM. */
const fromChipRam = (code) =>
  resultsOf(
    ' lea code(pc),a0\n lea $1000,a1\n moveq #63,d0\ncopy: move.w (a0)+,(a1)+\n dbf d0,copy\n jsr $1000',
    `code: ${code}\n rts`,
  );

/** All the values that the CPU, running from the ROM, reads at an address during line 100. */
function seenAt(address, list, memory, start = '') {
  const body = `${start}
await: move.l VPOSR(a6),d0
       and.l #$1ff00,d0
       cmp.l #100<<8,d0
       bne.s await
       lea ${RESULTS},a5
       moveq #99,d1
read:  move.w ${address},(a5)+
       dbf d1,read
       bra.s await`;
  return new Set(showing(list, memory, body).peekWords(RESULTS + 20, 90));
}

describe('an address at which nothing answers', () => {
  it.each([
    '$dff000',
    '$dff106',
    '$dff1fe',
    '$c00180',
    '$de1000',
    '$200000',
    '$dd0000',
    '$e90000',
    '$f00000',
  ])('gives the word just prefetched from chip RAM: %s', (address) => {
    const read = (size, offset) =>
      ` clr.w d0\n move.${size} ${address}+${offset},d0\n nop\n move.w d0,(a5)+\n`;
    expect(fromChipRam(read('w', 0) + read('b', 0) + read('b', 1))).toEqual([NOP, 0x4e, 0x71]);
  });

  it('keeps the last word written to the chips while the CPU runs from the ROM', () => {
    const body = ' move.w #$1234,$1fe(a6)\n move.w $f00000,(a5)+\n move.b #$56,$200000\n move.w (a6),(a5)+';
    expect(resultsOf(body)).toEqual([0x1234, 0x5656]);
  });

  it('gives the words of the bitplanes', () => {
    const list = moves({ ...STANDARD_WINDOW, DIWSTRT: 0x6481, BPLCON0: 0x1200, BPL1PT: DATA });
    expect(seenAt('$dff000', list, { [DATA]: Array(400).fill(0xabcd) })).toContain(0xabcd);
  });

  it('gives both words of the copper’s instructions', () => {
    const list = [
      ...wait(99),
      ...Array(600)
        .fill(moves({ COLOR01: 0x777 }))
        .flat(),
    ];
    expect(seenAt('$200000', list, {})).toEqual(new Set([0x182, 0x777]));
  });

  it('gives the words of sprites and voices', () => {
    const sprite = { [DATA]: [0x6440, 0x8000, ...Array(60).fill(0x5151)] };
    expect(seenAt('$dff106', moves({ SPR7PT: DATA }), sprite)).toContain(0x5151);
    const voice = moves({ AUD2LC: DATA, AUD2LEN: 8, AUD2PER: 124, DMACON: 0x8004 });
    expect(seenAt('$dff106', voice, { [DATA]: Array(8).fill(0x7272) })).toContain(0x7272);
  });

  it.each([
    [0x0800, [0x1111]],
    [0x0400, [0x2222]],
    [0x0200, [0x3333]],
    [0x01ff, [0xffff]],
    [0x090f, [0x1111, 0xeeee]],
  ])('gives the words that the blitter moves with BLTCON0 %i', (BLTCON0, words) => {
    const sources = { BLTAPT: DATA, BLTBPT: DATA + 0x2000, BLTCPT: DATA + 0x4000 };
    const memory = Object.fromEntries(
      Object.values(sources).map((at, index) => [at, Array(2000).fill(0x1111 * (index + 1))]),
    );
    const blit = { BLTCON0, BLTAFWM: -1, BLTALWM: -1, ...sources, BLTDPT: 0x40000, BLTDMOD: 6 };
    const list = [...wait(99), ...moves({ ...blit, BLTSIZE: 600 * 64 + 3 })];
    const seen = seenAt('$dff000', list, memory, ' move.w #2,COPCON(a6)');
    expect(seen.size).toBeGreaterThan(0);
    expect(words).toEqual(expect.arrayContaining([...seen]));
  });
});

describe('a read of a register that can only be written', () => {
  it('writes the word on the bus to it', () => {
    expect(resultsOf(' move.w #$8021,$1fe(a6)\n tst.w INTENA(a6)\n move.w INTENAR(a6),(a5)+')).toEqual([
      0x21,
    ]);
  });

  it('writes nothing if the debugger makes it', () => {
    const { machine, runTo } = boot(' move.w #$8021,$1fe(a6)');
    runTo('done');
    const before = machine.snapshot();
    machine.peekBytes(0xdff000, 0x200);
    expect(Buffer.compare(machine.snapshot(), before)).toBe(0);
  });
});

describe('what a Kickstart looks for', () => {
  it('finds $40 in the odd bytes of the empty clock socket, whatever it wrote', () => {
    const code = ` move.b #5,$dc0037\n moveq #0,d0\n move.b $dc0037,d0\n move.w d0,(a5)+
      move.w $dcfffc,d0\n nop\n move.w d0,(a5)+`;
    expect(fromChipRam(code)).toEqual([0x40, 0x4e40]);
  });

  it('finds all ones for Denise’s number, and where a board would describe itself', () => {
    expect(fromChipRam(' move.w $7c(a6),(a5)+\n move.w $e80000,(a5)+')).toEqual([0xffff, 0xffff]);
  });

  it('finds no second board after the fast RAM, which stays where it was put', () => {
    const body = ` move.b #$20,$e80048\n move.w $e80000,(a5)+
      move.w #7,$200000\n move.b #$40,$e80048\n move.w $200000,(a5)+`;
    expect(resultsOf(body, '', { fastKb: 512 })).toEqual([0xffff, 7]);
  });
});
