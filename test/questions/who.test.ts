import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOTOR_ON, transfer } from '../chipset/floppy.ts';
import { execute, guest, STRIPES } from '../target/guest.ts';
import { BLIT, WAIT_FRAME } from './guests.ts';

/** A screen of planes at $20000, $24000 and so on. `code` runs once it is up, and `extra` ends the copper list. */
const screen = ({ code = '', extra = '', bplcon0 = 0x1200, routines = '' }) => `
start:  move.l  #copper,$dff080
        move.w  #$83a0,$dff096
        bsr     wait
        ${code}
idle:   bra.s   idle
${routines}
${WAIT_FRAME}
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,${bplcon0},$182,$f00,$104,$24
shown:  dc.w    ${[0, 1, 2, 3, 4, 5].map((plane) => [0xe0 + 4 * plane, 2 + (plane >> 2), 0xe2 + 4 * plane, (plane & 3) * 0x4000])}
        dc.w    ${[0, 1, 2, 3, 4, 5, 6, 7].map((sprite) => [0x120 + 4 * sprite, 4, 0x122 + 4 * sprite, sprite === 0 ? 0 : 0x100])}
        ${extra}
        dc.w    $ffff,$fffe`;

describe('who X,Y', () => {
  test('tells the layer, the planes and who set the colour on that line', () => {
    const { run, value } = guest(STRIPES);
    expect(run('frame 5; who 20,120')).toMatchObject({
      layer: 'playfield',
      colour: 0x0ff,
      register: 1,
      planes: [
        { plane: 1, address: 0x20000 + 120 * 40 + 2, bit: 11, value: 1 },
        { plane: 2, address: 0x30000 + 120 * 40 + 2, bit: 11, value: 0 },
      ],
      colourSetBy: { master: 'copper', pc: value('split') },
      master: 'cpu',
      pc: value('start.fill'),
    });
    expect(run('who 20,99').colourSetBy.pc).toBeLessThan(value('split'));
  });

  test('passes over writes that leave its bit alone, and goes on to earlier ones', () => {
    const code = 'bsr.s draw\n bsr wait\n bsr.s rub\n bsr wait\n bsr.s draw\n bsr wait\n bsr.s beside';
    const routines =
      'draw: bset #7,$20000\n rts\nrub: clr.l $20000\n rts\nbeside: move.w #$ffff,$20000\n rts';
    const { run, value } = guest(screen({ code, routines }));
    expect(run('frame 90; who 0,0')).toMatchObject({ pc: value('draw'), frame: 2, stack: [value('draw')] });
    expect(run('who again')).toMatchObject({ pc: value('rub'), frame: 1 });
    expect([run('who again').frame, run('who again').master]).toEqual([0, null]);
    expect(run('who go')).toMatchObject({ symbol: 'draw', frame: 0 });
    expect(value('[$20000].b')).toBe(0);
  });

  test('looks in the buffer that was shown, as it was when it was fetched', () => {
    const code = `
back:   bset    #7,$28000
        move.w  #$8000,shown+6
        bsr     wait
        move.w  #0,shown+6
late:   bclr    #7,$28000
        bset    #7,$20000`;
    const { run, value } = guest(screen({ code }));
    expect(run('frame 2; who 0,0')).toMatchObject({
      pc: value('back'),
      planes: [{ address: 0x28000, value: 1 }],
    });
  });

  test('names the code that started a blit', () => {
    const { run, value } = guest(screen({ code: 'move.w #$ff,d0\n bsr.s blit', routines: BLIT }));
    expect(run('frame 40; who 63,0')).toMatchObject({
      master: 'blitter',
      pc: value('kick'),
      stack: [value('blit')],
    });
    expect([run('who $20000 8; who again').master, run('who go').symbol]).toEqual([null, 'kick']);
  });

  test('finds the data of a sprite, and the playfield under it', () => {
    const code = 'move.l #$30483100,$40000\nshape: move.l #$00002000,$40004\nunder: st $20000+4*40+2';
    const { run, value } = guest(screen({ code }));
    expect(run('frame 4; who 18,4')).toMatchObject({
      layer: 'sprite 0',
      register: 18,
      pc: value('shape'),
      planes: [
        { address: 0x40004, bit: 13, value: 0 },
        { address: 0x40006, bit: 13, value: 1 },
      ],
    });
    expect(run('who under').pc).toBe(value('under'));
  });

  test('follows words that are written to the plane register, with no DMA', () => {
    const extra = 'dc.w $096,$0100,$4051,$fffe\nleft: dc.w $110,$ffff,$1fe,0\nright: dc.w $110,$ffff';
    const { run, value, target } = guest(screen({ extra }));
    run('frame 4');
    const lit = [...target.picture('window').registers.subarray(20 * 320, 21 * 320)];
    const [first, last] = [lit.indexOf(1), lit.lastIndexOf(1)].map((x) => run(`who ${x},20`));
    expect(first).toMatchObject({
      master: 'copper',
      pc: value('left'),
      planes: [{ address: 0xdff110, bit: 15 }],
    });
    expect(last).toMatchObject({ pc: value('right'), planes: [{ bit: 0 }] });
  });

  test('of dual playfields, asks only about the one in front', () => {
    const code = 'front: st $20000\n st $24000\nsecond: st $24001';
    const { run, value } = guest(screen({ code, bplcon0: 0x2600 }));
    expect(run('frame 4; who 0,0')).toMatchObject({ layer: 'playfield 1', pc: value('front') });
    expect(run('who 8,0')).toMatchObject({ layer: 'playfield 2', register: 9, pc: value('second') });
  });

  test('gives bits that spell the colour register, whatever the mode, the scroll and the modulos', () => {
    const code =
      'lea $20000,a0\n move.w #$c000-1,d1\n.fill: mulu #25173,d0\n add.w #13849,d0\n move.w d0,(a0)+\n dbf d1,.fill';
    const setting = fc.tuple(
      fc.constantFrom(0x5200, 0x3200, 0xc200, 0xa204),
      fc.nat(0xff),
      fc.nat(8),
      fc.nat(1e6),
    );
    fc.assert(
      fc.property(setting, ([bplcon0, scroll, modulo, seed]) => {
        const extra = `dc.w $102,${scroll},$108,${2 * modulo},$6001,$fffe,$102,${scroll ^ 0x35}`;
        const { run, target, value } = guest(screen({ code, extra, bplcon0 }));
        run('frame 50');
        const { width } = target.picture('window');
        for (const [x, y] of [
          [32 + (seed % (width - 64)), seed % 97],
          [33, 150],
        ]) {
          const { planes, register } = run(`who ${x},${y}`);
          const bits = planes.map(
            ({ address, bit }, plane) => ((value(`[${address}].w`) >> bit) & 1) << plane,
          );
          expect([bits.length, bits.reduce((sum, bit) => sum + bit)]).toEqual([
            (bplcon0 >> 12) & 7,
            register,
          ]);
        }
      }),
      { seed: 6, numRuns: 8 },
    );
  });

  test('refuses a pixel that is not there', () => {
    const { attempt } = guest(STRIPES);
    expect(attempt('who 0,0').text).toMatch(/no whole frame/);
    expect(attempt('frame 5; who 320,0').text).toMatch(/only 320x200/);
  });
});

describe('who ADDR', () => {
  const source = `
start:  addq.l  #1,long
second: addq.l  #1,long
other:  st      next
same:   move.l  long,long
        bra.s   same
long:   dc.l    0
next:   dc.w    0`;

  test('takes in the whole of the operand there, and nothing beside it', () => {
    const { run, value } = guest(source);
    expect(run('frame 2; who long')).toMatchObject({
      pc: value('second'),
      access: { size: 4, old: 1, value: 2 },
    });
    expect(run('who again').pc).toBe(value('start'));
    expect([run('who long 2').master, run('who long 6').pc]).toEqual([null, value('other')]);
  });

  test('names the disk, and the code that started its read', () => {
    const registers =
      'CIAA = $bfe001\nCIAB = $bfd000\nPRA = 0\nPRB = $100\nDDRB = $300\nDMACON = $96\nADKCON = $9e\n';
    const ofDisk = 'DSKPTH = $20\nDSKLEN = $24\nDSKSYNC = $7e\nINTREQ = $9c\nINTREQR = $1e\n';
    const read = transfer('read', 4, { address: 0x30000, sync: 0x4489 });
    const { run, file, value } = guest(
      `${registers}${ofDisk}start: lea $dff000,a6\n move.w #$7fff,$9a(a6)${MOTOR_ON}${read}idle: bra.s idle`,
    );
    fs.writeFileSync(file('blank.adf'), Buffer.alloc(901_120));
    expect(run(`insert df0 ${file('blank.adf')}; watch $30000; c`).master).toBe('disk');
    expect(run('delete; frame 2; who $30000')).toMatchObject({
      master: 'disk',
      pc: value(/transfer\d+/.exec(read)[0]) - 6,
    });
  });

  test('forgets an answer along with the past that it was in', () => {
    const { attempt, file } = guest(source);
    expect(attempt('step 5; who next; rstep 4; set d0=1; who go').text).toMatch(/no answer/);
    expect(attempt(`step 5; save ${file('s')}; who next; load ${file('s')}; who go`).text).toMatch(
      /no answer/,
    );
  });

  test("owns up to the debugger's changes", () => {
    expect(guest(source).run('frame; poke.w next 5; frame 40; who next')).toMatchObject({
      master: 'host',
      frame: 1,
    });
  });

  test('leaves the session as it was, also when it is interrupted', () => {
    const { run, target } = guest(source);
    run('frame 70');
    const before = target.machine.snapshot();
    const asking = execute(target, 'who long');
    asking.next();
    target.runner.interrupted = true;
    expect([...asking].at(-1).data.reason).toBe('interrupted');
    expect(run('who long').frame).toBe(0);
    expect(Buffer.compare(target.machine.snapshot(), before)).toBe(0);
  });
});

test('a copper bar behind empty planes is drawn by the copper', () => {
  const bar = STRIPES.replace(/#\$0f0f|#\$00ff/g, '#0').replace('$182,$0ff', '$180,$0ff');
  const { run, value } = guest(bar);
  expect(run('frame 5; who 50,150')).toMatchObject({
    layer: 'background',
    master: 'copper',
    pc: value('split'),
    frame: 4,
  });
  expect(run('who again').master).toBe('copper');
});

test('names the code that changed the copper list lately, but not one that has stood', () => {
  const code = 'bset #7,$20000\n bclr #7,$20000\npaint: move.w #$0f0,bar+2';
  const { run, value } = guest(screen({ code, extra: '\nbar: dc.w $180,$00f' }));
  const listChangedBy = { master: 'cpu', pc: value('paint') };
  expect(run('frame 5; who 100,100')).toMatchObject({ master: 'copper', pc: value('bar'), listChangedBy });
  expect(run('who 0,0').colourSetBy).toMatchObject({ master: 'copper', listChangedBy });
  expect(run('frame 50; who 100,100').listChangedBy).toBeUndefined();
});
