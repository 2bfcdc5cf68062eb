/** Runs the tutorial's scripts with no names, and judges the answers by the names that were withheld. */
import { expect, test } from 'vitest';
import { openTarget } from '../../src/target/loading/open.ts';
import { halfbrite } from '../cli/halfbrite.ts';
import { drive, scratch } from '../target/guest.ts';
import { readPage } from './pages.ts';

const page = readPage('tutorial.md');

function follow(name) {
  const [, script, line] = new RegExp(`^cat > ${name} <<'END'\n(.*?)^END\nhalfbrite (.*?)$`, 'ms').exec(page);
  const { status, stdout } = halfbrite([...line.split(' '), '--json'], {
    cwd: scratch({ [name]: script })(),
  });
  expect(status).toBe(0);
  const answers = stdout
    .trim()
    .split('\n')
    .map((text) => JSON.parse(text));
  expect(answers.filter(({ symbol }) => symbol)).toEqual([]);
  return { answers, of: (command) => answers.filter((answer) => answer.command === command) };
}

test("finds realm's fill routine, contour and colour table in at most eight commands from the click", () => {
  const { answers, of } = follow('fill.txt');
  const { value } = drive(openTarget({ sample: 'realm' }));
  expect(answers.length - answers.findIndex(({ command }) => command === 'click')).toBeLessThanOrEqual(8);
  expect(of('who')[0].stack[0]).toBe(value('colorize_button'));
  expect(of('reads show')).toMatchObject([
    { address: value('contour_bitmap'), width: 320, height: 200 },
    { address: value('color_replacement_table') },
  ]);
});

test("finds city's simulation and scroll clocks, with the periods that its rules give", () => {
  const [still, scrolling] = follow('clocks.txt')
    .of('clocks scan')
    .map(({ clocks }) => clocks.filter((clock) => !clock.follows));
  const { run, value } = drive(openTarget({ sample: 'city' }));
  run('frame 1');
  const notch = (speed) => Math.floor((100 - value(`[${speed}].w`)) / 10);
  const simulationMs = [0, 20, 35, 55, 80, 110, 160, 240, 350, 500][notch('game_speed')] + 2;
  const scrollMs = notch('scroll_speed') * 12 + 2;
  const ownPace = (clocks) => clocks.find(({ driver }) => driver.includes('timer'));
  expect(ownPace(still)).toMatchObject({
    address: value('sim_tick'),
    medianMs: expect.closeTo(simulationMs + 0.5, 0),
  });
  expect(ownPace(scrolling)).toMatchObject({
    address: value('scroll_step'),
    medianMs: expect.closeTo(scrollMs + 0.5, 0),
  });
});
