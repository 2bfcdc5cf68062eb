// How long questions take once the past is an emulated hour long.
import { converse } from './conversation.ts';
import { rounded } from './measure.ts';
import type { Row } from './table.ts';

const FRAMES_AN_HOUR = 180_000;

/** All but the step are about the first seconds, so that the whole hour lies between. */
const questions = (routine: string): [name: string, commands: string][] => [
  ['rstep', 'rstep'],
  ['who', 'who 5,5'],
  ['why', 'why 5,5'],
  ['reads', `reads ${routine}`],
  ['rcontinue', `break ${routine}; rcontinue`],
];

export function anHour(sample: string, earlyRoutine: string): Promise<Row> {
  const limit = ['--max-frames', `${10 * FRAMES_AN_HOUR}`];
  return converse(['run', '--sample', sample, ...limit, '--script', '-'], async (halfbrite) => {
    const costOf = (commands: string) => halfbrite.cost(() => halfbrite.perform(commands));
    let cost = await costOf(`frame ${FRAMES_AN_HOUR}`);
    const row: Row = { 'The run, CPU s': rounded(cost.cpuSeconds) };
    for (const [name, commands] of questions(earlyRoutine)) {
      cost = await costOf(commands);
      row[`\`${name}\`, ms`] = rounded(cost.cpuSeconds * 1000);
    }
    return { ...row, 'Peak MiB': rounded(cost.peakMiB) };
  });
}
