import { expect, test } from 'vitest';
import { deviceUser } from './devices.ts';

/** 200 samples at a period of 500 take 200,000 cycles. */
const CYCLE = 200_000;

/** `audio` fills in a request, `begin` sends it, and `await` waits for it. `request` has channel 1. */
const player = (code) =>
  deviceUser(`
audio   macro
        lea     request,a0
        lea     \\1,a1
        moveq   #34,d0
        move.l  4.w,a6
        jsr     -624(a6)        ; CopyMem
        move.w  #\\2,\\1+28
        move.b  #\\3,\\1+30
        move.l  #wave,\\1+34
        move.l  #200,\\1+38
        move.l  #500<<16|64,\\1+42
        move.w  #\\4,\\1+46
        endm
begin   macro
        lea     \\1,a1
        move.l  20(a1),a6
        jsr     -30(a6)
        endm
await   macro
        lea     \\1,a1
        exec    WaitIO
        endm
        move.l  #choice,request+34
        move.l  #1,request+38
        open    audio,0
${code}
done:   rts
one:    ds.b    68
two:    ds.b    68
wave:   dcb.w   100,$7f80
choice: dc.b    2`);

test.each([
  ['a write plays its cycles', ' audio one,3,$10,5\n begin one\n await one', 5],
  [
    'a second follows the first',
    ' audio one,3,$10,1\n audio two,3,$10,2\n begin one\n begin two\n await two',
    3,
  ],
  [
    'one can be started as soon as another is over',
    ' audio one,3,$10,1\n begin one\n await one\n begin one\n await one',
    2,
  ],
  [
    'an endless one is finished with its cycle',
    ' audio one,3,$10,0\n begin one\n audio two,11,$21,0\n begin two\n await one',
    1,
  ],
  [
    'the end of a cycle can be waited for',
    ' audio one,3,$10,0\n begin one\n audio two,14,0,0\n begin two\n await two',
    1,
  ],
])('%s', (_, code, cycles) => {
  const { run, value } = player(`before:${code}`);
  run('until before');
  const start = value('cycle');
  run('until done');
  expect((value('cycle') - start) / CYCLE).toBeCloseTo(cycles, 0);
  expect(value('d0')).toBe(0);
});

test('it sounds on the side of its channel, and falls silent', () => {
  const { run, target, value } = player(' audio one,3,$10,1\n begin one\n await one');
  const sides = [0, 0];
  const listen = (samples) => samples.forEach((sample, index) => (sides[index % 2] += Math.abs(sample)));
  target.machine.ports.recordSound(listen, { filtered: false });
  run('until done');
  expect([sides[0], sides[1] > 0, value('[DMACONR].w & 15')]).toEqual([0, true, 0]);
});

test.each([
  ['is kept from an equal', 0, [-11, 0]],
  ['goes to a higher precedence, whose owner then has no right to it', 1, [0, -10]],
])('a channel %s', (_, precedence, errors) => {
  const { run, value } = player(` audio two,32,$41,0\n clr.w two+32\n move.b #${precedence},two+9
 move.l #choice,two+34\n move.l #1,two+38\n begin two\n audio one,4,1,0\n begin one`);
  run('until done');
  expect(['two', 'one'].map((name) => (value(`[${name}+31].b`) << 24) >> 24)).toEqual(errors);
});
