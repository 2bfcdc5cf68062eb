/** Runs a call again to see what memory it touched. */
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { frameCycles } from '../../machine/time.ts';
import { A7, type Trace } from '../../machine/trace.ts';
import { SUPERVISOR } from '../../cpu/status.ts';
import { CPU, Note } from '../../signals/notes.ts';
import { Channel } from '../../signals/registers.ts';
import type { Task } from '../../target/running/task.ts';
import { isStep } from '../flow/step.ts';
import type { Inquiry } from '../inquiry.ts';
import { followOn, USUAL_ACCESSES, type TraceReader } from '../tracing/follow.ts';
import { disassembleAt } from '../views/code.ts';
import type { Visit } from './last-call.ts';
import { Footprint, type TouchedRange } from './ranges.ts';
import { Standings } from './standings.ts';

/** A call that goes on for longer is a main loop, and its start says enough. */
export const LONGEST_CALL_FRAMES = 100;
/** MOVEM can pop this much. */
const LARGEST_POP = 64;
/** Further above the stack pointer than this, the routine has moved to another stack. */
const LARGEST_FRAME = 0x1000;
const FARTHEST_FROM_BASE = 0x10000;
const LONGEST_ROUTINE = 0x800;

const FIXED_ADDRESS = /^\$(\w+)(?!\w|\((?:a|sp))/;
const IMMEDIATE = /^#\$(\w+)/;
const PC_INDEXED = /\$(\w+)\(pc,/;

/** The addresses that are loaded or indexed by the code from an entry up to its last access. */
function addressesHeld(machine: Machine, entry: number, lastPc: number): number[] {
  const held = [];
  for (let at = entry; at <= Math.min(lastPc, entry + LONGEST_ROUTINE);) {
    const { mnemonic, operands, length } = disassembleAt(machine, at);
    const loaded = /^(lea|pea)/.test(mnemonic) ? FIXED_ADDRESS.exec(operands) : undefined;
    const immediate = mnemonic.endsWith('.l') ? IMMEDIATE.exec(operands) : undefined;
    const digits = (loaded ?? immediate ?? PC_INDEXED.exec(operands))?.[1];
    if (digits) held.push(parseInt(digits, 16));
    at += length;
  }
  return held;
}

/** An address is the base of only the first range above it. */
function withBases(ranges: readonly TouchedRange[], held: readonly number[]): TouchedRange[] {
  return ranges.map((range) => {
    const floor = Math.max(
      range.start - FARTHEST_FROM_BASE,
      ...ranges.map(({ end }) => (end <= range.start ? end : 0)),
    );
    const base = Math.max(...held.filter((address) => address >= floor && address <= range.start));
    return base >= 0 ? { ...range, base } : range;
  });
}

/** Whether a stack has the address in use below `level`, or is about to. */
function isOnStack(address: number, pointer: number, level: number): boolean {
  const top = (pointer & ADDRESS_MASK) - LARGEST_POP;
  return address >= top && address < Math.min(level, top + LARGEST_FRAME);
}

class TouchReader implements TraceReader {
  readonly sees = USUAL_ACCESSES;
  readonly footprint = new Footprint();
  /** By the entry of each routine that ran, the last of its instructions that made an access. */
  readonly code = new Map<number, number>();
  readonly standings: Standings;
  /** The last blit was started by the call. */
  private ownsBlit = false;
  private readonly level: number;
  private readonly supervisorLevel: number;
  private readonly blitStarters: readonly number[];

  /** The machine stands at the visit. */
  constructor(
    private readonly machine: Machine,
    { serial }: Visit,
  ) {
    this.standings = new Standings(machine, serial);
    this.level = machine.probes.calls.at(0)?.level ?? machine.register('a7') & ADDRESS_MASK;
    this.supervisorLevel = machine.register('ssp') & ADDRESS_MASK;
    this.blitStarters = machine.chips.blitStarters;
  }

  isDone(): boolean {
    return this.standings.returnedAt !== undefined && !(this.ownsBlit && this.machine.chips.isBlitting);
  }

  read(trace: Trace): void {
    const { standings } = this;
    for (let step = 0, next: number; step < trace.length; step = next) {
      for (next = step + 1; next < trace.length && !isStep(trace.kind(next));) next++;
      const before = standings.now;
      if (next > step + 1) standings.pass(trace, step, next);
      const after = standings.now;
      const isOwn = before.isInside && after.isInside;
      for (let record = step; record < next; record++) {
        const kind = trace.kind(record);
        if (kind !== Note.Read && kind !== Note.Write) continue;
        const master = trace.master(record);
        const address = trace.address(record);
        if (kind === Note.Write && this.blitStarters.includes(address))
          this.ownsBlit = isOwn && master === CPU;
        if (master === Channel.Blitter && this.ownsBlit) this.footprint.add(trace, record);
        if (
          master !== CPU ||
          !isOwn ||
          this.isStacked(address, trace, step, before.isInTrap || after.isInTrap)
        )
          continue;
        this.footprint.add(trace, record);
        this.code.set(before.routine, Math.max(this.code.get(before.routine) ?? 0, trace.pc(record)));
      }
    }
  }

  private isStacked(address: number, trace: Trace, step: number, hasTrapped: boolean): boolean {
    const pointer = trace.register(step, A7);
    const supervisorPointer = trace.status(step) & SUPERVISOR ? pointer : trace.otherStack(step);
    return (
      isOnStack(address, pointer, this.level) ||
      (hasTrapped && isOnStack(address, supervisorPointer, this.supervisorLevel))
    );
  }
}

/** With what it called and the blits that it started, but without its stack or the interrupts that came meanwhile. */
export function* rangesTouched(
  inquiry: Inquiry,
  visit: Visit,
  now: number,
): Task<{ ranges: TouchedRange[]; returned: boolean }> {
  const { machine, replay } = inquiry;
  const latest = Math.min(visit.until ?? now, visit.cycle + LONGEST_CALL_FRAMES * frameCycles(machine));
  replay.seek(visit.cycle);
  const reader = new TouchReader(machine, visit);
  yield* followOn(inquiry, latest, reader);
  const { returnedAt } = reader.standings;
  // The trace has gone a little further, and the code may have been replaced by then.
  if (returnedAt !== undefined) replay.seek(returnedAt);
  const held = [...reader.code].flatMap(([entry, lastPc]) => addressesHeld(machine, entry, lastPc));
  return {
    ranges: withBases(reader.footprint.ranges, held),
    returned: returnedAt !== undefined || machine.cycle === visit.until,
  };
}
