/** Where a check has got to, and what it has found. */
import type { Machine } from '../../machine/machine.ts';
import { EXTENDED_ROM_BASE } from '../../machine/regions.ts';
import type { Trace } from '../../machine/trace.ts';
import type { MistakeKind } from '../../target/names/excuses.ts';
import { Blocks, type Block, type Site } from './blocks.ts';

export const MOST_FINDINGS = 1000;

/** Words for the user, in which a number is an address that is yet to be given its name. */
export type Wording = readonly (string | number)[];

/** An instruction as it is about to run. */
export interface Moment extends Site {
  readonly cycle: number;
}

export interface Mistake {
  readonly kind: MistakeKind;
  readonly address: number;
  readonly what: Wording;
  /** That which was left, or used after it was freed. */
  readonly block?: Block;
}

/** The first mistake of its kind at its instruction. */
export interface Finding extends Mistake, Moment {
  /** The cycle of the step during which it showed. A chip may meet what an instruction did long before. */
  readonly shownAt: number;
  count: number;
}

/** The system's own code lies in the ROMs, and in the RAM that is above them. */
export const isSystemCode = (pc: number) => pc >= EXTENDED_ROM_BASE;

export class Scene {
  readonly findings: Finding[] = [];
  readonly blocks: Blocks;
  trace!: Trace;
  /** The record of the step that is under way. */
  step = 0;
  pc = 0;
  frame = 0;
  /** The program's own last instruction, which may have called the system. */
  ownPc = 0;
  /** The program is one that asks the system for its memory. A boot block or a slave has the machine to itself. */
  isGuest = false;
  /** It also has no memory at fixed addresses, and the system's lists can be trusted at any moment. */
  asksForAll = false;
  private last?: { readonly place: string; readonly cycle: number };
  private readonly byPlace = new Map<string, Finding>();

  constructor(readonly machine: Machine) {
    this.blocks = new Blocks(machine);
  }

  get moment(): Moment {
    return { pc: this.pc, frame: this.frame, cycle: this.trace.cycle(this.step) };
  }

  get ownMoment(): Moment {
    return { ...this.moment, pc: this.ownPc };
  }

  report(mistake: Mistake, culprit = this.moment): void {
    if (isSystemCode(culprit.pc)) return;
    const place = `${mistake.kind} ${culprit.pc}`;
    const known = this.byPlace.get(place);
    const { cycle } = this.moment;
    // One instruction may make many accesses.
    const isAgain = this.last?.place === place && this.last.cycle === cycle;
    this.last = { place, cycle };
    if (known) return void (known.count += Number(!isAgain));
    if (this.findings.length === MOST_FINDINGS) return;
    const block = mistake.block && { ...mistake.block };
    const finding = { ...mistake, ...culprit, block, shownAt: cycle, count: 1 };
    this.findings.push(finding);
    this.byPlace.set(place, finding);
  }
}
