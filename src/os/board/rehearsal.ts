/** Finds out beforehand where a real ROM will load a command. Machines are deterministic, so the real boot chooses the same. */
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { Watch } from '../../signals/notes.ts';
import { fromBptr, Offset } from '../structures.ts';
import { cliOf, isRunning, landmarksOf, type Landmarks } from '../under-rom.ts';
import type { FileBoard } from './board.ts';

/** It is generous: AROS boots in about 1,000 frames. */
const BOOT_FRAMES = 2500;

export interface Rehearsal {
  /** The addresses of the command's hunks. The shell calls the first. */
  readonly hunks: readonly number[];
  readonly landmarks: Landmarks;
}

function hunksOf(machine: Machine, cli: number, most: number): number[] {
  const hunks = [];
  for (let next = machine.peek(cli + Offset.cli_Module, 4); next && hunks.length < most;) {
    hunks.push(fromBptr(next) + 4);
    next = machine.peek(fromBptr(next), 4);
  }
  return hunks;
}

export interface Awaited {
  readonly command: string;
  readonly hunkCount: number;
}

/** Runs a spare machine to the first instruction of that command, or else of the boot floppy's, if it gets that far. */
export function rehearse(machine: Machine, board: FileBoard, awaited?: Awaited): Rehearsal | undefined {
  const takeOver = board.rom.labels.take_over;
  const hooks = new Map(board.hooks());
  const watched = new Set<number>();
  for (const address of [...hooks.keys(), takeOver]) machine.setBreakpoint(address, true);
  machine.setDrawing(false);
  while (machine.frame < BOOT_FRAMES) {
    const cause = machine.run({ untilFrame: machine.frame + 1 });
    const pc = machine.register('pc') & ADDRESS_MASK;
    if (cause === 'halted' || (cause === 'breakpoint' && hooks.get(pc)?.())) break;
    if (!awaited && pc === takeOver) return { hunks: [pc], landmarks: landmarksOf(machine) };
    const cli = cliOf(machine);
    if (!awaited || !cli) continue;
    const { command, hunkCount } = awaited;
    // A command may come and go within a frame.
    if (!watched.has(cli)) machine.setWatch(cli + Offset.cli_Module, 4, true, Watch.CpuWrite);
    watched.add(cli);
    const hunks = hunksOf(machine, cli, hunkCount);
    if (hunks.length < hunkCount) continue;
    if (pc === hunks[0] && isRunning(machine, command)) return { hunks, landmarks: landmarksOf(machine) };
    machine.setBreakpoint(hunks[0], true);
  }
  return undefined;
}
