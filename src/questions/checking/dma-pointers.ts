/** Judges where the DMA channels are pointed, and where the copper goes. */
import { hex } from '../../base/numbers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { customRegisters, Register } from '../../signals/registers.ts';
import { holds, type Block } from './blocks.ts';
import type { Moment, Scene } from './scene.ts';
import type { WordUsers } from './word-users.ts';

const POINTERS = [
  Register.DSKPTH,
  Register.COP1LCH,
  Register.COP2LCH,
  Register.AUD0LCH,
  Register.BPL1PTH,
  Register.SPR0PTH,
];
const LISTS = [Register.COP1LCH, Register.COP2LCH];
const HALF_BYTES = 2;
const BOTH_HALVES = 3;

interface Pointer {
  readonly name: string;
  value: number;
  /** A bit for each half that has been written since it was last judged. */
  fresh: number;
  setter?: Moment;
}

/** `name` says what is pointed there. */
export function judgeChipRam(scene: Scene, name: string, address: number, culprit: Moment): void {
  const block = scene.blocks.at(address);
  if (!block || block.isChip) return;
  const what = [
    `${name} is pointed at `,
    address,
    `, which is not ${block.allocatedAt ? 'allocated' : 'declared'} as chip RAM`,
  ];
  scene.report({ kind: 'not-chip', address, what, block }, culprit);
}

export class DmaPointers {
  /** By the offset of the high half. */
  private readonly pointers = new Map<number, Pointer>(
    customRegisters
      .filter(({ first }) => POINTERS.includes(first))
      .map(({ name, offset }) => [offset, { name: name.slice(0, -1), value: 0, fresh: 0 }]),
  );
  private readonly lists = LISTS.flatMap((register) => this.pointers.get(register) ?? []);
  /** The list that the copper is in, who pointed it there, and the word that it would read next. */
  private list?: { readonly block: Block; readonly setter: Moment };
  private lastSetter?: Moment;
  private next = 0;

  constructor(
    private readonly scene: Scene,
    private readonly writers: WordUsers,
  ) {}

  /** `instruction` is the copper's, if the CPU does not write. */
  write(offset: number, value: number, instruction?: number): void {
    const pointer = this.pointers.get(offset & ~HALF_BYTES);
    if (!pointer) return;
    const isLow = (offset & HALF_BYTES) !== 0;
    const half = isLow ? 1 : 2;
    // A program may only ever change one half.
    if (pointer.fresh & half) this.judge(pointer);
    pointer.value = isLow ? (pointer.value & ~0xffff) | value : (pointer.value & 0xffff) | (value << 16);
    if (isLow || pointer.fresh === 0) pointer.setter = this.authorOf(instruction);
    pointer.fresh |= half;
    if (pointer.fresh === BOTH_HALVES) this.judge(pointer);
  }

  copperRead(address: number): void {
    const { scene, list } = this;
    const jumped = this.lists.find(({ value }) => (value & ADDRESS_MASK) === address);
    const isNext = address === this.next;
    this.next = address + 2;
    if (jumped || !isNext) {
      const block = scene.blocks.at(address);
      this.lastSetter = jumped?.setter;
      this.list = block && jumped?.setter && { block, setter: jumped.setter };
    } else if (list && !holds(list.block, address, 2)) {
      const what = [
        `the copper runs past the end of its list, to ${hex(address)}; the list needs a last $ffff,$fffe`,
      ];
      if (!list.block.freedAt)
        scene.report({ kind: 'copper-runaway', address, what, block: list.block }, list.setter);
      this.list = undefined;
    }
  }

  /** What was in the list from the start is the doing of whoever set the copper on it. */
  private authorOf(instruction?: number): Moment | undefined {
    if (instruction === undefined) return this.scene.moment;
    return this.writers.lastOf(instruction + HALF_BYTES) ?? this.lastSetter;
  }

  private judge(pointer: Pointer): void {
    pointer.fresh = 0;
    if (pointer.setter) judgeChipRam(this.scene, pointer.name, pointer.value & ADDRESS_MASK, pointer.setter);
  }
}
