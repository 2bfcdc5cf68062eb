import { expect, test } from 'vitest';
import { boot } from '../machine/guest.ts';

const [SQUARE, TABLE, STEADY] = [0x10000, 0x10100, 0x10200];
const PAL_CLOCK = 3_546_895;

const voice = (index: number, address: number, words: number, period: number, volume = 64) => `
  move.l #${address},AUD${index}LCH(a6)
  move.w #${words},AUD${index}LEN(a6)
  move.w #${period},AUD${index}PER(a6)
  move.w #${volume},AUD${index}VOL(a6)
`;
const start = (voices: number, adkcon = 0) =>
  ` move.w #${0x8000 | adkcon},ADKCON(a6)\n move.w #${0x8200 | voices},DMACON(a6)\n`;

/** One second, from a little after the start. A period of the square wave is eight samples. */
function listen(body: string, table: number[] = [], config = {}, filtered = false) {
  const { machine, pokeWords } = boot(body, '', config);
  pokeWords(SQUARE, [0x6464, 0x6464, 0x9c9c, 0x9c9c]);
  pokeWords(STEADY, [0x6464]);
  pokeWords(TABLE, table);
  const samples: number[] = [];
  machine.ports.recordSound((played) => samples.push(...played), { filtered });
  machine.run({ untilCycle: machine.cycle + 2 * machine.cyclesPerSecond });
  const side = (first: number) =>
    Array.from({ length: 44_100 }, (_, index) => samples[20_000 + 2 * index + first]);
  return { left: side(0), right: side(1), seconds: samples.length / 2 / 44_100 };
}

const hertz = (side: number[]) => side.filter((sample, index) => sample > 0 && side[index - 1] <= 0).length;
/** The level at the top of a square wave, in the middle of the ringing that a band limit gives it. */
function peak(side: number[]): number {
  const sorted = side.toSorted((a, b) => a - b);
  return sorted[Math.floor(0.75 * sorted.length)];
}
const expectNear = (value: number, wanted: number, within = 1) =>
  expect(Math.abs(value - wanted)).toBeLessThanOrEqual(within);

test.each([
  [124, false, PAL_CLOCK],
  [1008, false, PAL_CLOCK],
  [200, true, 3_579_545],
])('period %i plays at its pitch (NTSC: %s)', (period, ntsc, clock) => {
  const { left, seconds } = listen(voice(0, SQUARE, 4, period) + start(1), [], { ntsc });
  expectNear(hertz(left), clock / period / 8);
  expect(seconds).toBeCloseTo(2, 1);
});

/** How strong a pitch is, under a Hann window. */
function strengthAt(side: number[], pitch: number): number {
  const turn = (2 * Math.PI * pitch) / 44_100;
  const hann = (index: number) => 1 - Math.cos((2 * Math.PI * index) / side.length);
  const along = (wave) =>
    side.reduce((sum, sample, index) => sum + sample * hann(index) * wave(turn * index), 0);
  return (2 * Math.hypot(along(Math.sin), along(Math.cos))) / side.length;
}

const decibels = (ratio: number) => 20 * Math.log10(ratio);

test.each([
  ['raw', false, '', () => 1],
  ['fixed', true, '', (pitch) => 1 / Math.hypot(1, pitch / 4421)],
  [
    'fixed and lit',
    true,
    ' bclr #1,CIAA+PRA',
    (pitch) => 1 / Math.hypot(1, pitch / 4421) / Math.hypot(1 - (pitch / 3090.5) ** 2, pitch / 3090.5 / 0.66),
  ],
])(
  "a square wave's overtones have the analogue strength, and none folds back: %s",
  (_, filtered, light, gain) => {
    const pitch = PAL_CLOCK / 443 / 8;
    const { left } = listen(light + voice(0, SQUARE, 4, 443) + start(1), [], {}, filtered);
    const ideal = (overtone: number) => (12_800 * 4) / Math.PI / overtone;
    for (let overtone = 1; overtone * pitch < 15_100; overtone += 2) {
      const wanted = ideal(overtone) * gain(overtone * pitch);
      expectNear(decibels(strengthAt(left, overtone * pitch) / wanted), 0, 0.2);
    }
    for (let overtone = 23; overtone < 90; overtone += 2)
      expect(decibels(strengthAt(left, overtone * pitch) / ideal(1))).toBeLessThan(-80);
  },
);

test('volume is linear up to 64, and bit 6 alone is full', () => {
  const peaks = [0, 16, 64, 100].map((volume) =>
    peak(listen(voice(0, SQUARE, 4, 5000, volume) + start(1)).left),
  );
  expect(peaks).toEqual([0, 3200, 12_800, 12_800]);
});

test('voices 0 and 3 are on the left, and 1 and 2 on the right', () => {
  const { left, right } = listen(
    [1, 2, 4, 8].map((volume, index) => voice(index, STEADY, 1, 500, volume)).join('') + start(15),
  );
  expect([new Set(left), new Set(right)]).toEqual([new Set([200 * 9]), new Set([200 * 6])]);
});

test('a voice that modulates the volume of the next is silent itself', () => {
  const { left, right } = listen(
    voice(0, TABLE, 2, 10_000) + voice(1, STEADY, 1, 500) + start(3, 0x01),
    [0, 32],
  );
  expect([peak(left), peak(right)]).toEqual([0, 6400]);
  expectNear(hertz(right.map((sample) => sample - 3200)), PAL_CLOCK / 10_000 / 4);
});

test('a voice modulates the period of the next', () => {
  const { right } = listen(
    voice(0, TABLE, 2, 44_336) + voice(1, SQUARE, 4, 2000) + start(3, 0x10),
    [200, 400],
  );
  expectNear(hertz(right), (PAL_CLOCK / 200 / 8 + PAL_CLOCK / 400 / 8) / 2, 10);
});

test('none is lost while a blit keeps the CPU waiting for several frames', () => {
  const blit = ` move.w #$8640,DMACON(a6)\n move.l #$40000,BLTDPTH(a6)\n move.w #$f00,BLTCON0(a6)\n clr.w BLTSIZE(a6)`;
  expect(listen(`${blit}\n movem.l (a5),d0-d7`).seconds).toBeCloseTo(2, 2);
});

test('an interrupt outlives a write that clears it in the same slot', () => {
  const { machine } = boot(
    ' move.w #200,AUD0PER(a6)\n clr.w AUD0DAT(a6)\n move.w #$80,INTREQ(a6)\n stop #$2700',
  );
  const requested = () => machine.peek(0xdff01e, 2) & 0x80;
  const tick = () => machine.run({ untilCycle: machine.cycle + 2 });
  machine.run({ untilCycle: machine.cycle + 100 });
  const start = machine.snapshot();
  while (!requested()) tick();
  const arrival = machine.cycle;
  const afterClearingAt = (cycle: number) => {
    machine.restore(start);
    machine.run({ untilCycle: cycle });
    machine.poke(0xdff09c, 2, 0x80);
    machine.run({ untilCycle: arrival + 20 });
    return requested();
  };
  expect([arrival - 2, arrival].map(afterClearingAt)).toEqual([0x80, 0]);
});

test('the interrupt comes once for each pass through the sample', () => {
  const wait = 'wait: btst #7,INTREQR+1(a6)\n beq.s wait\nheard: move.w #$80,INTREQ(a6)\n bra.s wait';
  const { runTo } = boot(voice(0, SQUARE, 100, 227) + start(1) + wait);
  const [, second, third] = [0, 1, 2].map(() => runTo('heard'));
  expectNear(third - second, 2 * 200 * 227, 40);
});
