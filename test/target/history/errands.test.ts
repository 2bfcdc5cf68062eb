import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Trace } from '../../../src/machine/trace.ts';
import { taping } from '../../../src/questions/why/taping.ts';
import { Relay } from '../../../src/target/history/errands.ts';
import { scouting } from '../../../src/target/history/scouting.ts';
import { doAtOnce } from '../../../src/target/running/task.ts';
import { COUNTER, ENABLE_VBLANK, guest } from '../guest.ts';

const SOURCE = `
start:  ${ENABLE_VBLANK}
idle:   stop    #$2000
        bra.s   idle
vblank: move.w  #$20,$dff09c
        move.w  $dff00a,d0
add:    add.w   d0,total
        rte
total:  dc.w    0`;

/** A past of 30 frames with input in it, and the cycles at which each ten end. */
function past() {
  const driver = guest(SOURCE);
  const ends = [5, 0, 7].map((move) => {
    driver.run('frame 4; poke.w total 1; frame 2');
    driver.target.machine.ports.moveMouse(move, 0);
    driver.run('frame 4');
    return driver.target.machine.cycle;
  });
  return { ...driver, ends };
}

const replayerOf = ({ history }) => ({ replay: history.replay(), *giveWay() {} });

/** Does the later order, so that the deputy is sent the earlier one. */
async function relayAfter(target, errand, later, earlier) {
  const relay = new Relay(target.history.recording, errand);
  // A search is left alone at first, and another test's errand may keep the deputy.
  while (!relay.sent) {
    await sleep(50);
    doAtOnce(relay.perform(replayerOf(target), later, () => earlier));
  }
  return relay;
}

/** The work that is done here never gets past its first frame, so only the deputy can finish it. */
async function awaitDeputy(target, relay, order) {
  const stuck = {
    ...replayerOf(target),
    *giveWay() {
      for (;;) yield;
    },
  };
  const task = relay.perform(stuck, order, () => undefined);
  for (let step = task.next(); ; step = task.next()) {
    if (step.done) return step.value.result;
    await sleep(5);
  }
}

test('a long search goes on alone where threads are forbidden', () => {
  const { file } = guest(COUNTER);
  const permission = process.version.startsWith('v20.') ? '--experimental-permission' : '--permission';
  const commands = 'frame 100; break store if d0 == 5; rcontinue';
  const args = [permission, '--allow-fs-read=*', 'bin/halfbrite.js', 'run', file('guest.s'), '-x', commands];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout).toMatch(
    /breakpoint 1 at .*, frame 0/,
  );
});

describe.skipIf(availableParallelism() < 2)('the deputy', () => {
  test('scouts as the first thread does, with the input and with a condition', async () => {
    const { target, value, ends } = past();
    const condition = { text: '[sum].w == 11', values: new Map([['sum', value('total')]]) };
    const sought = [{ deeds: [{ kind: 'reached', address: value('add') }], condition }];
    const [earlier, later] = [0, 1].map((at) => ({ from: ends[at], to: ends[at + 1], sought, step: 8000 }));
    const own = doAtOnce(scouting.run(replayerOf(target), earlier, () => {}));
    expect(own.last).toBeGreaterThan(earlier.from);
    expect(await awaitDeputy(target, await relayAfter(target, scouting, later, earlier), earlier)).toEqual(
      own,
    );
  });

  test('makes the same tape', async () => {
    const { target, ends } = past();
    const [earlier, later] = [0, 1].map((at) => ({ from: ends[at], to: ends[at + 1], earliest: 0 }));
    const recordsOf = ({ parts }) =>
      parts.flatMap((part) => {
        if (part.input) return [[part.cycle, part.input.method, part.input.args]];
        const trace = new Trace(...part.trace);
        return Array.from({ length: trace.length }, (_, at) => [
          trace.cycle(at),
          trace.address(at),
          trace.value(at),
        ]);
      });
    const own = recordsOf(doAtOnce(taping.run(replayerOf(target), earlier, () => {})));
    expect(own.length).toBeGreaterThan(100);
    const relayed = await awaitDeputy(target, await relayAfter(target, taping, later, earlier), earlier);
    expect(recordsOf(relayed)).toEqual(own);
  });

  test('is not listened to once the past has changed', async () => {
    const { target, run, value, ends } = past();
    const sought = [{ deeds: [{ kind: 'changed', address: value('total+2'), mask: 0xff }] }];
    const [earlier, later] = [0, 1].map((at) => ({ from: ends[at], to: ends[at + 1], sought, step: 8000 }));
    const relay = await relayAfter(target, scouting, later, earlier);
    await sleep(400);
    run('rewind 15; poke.b total+2 9; frame 15');
    const { result } = doAtOnce(relay.perform(replayerOf(target), earlier, () => undefined));
    expect(result.last).toBeGreaterThan(earlier.from);
  });
});
