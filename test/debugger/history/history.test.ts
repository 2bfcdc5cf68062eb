import fs from 'node:fs';
import { expect, it } from 'vitest';
import { openSession } from '../../../src/debugger/open.ts';
import { COUNTER, drive, guest } from '../guest.ts';
import { look } from './look.ts';

it('is at any earlier moment what it was then, and comes back to the same present', () => {
  const { session, run } = drive(openSession({ sample: 'realm' }));
  session.runner.drawsAll = true;
  const seen = [
    'pause',
    'frame',
    'frame 60; step 7',
    'click 60,60',
    'poke.w $70000 5; set d7=9',
    'key a; line 9',
  ].map((line) => (run(line), look(session)));
  session.runner.drawsAll = false;
  for (const moment of seen.slice(0, -1).reverse()) {
    if (moment === seen[3]) continue;
    session.history.moveTo(moment[0]);
    expect(look(session)).toEqual(moment);
  }
  run(`frame ${session.history.present.frame}; line 9`);
  expect(look(session)).toEqual(seen.at(-1));
});

it('replays on another machine, with breakpoints of its own', () => {
  const { session, run, value } = guest(COUNTER);
  run('frame 2; set d0=1000000; frame 40');
  const before = look(session);
  const replay = session.history.replay();
  replay.machine.setBreakpoint(value('loop'), true);
  let arrivals = 0;
  for (const { from, to } of session.history.stretchesBefore(session.machine.cycle)) {
    replay.seek(from);
    arrivals += [...replay.stopsUntil(to)].length;
  }
  session.history.moveTo(0);
  const { value: early } = run('frame 2; print frame');
  expect([early, Math.abs(value('d0') - 1000000) < 2]).toEqual([2, true]);
  run('frame 40');
  expect(look(session)).toEqual(before);
  expect(arrivals / (value('d0') - 1000000)).toBeCloseTo(42 / 40, 2);
});

it('goes over calls of the OS stand-in again without making them again', () => {
  const source = fs.readFileSync(new URL('../states/fixture.s', import.meta.url));
  const [plain, debugged] = [guest(source), guest(source)];
  plain.attempt('continue');
  debugged.all('frame 9; rewind 5; continue; rewind 12; break tick; continue; rcontinue; delete; continue');
  expect(look(debugged.session)).toEqual(look(plain.session));
  expect(String(debugged.session.os.host.takeOutput())).toBe('awake\n');
});
