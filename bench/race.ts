// Whole processes of halfbrite and of a peer, in turn on the same guest.
import { readFileSync } from 'node:fs';
import type { Guest } from './guests.ts';
import { measure, measureHalfbrite, median, rounded, type Measurement } from './measure.ts';
import type { Row } from './table.ts';

export interface Race {
  readonly runs: number;
  readonly frames: number;
  readonly peer?: string;
  /** Also times `run` as it is by default, which draws only the frames that someone looks at. */
  readonly undrawn?: boolean;
}

/** A peer's command may be relative to it. */
const STARTED_IN = process.cwd();

/** A timed run proves its own work, if that is known. */
function runChecked({ machine, check }: Guest, frames: number, options: string[]): Measurement {
  const commands = check
    ? `frame ${check.frame}; ${check.command}; frame ${frames - check.frame}`
    : `frame ${frames}`;
  const run = measureHalfbrite([
    ...['run', ...machine, ...options, '--max-frames', `${frames + 1}`],
    ...['--serial', 'serial.txt', '--json', '-x', commands],
  ]);
  const problem = check?.problem(
    JSON.parse(run.stdout.split('\n')[1]).value,
    readFileSync('serial.txt', 'latin1'),
  );
  if (problem) throw new Error(problem);
  return run;
}

/** A peer need not have a disk drive. */
function runPeer(peer: string, { name, machine }: Guest, frames: number): Measurement[] {
  try {
    return [measure(peer, [...machine, '--frames', `${frames}`], STARTED_IN)];
  } catch (error) {
    if (!machine.includes('--df0')) throw error;
    console.error(`${name} has no figure for the peer: ${(error as Error).message}`);
    return [];
  }
}

export function race(guest: Guest, { runs, frames: wanted, peer, undrawn }: Race): Row {
  const frames = Math.max(wanted, guest.check?.frame ?? 0);
  const [drawn, skipped, theirs]: Measurement[][] = [[], [], []];
  for (let run = 0; run < runs; run++) {
    drawn.push(runChecked(guest, frames, ['--render-all']));
    if (peer) theirs.push(...runPeer(peer, guest, frames));
    if (undrawn) skipped.push(runChecked(guest, frames, []));
  }
  const speed = (all: Measurement[]) => frames / median(all.map(({ cpuSeconds }) => cpuSeconds));
  const ratio = (all: Measurement[]) => (speed(all) / speed(theirs)).toFixed(2);
  const compared = theirs.length > 0;
  return {
    ...(compared && { Peer: rounded(speed(theirs)) }),
    'Every frame drawn': rounded(speed(drawn)),
    ...(compared && { Ratio: ratio(drawn) }),
    ...(undrawn && { 'Unseen frames not drawn': rounded(speed(skipped)) }),
    ...(undrawn && compared && { 'Its ratio': ratio(skipped) }),
    'Peak MiB': rounded(Math.max(...drawn.map(({ peakMiB }) => peakMiB))),
  };
}
