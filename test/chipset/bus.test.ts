import { describe, expect, it } from 'vitest';
import { boot, moves, resultsOf, showing, STANDARD_WINDOW } from '../machine/guest.ts';

/** The cycles that a NOP in chip RAM takes in the middle of the picture. */
function nopTime(registers, dma = 0) {
  const { machine, pokeWords } = showing(moves({ ...STANDARD_WINDOW, ...registers }));
  pokeWords(0x1000, Array(200).fill(0x4e71));
  while (machine.beam.vpos !== 100 || machine.beam.hpos < 0x40) machine.run({ instructions: 1 });
  machine.setRegister('pc', 0x1000);
  if (dma) {
    machine.poke(0xdff096, 2, dma);
    machine.poke(0xdff040, 2, 0x0f00);
    machine.poke(0xdff054, 4, 0x40000);
    machine.poke(0xdff058, 2, (50 << 6) | 20);
  }
  machine.run({ instructions: 2 });
  const start = machine.cycle;
  machine.run({ instructions: 24 });
  return (machine.cycle - start) / 24;
}

describe('the chip bus', () => {
  it('costs the CPU nothing up to four lores planes, and then a slot in eight for each', () => {
    expect([0, 4, 5, 6].map((planes) => nopTime({ BPLCON0: planes << 12 }))).toEqual([4, 4, 16 / 3, 8]);
  });

  it('lets the CPU in after three blitter slots, and not at all if the blitter has priority', () => {
    expect(nopTime({}, 0x0400)).toBeCloseTo(10, 0);
    const { machine, runTo, pokeWords } = boot(
      ' move.w #$8640,DMACON(a6)\n move.w #$0f00,BLTCON0(a6)\n move.l #$40000,BLTDPTH(a6)\n move.w #50*64+20,BLTSIZE(a6)\nstarted: jsr $1000',
    );
    pokeWords(0x1000, [0x4e75]);
    const started = runTo('started');
    expect(runTo('done') - started).toBeGreaterThan(50 * 20 * 8);
    expect(machine.chips.customRegister(2) & 0x4000).toBe(0);
  });
});

describe('the beam', () => {
  const frameLengths = (body, config) => {
    const { machine } = boot(`${body}\n stop #$2700`, '', config);
    const starts = [2, 3, 4].map(
      (untilFrame) => (machine.run({ untilFrame }), machine.cycle - 2 * machine.beam.hpos),
    );
    return [starts[1] - starts[0], starts[2] - starts[1]];
  };

  it('has 313 lines of 227 slots in PAL, and one fewer in every other interlaced field', () => {
    expect(frameLengths('', {})).toEqual([313 * 454, 313 * 454]);
    expect(frameLengths(' move.w #4,BPLCON0(a6)', {})).toEqual([313 * 454, 312 * 454]);
  });

  it('has 263 lines of 227 and 228 slots by turns in NTSC', () => {
    const [first, second] = frameLengths('', { ntsc: true });
    expect(first + second).toBe(2 * 263 * 455);
  });
});

describe('interrupts', () => {
  const handlers = [1, 2, 3, 4, 5, 6]
    .map(
      (level) =>
        `level${level}: move.w #${level},(a5)+\n move.w #${[7, 8, 0x70, 0x780, 0x1800, 0x2000][level - 1]},INTREQ(a6)\n rte`,
    )
    .join('\n');
  const install = [1, 2, 3, 4, 5, 6].map((level) => ` move.l #level${level},${0x60 + 4 * level}\n`).join('');

  it('come highest level first, and only above the mask', () => {
    const body = (mask) =>
      `${install} move.w #$ffff,INTENA(a6)\n move.w #$a88c,INTREQ(a6)\n move #$2${mask}00,sr\n nop\n nop`;
    expect(resultsOf(body(0), handlers)).toEqual([6, 5, 4, 2, 1]);
    expect(resultsOf(body(4), handlers)).toEqual([6, 5]);
  });

  it('end a STOP at the top of the frame', () => {
    const { machine, runTo } = boot(`${install} move.w #$c020,INTENA(a6)\n stop #$2000`, handlers);
    runTo('level3');
    expect([machine.frame, machine.beam.vpos]).toEqual([1, 0]);
  });
});

describe('the serial port', () => {
  it('sends each byte in ten bit times', () => {
    const send = (byte) =>
      `w${byte}: btst #5,SERDATR(a6)\n beq.s w${byte}\n move.w #$100+${byte},SERDAT(a6)\n`;
    const { machine, runTo } = boot(
      ` move.w #999,SERPER(a6)\n${[72, 105, 33].map(send).join('')}idle: btst #4,SERDATR(a6)\n beq.s idle`,
    );
    const start = machine.cycle;
    expect((runTo('done') - start) / 2000).toBeCloseTo(30, 0);
    expect(Buffer.from(machine.ports.takeSerialOutput()).toString()).toBe('Hi!');
    expect(machine.ports.takeSerialOutput()).toHaveLength(0);
  });
});

describe('the mouse', () => {
  it('turns the counters and grounds its buttons', () => {
    const { machine } = boot('');
    const seen = () => [
      machine.peek(0xdff00a, 2),
      machine.peek(0xbfe001, 1) & 0x40,
      machine.peek(0xdff016, 2) & 0x400,
    ];
    expect(seen()).toEqual([0, 0x40, 0x400]);
    machine.ports.moveMouse(5, -2);
    machine.ports.setMouseButton('left', true);
    expect(seen()).toEqual([0xfe05, 0, 0x400]);
    machine.ports.setMouseButton('right', true);
    expect(seen()).toEqual([0xfe05, 0, 0]);
  });
});
