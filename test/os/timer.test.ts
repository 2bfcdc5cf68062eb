import { expect, test } from 'vitest';
import { deviceUser } from './devices.ts';

const CYCLES_IN_A_MILLISECOND = 7093.79;
const setTime = (high, low) => ` move.l #${high},request+32\n move.l #${low},request+36`;

test.each([
  ['microseconds', 0, 0, 3000, 3, 1],
  ['many microseconds', 0, 1, 234_000, 1234, 1],
  ['frames', 1, 0, 100_000, 100, 4],
  ['ticks of the E clock', 2, 0, 70_938, 100, 1],
  ['a time of day', 3, 0, 500_000, 500, 3],
])('a request waits for %s', (_, unit, high, low, milliseconds, tolerance) => {
  const { run, value } = deviceUser(
    ` open timer,${unit}\n${setTime(high, low)}\nbefore: command 9\nafter: rts`,
  );
  run('until before');
  const start = value('cycle');
  run('until after');
  expect(Math.abs((value('cycle') - start) / CYCLES_IN_A_MILLISECOND - milliseconds)).toBeLessThan(tolerance);
});

test('a pending request can be aborted', () => {
  const { run, value } = deviceUser(` open timer,0\n${setTime(99, 0)}\n prepare 9\n call SendIO
 lea request,a1\n call CheckIO\n move.l d0,d7\n lea request,a1\n call AbortIO\n lea request,a1\n call WaitIO\n rts`);
  expect([run('continue').returned, value('d7'), value('frame')]).toEqual([-2, 0, 0]);
});

test('the time can be set, goes on, and can be reckoned with', () => {
  const { run, value } =
    deviceUser(` open timer,0\n${setTime(1000, 0)}\n command 11\n${setTime(0, 300_000)}\n command 9
 move.l request+20,a6\n lea buffer,a0\n jsr -66(a6)\n lea buffer,a0\n lea less,a1\n jsr -48(a6)
 lea buffer,a0\n lea less,a1\n jmp -54(a6)\nless: dc.l 1,400000`);
  expect([run('continue').returned, value('[buffer].l'), value('[buffer+4].l / 10000')]).toEqual([
    -1, 998, 90,
  ]);
});
