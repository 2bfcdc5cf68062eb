/** Tells a CPU that works from one that waits. Work moves on through memory, while waiting points at the same few places. */
import type { Machine } from '../../machine/machine.ts';

const pointers = ['pc', 'a0', 'a1', 'a2', 'a3', 'a4', 'a5', 'a6'] as const;
const PLACE_BYTES = 64;
/** Even a wait has a few places to be found, so work takes several finds close together. */
const FINDS = 4;
const FIND_FRAMES = 15;

export class Headway {
  private readonly places = new Set<number>();
  /** The last frames in which a register pointed to where none had before. */
  private readonly finds: number[] = [];

  constructor(private readonly machine: Machine) {}

  /** To be asked once a frame. */
  isMade(): boolean {
    const { machine, places, finds } = this;
    const { size } = places;
    for (const name of pointers) places.add(Math.floor(machine.register(name) / PLACE_BYTES));
    if (places.size === size) return false;
    if (finds.push(machine.frame) > FINDS) finds.shift();
    return finds.length === FINDS && finds[0] > machine.frame - FIND_FRAMES;
  }
}
