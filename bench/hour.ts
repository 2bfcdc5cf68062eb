// How long questions take once the past is an emulated hour long.
import { converse } from './conversation.ts';
import { rounded } from './measure.ts';
import type { Row } from './table.ts';

const FRAMES_AN_HOUR = 180_000;

/** All but the step are about the first seconds, so that the whole hour lies between. */
const questions = (routine: string): [name: string, commands: string, proof: RegExp][] => [
  ['rstep', 'rstep', /stopped/],
  ['who', 'who 5,5', /changed in frame \d{1,3}:/],
  ['why', 'why 5,5', /comes from/],
  ['reads', `reads ${routine}`, /mostly by/],
  ['rcontinue', `break ${routine}; rcontinue`, /breakpoint 1 at .*, frame \d{1,3}:/],
];

export function anHour(sample: string, earlyRoutine: string): Promise<Row> {
  const limit = ['--max-frames', `${10 * FRAMES_AN_HOUR}`];
  return converse(['run', '--sample', sample, ...limit, '--script', '-'], async (halfbrite) => {
    let cost = await halfbrite.costOf(`frame ${FRAMES_AN_HOUR}`, /stopped/);
    const row: Row = { 'The run, CPU s': rounded(cost.cpuSeconds) };
    for (const [name, commands, proof] of questions(earlyRoutine)) {
      cost = await halfbrite.costOf(commands, proof);
      row[`\`${name}\`, ms`] = rounded(cost.cpuSeconds * 1000);
    }
    return { ...row, 'Peak MiB': rounded(cost.peakMiB) };
  });
}
