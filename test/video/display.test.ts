import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { moves, RESULTS, showing, STANDARD_WINDOW, wait } from '../machine/guest.ts';

const planeAt = (plane) => 0x10000 + plane * 0x4000;
const pointers = Object.fromEntries([0, 1, 2, 3, 4, 5].map((plane) => [`BPL${plane + 1}PT`, planeAt(plane)]));
const colourName = (index) => `COLOR${String(index).padStart(2, '0')}`;
const palette = Object.fromEntries(
  Array.from({ length: 32 }, (_, index) => [colourName(index), 0x800 + 2 * index]),
);
const screen = (registers) => moves({ ...STANDARD_WINDOW, ...pointers, ...palette, ...registers });
const HIRES = { DDFSTRT: 0x3c, DDFSTOP: 0xd4 };

/** Up to sixteen pixels at the start of the first row. */
const planesOf = (pixels) =>
  Object.fromEntries(
    [0, 1, 2, 3, 4, 5].map((plane) => [
      planeAt(plane),
      [pixels.reduce((word, pixel, x) => word | (((pixel >> plane) & 1) << (15 - x)), 0)],
    ]),
  );

describe('bitplanes', () => {
  it('show any pixels, with the odd and the even planes each delayed by its own amount', () => {
    const pixels = fc.array(fc.nat(31), { minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(pixels, fc.nat(15), fc.nat(15), (row, odd, even) => {
        const { registers } = showing(screen({ BPLCON0: 0x5200, BPLCON1: (even << 4) | odd }), planesOf(row));
        const wanted = Array.from(
          { length: 32 },
          (_, x) => (row[x - odd] & 0b10101) | (row[x - even] & 0b01010),
        );
        expect(registers(0, 0, 32)).toEqual(wanted);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('add the modulo at the end of each row', () => {
    const memory = { [planeAt(0) + 50]: [0x8000], [planeAt(1) + 40]: [0x4000] };
    expect(showing(screen({ BPLCON0: 0x2200, BPL1MOD: 10 }), memory).registers(0, 1, 3)).toEqual([1, 2, 0]);
  });

  it('go on at the bottom of chip RAM after its top', () => {
    const memory = { 0x7fffa: [0x8000, 0x8000, 0x8000], 0: [0x4000, 0x2000] };
    const row = showing(screen({ BPLCON0: 0x1200, BPL1PT: 0x7fffa }), memory).registers(0, 0, 80);
    expect(row.flatMap((pixel, x) => (pixel ? [x] : []))).toEqual([0, 16, 32, 49, 66]);
  });

  it('make the picture twice as wide in hires', () => {
    const { picture, registers } = showing(screen({ BPLCON0: 0xc200, ...HIRES }), planesOf([1, 2, 4, 8, 15]));
    expect([picture.width, picture.height, registers(0, 0, 6)]).toEqual([640, 200, [1, 2, 4, 8, 15, 0]]);
  });

  it('leave no gap where hires gives way to lores late in a fetch unit', () => {
    for (const count of [0x60, 0x62]) {
      const list = [...screen({ BPLCON0: 0x9200 }), ...wait(0x2c, count), ...moves({ BPLCON0: 0x1200 })];
      const row = showing(list, { [planeAt(0)]: Array(40).fill(0xffff) }).registers(0, 0, 400);
      expect(row).not.toContain(0);
    }
  });

  it('show what memory held also where a line fetches again after adding its modulo', () => {
    // The fetch begins at the end of each line and adds the modulo early in the next, which leads back to this word.
    const changing = (BPL1PT) => {
      const late = { DIWSTOP: 0xf4ff, DDFSTRT: 0xdc, DDFSTOP: 8, BPL1MOD: -10, BPLCON0: 0x9200, BPL1PT };
      const body = ` lea ${BPL1PT},a0\nchange: not.w (a0)\n addq.w #1,d0\n lsl.w d0,d1\n bra.s change`;
      return showing(screen(late), {}, body).machine.picture('full').registers;
    };
    const [amidPage, endingPage] = [0x10040, 0x100fe].map(changing);
    expect(amidPage).toContain(1);
    expect(Buffer.compare(endingPage, amidPage)).toBe(0);
  });

  it('show what memory held when each word was fetched', () => {
    const race = `frame: cmp.b #$20,VHPOSR(a6)
       bne.s frame
       lea ${planeAt(0)},a0
       clr.w (a0)
       clr.w 38(a0)
line:  cmp.w #$2c60,VHPOSR(a6)
       blo.s line
       st (a0)
       st 38(a0)
       bra.s frame`;
    const { registers } = showing(screen({ BPLCON0: 0x1200 }), {}, race);
    expect([registers(0, 0, 1), registers(304, 0, 1)]).toEqual([[0], [1]]);
  });
});

describe('colour modes', () => {
  it('halves the brightness under a sixth plane', () => {
    expect(showing(screen({ BPLCON0: 0x6200 }), planesOf([3, 35])).colours(0, 0, 2)).toEqual([0x806, 0x403]);
  });

  it('holds a colour and modifies one channel', () => {
    const { colours } = showing(screen({ BPLCON0: 0x6a00 }), planesOf([1, 0x1f, 0x23, 0x37, 2]));
    expect(colours(0, 0, 5)).toEqual([0x802, 0x80f, 0x30f, 0x37f, 0x804]);
  });

  it('lays one playfield over the other', () => {
    const shown = (BPLCON2) =>
      showing(screen({ BPLCON0: 0x4600, BPLCON2 }), planesOf([4, 2, 6, 0])).registers(0, 0, 4);
    expect([shown(0), shown(0x40)]).toEqual([
      [2, 9, 2, 0],
      [2, 9, 9, 0],
    ]);
  });
});

describe('sprites', () => {
  const SPRITE = 0x8000;
  const parked = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((sprite) => [`SPR${sprite}PT`, 0x9000]));
  const withSprite = (registers, planes = {}) =>
    showing(screen({ BPLCON0: 0x1200, SPR0PT: SPRITE, ...parked, ...registers }), {
      [SPRITE]: [0x2c40, 0x2e01, 0xa000, 0x6000, 0x8000, 0, 0, 0],
      ...planes,
    });

  it('show from their position to their last line', () => {
    const { registers, machine } = withSprite({});
    expect([0, 1, 2].map((y) => registers(0, y, 5))).toEqual([
      [0, 17, 18, 19, 0],
      [0, 17, 0, 0, 0],
      [0, 0, 0, 0, 0],
    ]);
    expect(machine.spritePosition(0)).toEqual({ x: 1, y: 0 });
  });

  it('go behind or in front of the playfield', () => {
    const shown = (BPLCON2) => withSprite({ BPLCON2 }, planesOf([1, 1])).registers(0, 0, 3);
    expect([shown(0), shown(0x08)]).toEqual([
      [1, 1, 18],
      [1, 17, 18],
    ]);
  });

  it('collide with the planes that CLXCON asks for', () => {
    const touches = (pixels) =>
      withSprite({ CLXCON: 0x41 }, planesOf(pixels)).machine.chips.customRegister(0xe) & 2;
    expect([touches([1, 0]), touches([0, 1])]).toEqual([0, 2]);
  });

  it('have collided as soon as the beam has passed them', () => {
    const body = `poll: btst #1,CLXDAT+1(a6)\n beq.s poll\n move.w VHPOSR(a6),(a5)\n bra.s poll`;
    const list = screen({ BPLCON0: 0x1200, SPR0PT: SPRITE, ...parked, CLXCON: 0x41 });
    const memory = { [SPRITE]: [0x2c40, 0x2d01, 0x8000, 0, 0, 0], ...planesOf([0, 1]) };
    const [seenAt] = showing(list, memory, body).peekWords(RESULTS, 1);
    expect(seenAt).toBeGreaterThan(0x2c40);
    expect(seenAt).toBeLessThan(0x2c70);
  });

  it.each([0x4200, 0xc200])(
    'look the same when collisions are read all the time, with BPLCON0 %i',
    (BPLCON0) => {
      const stripes = [0x28, 0x30, 0x70].flatMap((count) => [
        ...wait(0x2c, count),
        ...moves({ COLOR00: count }),
      ]);
      const list = [...screen({ BPLCON0, SPR0PT: SPRITE, ...parked }), ...stripes];
      const memory = { [SPRITE]: [0x2c44, 0x2d01, 0xf0f3, 0x1234, 0, 0], ...planesOf([1, 2, 4, 8, 15]) };
      const [read, unread] = ['poll: tst.w CLXDAT(a6)\n bra.s poll', ''].map((body) =>
        Buffer.from(showing(list, memory, body).machine.picture('full').colours.buffer),
      );
      expect(read.equals(unread)).toBe(true);
    },
  );

  it('fetch again from the second slot after their DMA has come on', () => {
    const wordsFetched = (count) => {
      const list = [
        ...screen({ SPR0PT: SPRITE, ...parked }),
        ...wait(0x2b, 0x80),
        ...moves({ DMACON: 0x0020 }),
        ...wait(0x2c, count),
        ...moves({ DMACON: 0x8020 }),
      ];
      const { machine } = showing(list, { [SPRITE]: [0x2c40, 0x2e00] });
      while (machine.beam.vpos < 0x2d) machine.run({ instructions: 1 });
      return (machine.chips.pointers.sprites[0] - SPRITE - 4) / 2;
    };
    expect([0x0e, 0x10, 0x12].map(wordsFetched)).toEqual([2, 1, 0]);
  });

  it.each([0, 3, 7])('lose a write to their pointer that comes just before a fetch: sprite %i', (sprite) => {
    const lostAt = (half, value) =>
      [-2, 0, 2, 4].filter((distance) => {
        const list = [
          ...screen({ ...parked, SPR0PT: 0x9000, [`SPR${sprite}PT`]: SPRITE }),
          // The write comes two slots after the count that the copper waits for.
          ...wait(0x2c, 0x14 + 4 * sprite + distance - 2),
          ...moves({ [`SPR${sprite}PT${half}`]: value }),
        ];
        const { machine } = showing(list, { [SPRITE]: [0x2c40, 0x2d00] });
        while (machine.beam.vpos < 0x30) machine.run({ instructions: 20 });
        return machine.chips.pointers.sprites[sprite] < 0x9000;
      });
    expect([lostAt('H', 2), lostAt('L', 0xa000)]).toEqual([
      [0, 2],
      [0, 2],
    ]);
  });
});

describe('a window with a limit that the beam does not reach', () => {
  const shown = (limits, later = []) => {
    const list = [...screen({ BPLCON0: 0x1200, BPL1MOD: -40, ...limits }), ...later];
    const { registers } = showing(list, { [planeAt(0)]: Array(20).fill(0xffff) }).machine.picture('standard');
    return registers.filter(Boolean).length / 320;
  };

  it.each([
    [0x00, 0xc1, 0],
    [0x01, 0xc7, 0],
    [0x81, 0xc8, 200],
    [0x00, 0xc8, 200],
    [0x01, 0xff, 200],
  ])('from %i to 256 + %i shows %i rows', (start, stop, rows) => {
    expect(shown({ DIWSTRT: 0x2c00 + start, DIWSTOP: 0xf400 + stop })).toBe(rows);
  });

  it('stays shut for the rest of the frame in which it gets two such limits while shut', () => {
    expect(shown({}, [...wait(0x40, 0x10), ...moves({ DIWSTRT: 0x2c01, DIWSTOP: 0xf4ff })])).toBe(20);
  });

  it('is shut by the end of the frame if its last line never comes', () => {
    expect(shown({ DIWSTRT: 0x4081, DIWSTOP: 0x7fc1 })).toBe(256 - 20);
  });
});

describe('crops', () => {
  const list = [...screen({ BPLCON0: 0x1200, DIWSTRT: 0x4091, DIWSTOP: 0x9091 })];
  const sizeOf = ({ width, height }) => [width, height];

  it('are the window, the standard screen, or all that is visible', () => {
    const { machine } = showing(list);
    expect(['window', 'standard', 'full'].map((crop) => sizeOf(machine.picture(crop)))).toEqual([
      [256, 80],
      [320, 256],
      [376, 287],
    ]);
  });

  it('weave the fields of an interlaced screen, the long one first', () => {
    const colourByField = `field: move.w VPOSR(a6),d0
       rol.w #1,d0
       and.w #1,d0
       move.w d0,COLOR00(a6)
       bra.s field`;
    const { machine, picture, colours } = showing(
      moves({ ...STANDARD_WINDOW, BPLCON0: 0x0204 }),
      {},
      colourByField,
    );
    expect([sizeOf(picture), colours(0, 0, 1), colours(0, 1, 1)]).toEqual([[320, 400], [1], [0]]);
    expect(sizeOf(machine.picture('standard'))).toEqual([320, 256]);
  });
});

describe('the copper', () => {
  const colour = (COLOR00) => moves({ COLOR00 });
  const start = moves({ ...STANDARD_WINDOW, COLOR00: 0 });

  it('changes a colour on the line that it waited for', () => {
    const { colours } = showing([...start, ...wait(0x30), ...colour(0xf00)]);
    expect([colours(0, 3, 1), colours(0, 4, 1)]).toEqual([[0], [0xf00]]);
  });

  it('makes one move in eight pixels', () => {
    const row = showing([...start, ...wait(0x2c, 0x60), ...[1, 2, 3].flatMap(colour)]).colours(0, 0, 320);
    expect([row.indexOf(2) - row.indexOf(1), row.indexOf(3) - row.indexOf(2)]).toEqual([8, 8]);
  });

  it('skips a move once the beam has passed', () => {
    const after = (line) =>
      showing([...start, ...wait(0x2a), (line << 8) | 1, 0xffff, ...colour(7)]).colours(0, 0, 1);
    expect([after(0x29), after(0x2b)]).toEqual([[0], [7]]);
  });

  it('goes on after a blit where vAmiga 4.5 does, also among six planes', () => {
    const rows = Array.from({ length: 12 }, (_, row) => [
      ...wait(0x2c + row, 0x10),
      ...colour(0),
      ...wait(0x2c + row, 0x30 + 2 * (row & 3)),
      ...moves({ BLTSIZE: 65 + (row >> 2) }),
      ...[1, 0x7ffe, ...colour(7)],
    ]);
    const blit = moves({ BLTCON0: 0x0800 });
    const list = [...moves({ ...STANDARD_WINDOW, ...pointers, BPLCON0: 0x6200 }), ...blit, ...rows.flat()];
    const { colours } = showing(list, {}, ' move.w #2,COPCON(a6)');
    expect(rows.map((_, y) => colours(0, y, 320).indexOf(7))).toEqual([
      15, 31, 47, 55, 31, 47, 63, 71, 47, 63, 79, 87,
    ]);
  });

  it('jumps to its second list', () => {
    const list = [...start, ...moves({ COP2LC: 0x6000, COPJMP2: 0 }), ...colour(1)];
    expect(showing(list, { 0x6000: [...colour(2), 0xffff, 0xfffe] }).colours(0, 0, 1)).toEqual([2]);
  });

  it('stops at a register that it may not write', () => {
    const list = [...start, ...moves({ BLTAFWM: 0 }), ...colour(1)];
    expect(showing(list).colours(0, 0, 1)).toEqual([0]);
    expect(showing(list, {}, ' move.w #2,COPCON(a6)').colours(0, 0, 1)).toEqual([1]);
  });
});
