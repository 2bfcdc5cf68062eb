import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Driver, reasonOf } from '../../../src/clients/screen/driver.ts';
import { openTarget } from '../../../src/target/loading/open.ts';

function drive(ntsc = false) {
  const target = openTarget({ ntsc });
  const driver = new Driver(target, () => undefined);
  const outcomes: string[] = [];
  const run = (line: string) =>
    driver.run(line, (outcome) => outcomes.push(`${outcome.command} ${reasonOf(outcome)}`));
  return { target, driver, outcomes, run };
}

describe('the pace', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it.each([
    [false, 100],
    [true, 120],
  ])("is the Amiga's own (NTSC: %s)", (ntsc, frames) => {
    const { target, driver, run } = drive(ntsc);
    run('continue');
    vi.advanceTimersByTime(1990);
    expect(target.machine.frame).toBe(frames);
    expect(driver.framesPerSecond).toBeCloseTo(frames / 2, 0);
  });

  it('waits for nothing in warp', () => {
    const { target, run } = drive();
    run('speed warp; frame 100');
    expect(target.machine.frame).toBe(100);
  });

  it('leaves no timer behind when paused, and does not make up for the pause', () => {
    const { target, driver, outcomes, run } = drive();
    run('continue; print 1');
    driver.pause();
    expect([outcomes, driver.running, vi.getTimerCount()]).toEqual([['continue interrupted'], false, 0]);
    vi.advanceTimersByTime(5000);
    run('continue');
    expect(target.machine.frame).toBe(2);
  });

  it('ends at a typed pause', () => {
    const { driver, outcomes, run } = drive();
    run('continue');
    run('pause');
    expect([outcomes, driver.running, vi.getTimerCount()]).toEqual([['pause done'], false, 0]);
  });

  it('lets a command in without disturbing the one that runs', () => {
    const { target, outcomes, run } = drive();
    run('frame 10');
    vi.advanceTimersByTime(50);
    run('print frame');
    vi.runAllTimers();
    expect([outcomes, target.machine.frame]).toEqual([['print undefined', 'frame done'], 10]);
  });
});
