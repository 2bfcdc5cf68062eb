/** Judges the CPU's accesses to RAM by who owns the memory. */
import { Mode } from '../../cpu/operands.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { holds, type Block } from './blocks.ts';
import { STACK_POINTER, type PointerUse } from './pointers.ts';
import type { Scene } from './scene.ts';

const A0 = 8;
/** A write that misses a block by more than this has some other target, as when one base register serves a program. */
const NEAR_BYTES = 256;

export class Bounds {
  /** For each address register, the block that has been written through it since it was loaded. */
  private readonly homes = new Array<Block | undefined>(STACK_POINTER).fill(undefined);
  private homed = 0;

  constructor(private readonly scene: Scene) {}

  /** After an instruction that has loaded these registers. */
  loaded(registers: number): void {
    this.homed &= ~registers;
  }

  read(address: number): void {
    const block = this.scene.blocks.around(address);
    if (block?.freedAt) this.useFreed(block, address, 'read');
  }

  write(address: number, size: number, use: PointerUse): void {
    const { blocks, asksForAll } = this.scene;
    const block = blocks.around(address);
    if (block?.freedAt) return this.useFreed(block, address, 'written');
    const home = this.homeOf(use, address);
    if (home && !holds(home, address, size)) return this.leave(home, address);
    if (block && !holds(block, address, size)) return this.leave(block, address);
    if (block) this.settle(use, block);
    else if (asksForAll && blocks.isFree(address) && this.isJudged()) {
      const what = [address, ' is written, which is in no section and has not been allocated'];
      this.scene.report({ kind: 'out-of-bounds', address, what });
    }
  }

  /** Code that runs from memory that is not its own has taken the machine over, and that has been reported. */
  private isJudged(): boolean {
    return this.scene.blocks.at(this.scene.pc) !== undefined;
  }

  /** The block that the write was meant for, if its register tells. */
  private homeOf({ base, mode }: PointerUse, address: number): Block | undefined {
    if (base < 0 || base === STACK_POINTER) return undefined;
    const { trace, step, blocks } = this.scene;
    const pointer = trace.register(step, A0 + base) & ADDRESS_MASK;
    const reachesUp = mode !== Mode.PreDecrement && address > pointer && address - pointer < 0x4000;
    const home = this.homed & (1 << base) ? this.homes[base] : reachesUp ? blocks.at(pointer) : undefined;
    const isNear = home && address >= home.start - NEAR_BYTES && address < home.end + NEAR_BYTES;
    return isNear && !home.freedAt ? home : undefined;
  }

  /** An index may be the distance to another block. */
  private settle({ base, mode }: PointerUse, block: Block): void {
    if (base < 0 || base === STACK_POINTER || mode === Mode.Indexed) return;
    this.homes[base] = block;
    this.homed |= 1 << base;
  }

  private leave(block: Block, address: number): void {
    // Unpackers and programs that outlive their shell rewrite the size and the link that lie in front of a hunk.
    const isHeader = !block.allocatedAt && address < block.start && address >= block.start - 8;
    if (isHeader || !this.isJudged()) return;
    const side = address < block.start ? 'before the start' : 'past the end';
    const what = [address, ` is written, which is ${side} of the memory at `, block.start];
    this.scene.report({ kind: 'out-of-bounds', address, what, block });
  }

  private useFreed(block: Block, address: number, verb: string): void {
    if (!this.scene.blocks.isFree(address)) return;
    this.scene.report({
      kind: 'freed',
      address,
      what: [address, ` is ${verb} after it has been freed`],
      block,
    });
  }
}
