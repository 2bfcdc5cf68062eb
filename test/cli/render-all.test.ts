import yargs from 'yargs';
import { expect, test } from 'vitest';
import { sessionOptions } from '../../src/cli/options.ts';
import { start } from '../../src/cli/start.ts';
import { scratch } from '../target/guest.ts';

const FRAMES = 30;

/** Gives the background a new colour in each frame. */
const FLASHER = `
again:  move.w  #$0020,$dff09c
wait:   btst    #5,$dff01f
        beq.s   wait
        addq.w  #1,d0
        move.w  d0,$dff180
        bra.s   again
`;

/** The backgrounds that the machine itself has drawn. A session's picture would hide a skipped frame by replaying it. */
function backgroundsDrawn(args) {
  const file = scratch({ 'flash.s': FLASHER })('flash.s');
  const { machine, runner } = start({ ...yargs(args).options(sessionOptions).parseSync(), file }, args)
    .controller.target;
  const backgrounds = new Set();
  const run = runner.run({ untilFrame: FRAMES }, () => machine.frame >= FRAMES);
  while (!run.next().done) {
    if (!machine.hasPicture) continue;
    const { colours } = machine.picture('full');
    backgrounds.add(colours[colours.length >> 1]);
  }
  return backgrounds.size;
}

test('--render-all draws every frame, and without it only the last few are drawn', () => {
  expect(backgroundsDrawn(['--render-all'])).toBe(FRAMES);
  expect(backgroundsDrawn([])).toBeLessThan(5);
});
