/** Makes a block of each hunk that the system loads. */
import type { Load } from '../../target/segments/loads.ts';
import type { Target } from '../../target/target.ts';
import type { Block } from './blocks.ts';
import type { Scene } from './scene.ts';
import type { UnsetBits } from './unset.ts';

export class Sections {
  /** How many of the target's loads have been seen. */
  private seen = 0;
  private present: Load[] = [];

  constructor(
    private readonly target: Target,
    private readonly scene: Scene,
    private readonly unset: UnsetBits,
  ) {}

  advanceTo(cycle: number): void {
    const { all } = this.target.loads;
    const hasEnded = ({ endedAt = Infinity }: Load) => endedAt <= cycle;
    if (this.present.some(hasEnded)) {
      for (const load of this.present.filter(hasEnded)) this.unload(load);
      this.present = this.present.filter((load) => !hasEnded(load));
    }
    for (; this.seen < all.length && all[this.seen].cycle <= cycle; this.seen++)
      if (!hasEnded(all[this.seen])) this.load(all[this.seen]);
  }

  forgetAll(): void {
    this.scene.blocks.forgetAll();
    this.unset.forgetAll();
    this.scene.isGuest = false;
    this.present = [];
  }

  private load(load: Load): void {
    const { scene } = this;
    const { layout, loads, os } = this.target;
    const isProgram = loads.isProgram(load) && layout.sections.length > 0;
    if (load.isLaunched) this.forgetAll();
    if (load.isLaunched || !os) {
      scene.isGuest = os?.standIn.launch.kind !== 'slave';
      scene.asksForAll = os !== undefined && (!isProgram || layout.isMovable);
    }
    this.present.push(load);
    for (const block of this.blocksOf(load, isProgram)) {
      if (block.end > block.start) scene.blocks.add(block);
      this.unset.mark(block, false);
    }
  }

  /** A source may have placed some sections itself, and those are no hunks. */
  private blocksOf({ name, hunks }: Load, isProgram: boolean): Block[] {
    const { sections } = this.target.layout;
    const movable = sections.filter(({ origin }) => origin === undefined);
    const known = !isProgram ? [] : hunks.length === sections.length ? sections : movable;
    return hunks.map(({ address, size }, index) => {
      const section = known.at(index);
      const isInChipRam = this.scene.machine.regionAt(address) === 'chip';
      return {
        start: address,
        end: address + (section?.size ?? size),
        title: section?.name ? `section ${section.name}` : `hunk ${index} of ${name}`,
        isChip: section && section.origin === undefined ? section.memory === 'chip' : isInChipRam,
      };
    });
  }

  /** Some of its memory may be another's already. */
  private unload({ hunks }: Load): void {
    const { blocks } = this.scene;
    for (const { address } of hunks) {
      const block = blocks.at(address);
      if (block?.start === address && !block.allocatedAt) blocks.forget(block);
    }
  }
}
