import { expect, onTestFinished, test, vi } from 'vitest';
import { FrameRate } from '../../src/controller/frame-rate.ts';

test('a rewind does not make the speed negative', () => {
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  const rate = new FrameRate();
  const rates = [200, 225, 100, 125].map((frame, index) => {
    clock.mockReturnValue(500 * index);
    rate.note(frame);
    return rate.perSecond;
  });
  expect(rates).toEqual([undefined, 50, 50, 50]);
});
