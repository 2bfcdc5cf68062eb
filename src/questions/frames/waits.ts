/** Tells the CPU's waiting from its work. A wait is a STOP, or a short loop whose turns achieve nothing. */
import { Interrupt } from '../../chipset/interrupts.ts';
import type { Machine } from '../../machine/machine.ts';
import { isCustomAddress } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { A7, type Trace } from '../../machine/trace.ts';
import { Note, Watch } from '../../signals/notes.ts';
import { CUSTOM_BASE, Register } from '../../signals/registers.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import type { Inquiry } from '../inquiry.ts';
import { followOn, type TraceReader } from '../tracing/follow.ts';

/** A loop that looks only at memory waits for an `interrupt`. A `device` is a CIA, the disk, a button or the like. */
export type Awaited = 'beam' | 'blitter' | 'interrupt' | 'device' | 'stop';

export interface Wait extends Stretch {
  readonly awaited: Awaited;
  /** The first instruction of its loop. */
  readonly pc: number;
}

type Loop = Pick<Wait, 'awaited' | 'pc'>;

/** In instructions, with those of the routines that it calls. */
const LONGEST_TURN = 100;
/** A longer loop that looks at nothing is there for its own sake. */
const LONGEST_EMPTY_TURN = 2;
/** The most that one instruction pushes or pops. */
const PUSHED_BYTES = 64;
const STOP = 0x4e72;
const COPPER_INTERRUPT = 0x0010;
const NONE = -1;
const RECENT_PLACES = 0x1000;

const isCia = (address: number) => address >> 16 === 0xbf;
const isColour = (address: number) => (address & ~0x3f) === CUSTOM_BASE + Register.COLOR00;

/** The bits that a `btst` or an `and` with a constant picks, or 0. */
function testedBits(trace: Trace, step: number): number {
  const opcode = trace.word(step, 0);
  const constant = trace.word(step, 1);
  if ((opcode & 0xffc0) === 0x0800) return 1 << (constant & 15);
  return (opcode & 0xff80) === 0x0200 || (opcode & 0xf1bf) === 0xc03c ? constant : 0;
}

function hashOfRegisters(trace: Trace, step: number): number {
  let hash = 0;
  for (let index = 0; index < 16; index++)
    hash = Math.imul(hash ^ trace.register(step, index), 0x01000193) ^ (hash >>> 15);
  return hash;
}

/** The steps of one frame. Each frame is judged alone, so the answer does not depend on where a replay began. */
class FrameSteps {
  private readonly cycles: number[] = [];
  /** An instruction together with the depth of the stack, so that a routine's other callers are not taken to wait. */
  private readonly places: number[] = [];
  /** By the low bits of a place: the last step there, its first write, and its registers if a jump went back to it. */
  private readonly lastStep = new Int32Array(RECENT_PLACES).fill(NONE);
  private readonly lastWrite = new Int32Array(RECENT_PLACES);
  private readonly lastRegisters = new Int32Array(RECENT_PLACES);
  /** The last step that did each of these. A `deed` is a change other than to a counter or a colour. */
  private readonly latest = {
    deed: NONE,
    change: NONE,
    beam: NONE,
    blitter: NONE,
    requests: NONE,
    device: NONE,
    memory: NONE,
  };
  private readonly loops = new Map<number, Loop>();
  private pc = 0;
  private stack = 0;
  private tested = 0;
  private hasWritten = false;
  private writesAgain = false;

  constructor(machine: Machine) {
    if (!machine.waiting) return;
    this.cycles.push(machine.cycle);
    this.places.push(NONE);
    this.loops.set(NONE, { awaited: 'stop', pc: (machine.register('pc') - 4) & ADDRESS_MASK });
  }

  read(trace: Trace): void {
    for (let record = 0; record < trace.length; record++) {
      const kind = trace.kind(record);
      if (kind === Note.Instruction) this.noteStep(trace, record);
      else if (kind === Note.Read) this.noteRead(trace.address(record));
      else if (kind === Note.Write) this.noteWrite(trace, record);
      else if (kind === Note.Interruption) this.noteInterruption(trace.cycle(record));
    }
  }

  /** Adds to `waits`, and lengthens the last of them if it goes on. */
  collect(waits: Wait[], end: number): void {
    const { cycles, places, loops } = this;
    for (let step = 0; step < places.length; step++) {
      const loop = loops.get(places[step]);
      if (!loop) continue;
      let from = cycles[step];
      while (loops.get(places[step + 1]) === loop) step++;
      const last = waits.at(-1);
      if (last?.to === from && last.pc === loop.pc) from = waits.splice(-1)[0].from;
      waits.push({ ...loop, from, to: cycles[step + 1] ?? end });
    }
  }

  private noteInterruption(cycle: number): void {
    this.latest.deed = this.latest.change = this.cycles.length;
    this.cycles.push(cycle);
    this.places.push(NONE - 1);
  }

  private noteStep(trace: Trace, record: number): void {
    const pc = trace.pc(record);
    const step = this.cycles.length;
    this.stack = trace.register(record, A7) & ADDRESS_MASK;
    const place = (pc >> 1) | ((this.stack & 0xfe) << 22);
    const recent = place % RECENT_PLACES;
    if (pc <= this.pc) {
      const registers = hashOfRegisters(trace, record);
      const first = this.lastStep[recent];
      const isTurn = this.places[first] === place && step - first <= LONGEST_TURN;
      const awaited = isTurn && this.judge(first, registers === this.lastRegisters[recent]);
      if (awaited) this.markLoop(first, { awaited, pc });
      this.lastRegisters[recent] = registers;
    }
    if (trace.word(record, 0) === STOP) this.loops.set(place, { awaited: 'stop', pc });
    this.tested = testedBits(trace, record) || this.tested;
    this.lastStep[recent] = step;
    this.cycles.push(trace.cycle(record));
    this.places.push(place);
    this.pc = pc;
    this.hasWritten = false;
  }

  private noteRead(address: number): void {
    const step = this.cycles.length - 1;
    const register = (address & ~1) - CUSTOM_BASE;
    if (register === Register.VPOSR || register === Register.VHPOSR) this.latest.beam = step;
    else if (register === Register.DMACONR) this.latest.blitter = step;
    else if (register === Register.INTREQR) this.latest.requests = step;
    else if (isCustomAddress(address) || isCia(address)) this.latest.device = step;
    else if (address < this.stack || address >= this.stack + PUSHED_BYTES) this.latest.memory = step;
  }

  private noteWrite(trace: Trace, record: number): void {
    const address = trace.address(record);
    const step = this.cycles.length - 1;
    const recent = this.places[step] % RECENT_PLACES;
    if (!this.hasWritten) {
      this.writesAgain = this.lastWrite[recent] === address;
      this.lastWrite[recent] = address;
      this.hasWritten = true;
    }
    if (isColour(address) || (address < this.stack && address >= this.stack - PUSHED_BYTES)) return;
    const isChip = isCustomAddress(address) || isCia(address);
    if (!isChip && trace.value(record) === trace.old(record)) return;
    this.latest.change = step;
    if (isChip || !this.writesAgain) this.latest.deed = step;
  }

  /** Of the turn that began with the step `first`. */
  private judge(first: number, hasSameRegisters: boolean): Awaited | undefined {
    const { latest } = this;
    if (latest.deed >= first) return undefined;
    if (latest.blitter >= first) return 'blitter';
    if (latest.beam >= first) return 'beam';
    if (latest.requests >= first) return this.awaitedRequest();
    if (latest.device >= first) return 'device';
    const isIdle = latest.memory >= first || this.cycles.length - first <= LONGEST_EMPTY_TURN;
    return isIdle && latest.change < first && hasSameRegisters ? 'interrupt' : undefined;
  }

  private awaitedRequest(): Awaited {
    if (this.tested & (Interrupt.VerticalBlank | COPPER_INTERRUPT)) return 'beam';
    return this.tested & Interrupt.Blitter ? 'blitter' : 'device';
  }

  /** A loop within it keeps its own name. */
  private markLoop(first: number, found: Loop): void {
    const { places, loops } = this;
    const loop = loops.get(places[first]) ?? found;
    for (let step = first; step < places.length; step++)
      if (!loops.has(places[step])) loops.set(places[step], loop);
  }
}

/** In order. An interrupt cuts a wait in two. */
export function* findWaits(inquiry: Inquiry, stretch: Stretch): Task<Wait[]> {
  const { machine } = inquiry;
  const waits: Wait[] = [];
  inquiry.arm();
  inquiry.replay.seek(stretch.from);
  let { frame } = machine;
  let steps = new FrameSteps(machine);
  const reader: TraceReader = {
    sees: Watch.CpuRead | Watch.CpuWrite,
    read(trace) {
      steps.read(trace);
      if (trace.endFrame === frame && trace.endCycle < stretch.to) return;
      steps.collect(waits, trace.endCycle);
      steps = new FrameSteps(machine);
      frame = trace.endFrame;
    },
  };
  yield* followOn(inquiry, stretch.to, reader);
  return waits;
}
