import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Controller } from '../../src/controller/controller.ts';
import { COUNTER, guest } from '../target/guest.ts';

/** Once a frame it sends the frame's number to the serial port. */
const TICKER = `
start:  move.w  #$4000,$dff09a
        move.w  #20,$dff032
        move.w  #$100,d0
wait:   btst    #5,$dff01f
        beq.s   wait
        move.w  #$20,$dff09c
        addq.b  #1,d0
tick:   move.w  d0,$dff030
        bra.s   wait
`;

function shown(source = COUNTER, options = {}) {
  const { target, file } = guest(source, options);
  const controller = new Controller(target, { isShown: true });
  const join = () => {
    const events = [];
    const said = [];
    const connection = controller.connect({ hear: (event) => event.kind !== 'frame' && events.push(event) });
    const run = (line) =>
      connection.start({
        work: connection.interpreter.execute(line),
        report: ({ command, data }) => said.push(`${command} ${data?.reason ?? data?.value ?? ''}`.trim()),
        finished: (finish) => finish !== 'done' && said.push(`(${finish})`),
      });
    const stops = () =>
      events.filter(({ kind }) => kind === 'stopped').map(({ outcome }) => outcome.stop.reason);
    return { ...connection, run, said, events, stops };
  };
  return { target, controller, join, file };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the pace', () => {
  it.each([
    [false, 100],
    [true, 120],
  ])("is the Amiga's own (NTSC: %s)", (ntsc, frames) => {
    const { target, controller, join } = shown(COUNTER, { ntsc });
    join().run('continue');
    vi.advanceTimersByTime(1990);
    expect(target.machine.frame).toBe(frames);
    expect(controller.framesPerSecond).toBeCloseTo(frames / 2, 0);
  });

  it('is not hurried by a stream of commands, which do not wait for it either', () => {
    const { target, join } = shown();
    const [player, poller] = [join(), join()];
    player.run('continue');
    for (let time = 1; time <= 990; time++) {
      poller.run('print 1');
      expect(poller.said.length).toBe(time);
      vi.advanceTimersByTime(1);
    }
    expect(target.machine.frame).toBe(50);
  });

  it('waits for nothing in warp', () => {
    const { target, join } = shown();
    join().run('speed warp; frame 100');
    expect(target.machine.frame).toBe(100);
  });

  it('leaves no timer behind when paused, and does not make up for the pause', () => {
    const { target, controller, join } = shown();
    const { run, said } = join();
    run('continue; print 1');
    controller.pause();
    expect([said, controller.running, vi.getTimerCount()]).toEqual([
      ['continue interrupted', '(interrupted)'],
      false,
      0,
    ]);
    vi.advanceTimersByTime(5000);
    run('continue');
    expect(target.machine.frame).toBe(2);
  });
});

describe("one client's commands", () => {
  it('end at its typed pause', () => {
    const { controller, join } = shown();
    const { run, said } = join();
    run('continue');
    run('pause');
    expect([said, controller.running, vi.getTimerCount()]).toEqual([
      ['(interrupted)', 'pause done'],
      false,
      0,
    ]);
  });

  it('come in without disturbing the one that runs', () => {
    const { target, join } = shown();
    const { run, said } = join();
    run('frame 10');
    vi.advanceTimersByTime(50);
    run('print 7');
    vi.runAllTimers();
    expect([said, target.machine.frame]).toEqual([['print 7', 'frame done'], 10]);
  });
});

describe('several clients', () => {
  it('each see a stop once, and a script that was waiting goes on from it', () => {
    const { join } = shown(TICKER);
    const [player, script, onlooker] = [join(), join(), join()];
    player.run('continue; print frame');
    script.run('break tick if frame == 5; continue');
    vi.runAllTimers();
    expect([player.said, script.said]).toEqual([
      ['continue breakpoint', 'print 5'],
      ['break', 'continue breakpoint'],
    ]);
    expect([player.stops(), script.stops(), onlooker.stops()]).toEqual([[], [], ['breakpoint']]);
  });

  it("do not take the end of another's command for that of their own", () => {
    const { target, join } = shown();
    const [first, second] = [join(), join()];
    first.run('frame 100; expect frame == 100');
    second.run('frame 2');
    vi.runAllTimers();
    expect([first.said, target.stop.reason]).toEqual([['frame interrupted', '(interrupted)'], 'done']);
  });

  it('know that their last command was cut short', () => {
    const { join } = shown();
    const [first, second] = [join(), join()];
    first.run('frame 100');
    second.run('step');
    expect(first.said).toEqual(['frame interrupted', '(interrupted)']);
  });

  /** Has `second` come in while a search of `first` is under way. */
  function duringSearch(search, line, counts = Boolean) {
    const { target, join } = shown(TICKER);
    const [first, second] = [join(), join()];
    first.run('frame 300; break beam 100,0 if frame == 5');
    vi.runAllTimers();
    function* work() {
      let slices = 0;
      for (const outcome of first.interpreter.execute(search)) {
        if (counts(target) && ++slices === 3) second.run(line);
        yield outcome;
      }
      return 'done';
    }
    const reports = [];
    first.start({ work: work(), report: ({ data }) => reports.push(data) });
    return { target, second, reports };
  }

  it('wait for an rcontinue, and never see or change a moment that it only passes', () => {
    const { second, reports } = duringSearch(
      'rcontinue',
      'print frame; step',
      ({ history }) => history.inPast,
    );
    vi.runAllTimers();
    expect([reports, second.said]).toMatchObject([[{ reason: 'breakpoint' }], ['print 5', 'step done']]);
  });

  it("run at the real pace while another's question waits", () => {
    const { target } = duringSearch('who SERDAT', 'frame 100');
    vi.advanceTimersByTime(190);
    expect(target.machine.frame).toBe(310);
  });

  it('keep what a command that is cut short has gathered', () => {
    const { join, file } = shown();
    const [first, second] = [join(), join()];
    first.run(`record ${file('film.gif')} 100`);
    vi.advanceTimersByTime(100);
    second.run('step');
    expect(fs.readFileSync(file('film.gif'), 'latin1')).toMatch(/^GIF89a.*;$/s);
  });

  it('can work the joystick of a program that then runs on', () => {
    const { controller, join } = shown();
    const [player, script] = [join(), join()];
    player.run('continue');
    script.run('joy fire');
    vi.advanceTimersByTime(2000);
    expect([script.said, player.said, player.stops(), controller.running]).toEqual([
      ['joy done'],
      [],
      [],
      true,
    ]);
  });

  it('all get all the output', () => {
    const { join } = shown(TICKER);
    const clients = [join(), join()];
    clients[0].run('log tick "{frame}"; frame 4');
    vi.runAllTimers();
    const [first, second] = clients.map(({ events }) => events.filter(({ kind }) => kind !== 'stopped'));
    expect(first).toEqual(second);
    expect(first.flatMap(({ bytes = [] }) => [...bytes]).slice(0, 3)).toEqual([1, 2, 3]);
    expect(first.flatMap(({ lines = [] }) => lines)).toContain('3');
  });

  it('are not held up by one that goes, and hear if the machine then stands', () => {
    const { controller, join } = shown();
    const [player, visitor, last] = [join(), join(), join()];
    player.run('continue');
    visitor.run('frame 1000');
    visitor.close();
    expect([controller.running, player.said, last.stops()]).toEqual([true, [], []]);
    player.close();
    expect([controller.running, last.stops()]).toEqual([false, ['interrupted']]);
  });

  it('have a repeat and a bitmap of their own', () => {
    const { join } = shown();
    const [first, second] = [join(), join()];
    first.run('bitmap 0 16x16; step');
    second.run('');
    second.run('display bitmap');
    expect(second.said).toEqual(['display', '(mistake)']);
  });
});

it('the end stops the work first, calls every keeper once, and takes no more work', async () => {
  const { controller, join } = shown();
  const { run, said } = join();
  controller.keep(() => JSON.parse('a keeper that fails'));
  controller.keep((cause) => [`${cause} after ${said}`]);
  run('continue');
  controller.end('SIGTERM');
  controller.end('finished');
  run('step');
  const { notes, failures } = await controller.ended;
  expect([notes, failures.length, said.at(-1)]).toEqual([
    ['SIGTERM after continue interrupted,(interrupted)'],
    1,
    '(interrupted)',
  ]);
});
