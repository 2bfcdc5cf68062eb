import { expect, test } from 'vitest';
import { answerAtOnce } from '../../src/questions/inquiry.ts';
import { Note } from '../../src/signals/notes.ts';
import { WRITES } from '../../src/target/stops/traps.ts';
import { COUNTER, guest } from '../target/guest.ts';

test("the next question gets the last one's machine, with nothing left that would stop it", () => {
  const { run, target, value } = guest(COUNTER.replace('loop:', 'loop: bsr sub\n') + 'sub: rts');
  run('frame 3');
  const ask = (prepare) =>
    answerAtOnce(target, function* (inquiry) {
      prepare(inquiry);
      yield;
      return inquiry.replay;
    });
  const first = ask(({ traps, machine }) => {
    traps.add(value('store'), () => undefined);
    traps.listen([Note.Call], () => undefined);
    traps.atBeam(100 << 8, () => undefined);
    machine.setWatch(value('total'), 4, true, WRITES);
  });
  const second = ask(({ replay }) => replay.seek(0));
  expect(second).toBe(first);
  expect(second.run({ untilFrame: 2 })).toBe('limit');
});
