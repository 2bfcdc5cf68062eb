/** Turns traces of the past into observations. */
import { Mode, Size } from '../../cpu/operands.ts';
import { variantOfOpcode, variants, type Variant } from '../../cpu/variants.ts';
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Trace } from '../../machine/trace.ts';
import { CPU, Note, Watch } from '../../signals/notes.ts';
import { Channel } from '../../signals/registers.ts';
import { CPU_USES, extend, Use, WIDTHS, type Observations, type RanInstruction } from './observations.ts';

/** What an instruction's accesses and its going on mean for the map. */
enum Trait {
  /** Two accesses make one long word. */
  Long = 1,
  /** They are no use of data: a return address, or the read with which the 68000 begins a `clr`. */
  IgnoreReads = 2,
  IgnoreWrites = 4,
  /** Its words do not tell where it goes. */
  Indirect = 8,
}

const USES_NO_DATA = /^(jsr|bsr|rt[ser]|trapv?|link|unlk|pea|illegal|stop)$/;
const FIXED_MODES = [Mode.AbsoluteShort, Mode.AbsoluteLong, Mode.PcDisplacement];

function traitsOf({ operation, size, operands }: Variant): number {
  const onlyWrites =
    operation === 'clr' || operation === 'scc' || operands.at(0)?.mode === Mode.StatusRegister;
  const jumps = (operation === 'jmp' || operation === 'jsr') && !FIXED_MODES.includes(operands[0].mode);
  return (
    (size === Size.Long ? Trait.Long : 0) |
    (USES_NO_DATA.test(operation) ? Trait.IgnoreReads | Trait.IgnoreWrites : 0) |
    (onlyWrites ? Trait.IgnoreReads : 0) |
    (jumps || operation === 'rts' ? Trait.Indirect : 0)
  );
}

const NO_INSTRUCTION = Trait.IgnoreReads | Trait.IgnoreWrites;
const NO_HALF = -1;
const RECENT = 0x10000;
const LONGEST_INSTRUCTION = 10;
/** The bitplanes' reads slow a replay, and seldom move. So they are seen in a few frames in a row, for every buffer. */
const PLANE_PERIOD = 32;
const PLANE_FRAMES = 4;

function chipUse(master: Channel, isWrite: boolean): Use {
  switch (master) {
    case Channel.Blitter:
      return isWrite ? Use.BlitterWritten : Use.BlitterRead;
    case Channel.Copper:
      return Use.Copper;
    case Channel.Bitplanes:
      return Use.Bitplanes;
    case Channel.Sprites:
      return Use.Sprites;
    case Channel.Disk:
      return Use.Disk;
    default:
      return Use.Audio;
  }
}

export class Observer {
  private readonly traitsOfVariant = Uint8Array.from(variants, traitsOf);
  /** The instruction that last ran at an address, by the address's low bits. */
  private readonly recent = new Array<RanInstruction | undefined>(RECENT).fill(undefined);
  /** The exceptions whose handlers have yet to begin, by entry. */
  private readonly vectors = new Map<number, number>();
  private current?: RanInstruction = undefined;
  private traits: number = NO_INSTRUCTION;
  /** The address of the first access of a long word. */
  private half = NO_HALF;
  private frame?: number;
  private planeFramesLeft = 0;

  /** `machine` is the one that is traced. */
  constructor(
    private readonly observations: Observations,
    private readonly machine: Machine,
  ) {}

  read(trace: Trace): void {
    for (let record = 0; record < trace.length; record++) {
      const kind = trace.kind(record);
      if (kind === Note.Instruction) this.begin(trace, record);
      else if (kind === Note.Read || kind === Note.Write) this.access(trace, record, kind === Note.Write);
      else if (kind === Note.Interruption) this.leave(trace.pc(record));
      else if (kind === Note.Exception) this.vectors.set(trace.address(record), trace.value(record));
    }
    if (trace.endFrame !== this.frame) this.beginFrame(trace.endFrame);
    this.observations.revision++;
  }

  /** What the host loads is new, whatever was there. */
  input({ method, args }: Input): void {
    if (method === 'setRegister' && args[0] === 'pc') this.traits = NO_INSTRUCTION;
    if (method !== 'pokeBytes') return;
    const { uses } = this.observations;
    const start = args[0] & ADDRESS_MASK;
    const end = Math.min(start + args[1].length, uses.length);
    for (let at = Math.max(0, start - LONGEST_INSTRUCTION); at < end; at++) uses[at] &= ~Use.Ran;
    if (end - start > Size.Long) for (let at = start; at < end; at++) uses[at] &= ~CPU_USES;
  }

  private beginFrame(frame: number): void {
    const wereSeen = this.planeFramesLeft > 0;
    const isFirst = this.frame === undefined;
    if (!isFirst) this.observations.frames++;
    this.frame = frame;
    this.planeFramesLeft = isFirst || frame % PLANE_PERIOD === 0 ? PLANE_FRAMES : this.planeFramesLeft - 1;
    if (wereSeen !== this.planeFramesLeft > 0)
      this.machine.setWatch(0, ADDRESS_MASK + 1, !wereSeen, Watch.PlaneRead);
  }

  private leave(next: number): void {
    const { current } = this;
    if (current && this.traits & Trait.Indirect) {
      current.targets ??= new Map();
      current.targets.set(next, (current.targets.get(next) ?? 0) + 1);
    }
    this.traits = NO_INSTRUCTION;
    this.half = NO_HALF;
  }

  private begin(trace: Trace, step: number): void {
    const pc = trace.pc(step);
    this.leave(pc);
    const ran = this.identify(trace, step, pc);
    const variant = variantOfOpcode[ran.words[0]];
    ran.hits++;
    this.observations.uses[pc] |= Use.Ran;
    this.current = ran;
    this.traits = variant < 0 ? NO_INSTRUCTION : this.traitsOfVariant[variant];
    if (this.vectors.size === 0) return;
    const vector = this.vectors.get(pc);
    if (vector !== undefined) (ran.vectors ??= new Set()).add(vector);
    this.vectors.delete(pc);
  }

  private identify(trace: Trace, step: number, pc: number): RanInstruction {
    const place = (pc >> 1) & (RECENT - 1);
    const last = this.recent[place];
    if (last?.address === pc && last.words[0] === trace.word(step, 0)) {
      const { words } = last;
      let same = 1;
      while (same < words.length && words[same] === trace.word(step, same)) same++;
      if (same === words.length) return last;
      // Loading code would have written the opcode too.
      last.isModified ||= (this.observations.uses[pc] & Use.Ran) !== 0;
      if (last.isModified) return last;
    }
    return (this.recent[place] = this.meet(trace, step, pc));
  }

  private meet(trace: Trace, step: number, pc: number): RanInstruction {
    return this.observations.meet(pc, (address) => trace.word(step, (address - pc) / 2));
  }

  private access(trace: Trace, record: number, isWrite: boolean): void {
    const master = trace.master(record);
    const address = trace.address(record);
    const { uses } = this.observations;
    if (master !== CPU) {
      const use = chipUse(master, isWrite);
      uses[address] = (isWrite ? uses[address] & ~Use.Ran : uses[address]) | use;
      uses[address + 1] |= use;
      return;
    }
    if (this.traits & (isWrite ? Trait.IgnoreWrites : Trait.IgnoreReads)) return;
    const size = trace.size(record);
    if (size === Size.Byte || !(this.traits & Trait.Long)) return this.use(address, size, isWrite);
    const { half } = this;
    this.half = half === NO_HALF ? address : NO_HALF;
    if (half !== NO_HALF) this.use(Math.min(half, address), Size.Long, isWrite);
  }

  private use(address: number, width: number, isWrite: boolean): void {
    const { uses, users } = this.observations;
    const ran = this.current;
    if (!ran) return;
    const use = isWrite ? Use.Written : Use.Read;
    const kept = isWrite ? ~(WIDTHS | Use.Ran) : ~WIDTHS;
    for (let at = address; at < address + width; at++) {
      uses[at] = (uses[at] & kept) | use;
      users[at] = ran.address;
    }
    uses[address] |= width;
    const reach = isWrite ? ran.written : ran.read;
    if (reach) extend(reach, address);
    else ran[isWrite ? 'written' : 'read'] = { first: address, last: address, stride: 0 };
  }
}
