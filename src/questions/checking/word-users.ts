/** For each word of chip RAM, the last instruction to use it in some way. */
import type { Moment, Scene } from './scene.ts';

const CHIP_BYTES = 0x200000;

export const mayBeChipRam = (address: number) => address < CHIP_BYTES;

export class WordUsers {
  private readonly pcs = new Int32Array(CHIP_BYTES / 2);
  private readonly frames = new Int32Array(CHIP_BYTES / 2);
  private readonly cycles = new Float64Array(CHIP_BYTES / 2);

  constructor(private readonly scene: Scene) {}

  note(address: number): void {
    const { trace, step, pc, frame } = this.scene;
    const word = address >> 1;
    this.pcs[word] = pc;
    this.frames[word] = frame;
    this.cycles[word] = trace.cycle(step);
  }

  /** 0 if there is none. */
  cycleOf(address: number): number {
    return this.cycles[address >> 1];
  }

  lastOf(address: number): Moment | undefined {
    const word = address >> 1;
    const cycle = this.cycles[word];
    return cycle > 0 ? { pc: this.pcs[word], frame: this.frames[word], cycle } : undefined;
  }
}
