import type { Machine } from '../../machine/machine.ts';
import type { Launch } from '../../os/stand-in.ts';
import type { History } from '../history/history.ts';

export interface Started extends Pick<Launch, 'kind' | 'keptD0'> {
  readonly program: { readonly entry: number };
}

/** What a shell puts in d0 for a command line that is only its line feed. */
const EMPTY_LINE = 1;

/**
 * Whether the d0 of a source is only what it was started with, perhaps saved and restored.
 * It is if the same run, started with 0 instead, comes to the same place with 0.
 */
export function leftD0Alone(machine: Machine, history: History, launch: Started): boolean {
  if (launch.kind !== 'source' || machine.register('d0') !== EMPTY_LINE) return false;
  const replay = history.replay();
  const other = replay.machine;
  replay.seek(history.start.cycle);
  other.setBreakpoint(launch.program.entry, true);
  for (let isFirst = true; other.cycle < machine.cycle; isFirst = false) {
    replay.applyInput();
    const isStart = (isFirst && launch.keptD0) || other.register('pc') === launch.program.entry;
    if (isStart) other.setBreakpoint(launch.program.entry, false);
    if (isStart && other.register('d0') === EMPTY_LINE) other.setRegister('d0', 0);
    if (replay.run({ untilCycle: machine.cycle }) === 'halted') return false;
  }
  return other.register('pc') === machine.register('pc') && other.register('d0') === 0;
}
