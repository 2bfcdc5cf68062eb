/** Reads windows of the past backwards, and swaps each wanted bit for those that it was made of. */
import { countKeysUpTo, lastUpTo } from '../../base/sorted.ts';
import { registersWrittenBy } from '../../cpu/written.ts';
import type { Machine } from '../../machine/machine.ts';
import { ciaRegisterAt, customRegisterAt } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Trace } from '../../machine/trace.ts';
import { BlitterSource, CPU, Note } from '../../signals/notes.ts';
import { Channel, CUSTOM_BASE } from '../../signals/registers.ts';
import type { Target } from '../../target/target.ts';
import { allBits, inMemory, registerNamed, Store, type Bits, type Place } from '../flow/flow.ts';
import { flowsOf, steeringOf } from '../flow/instructions.ts';
import { isStep, Step } from '../flow/step.ts';
import { codeAt } from '../views/listing.ts';
import type { Chain } from './chain.ts';
import { chooses } from './choice.ts';
import { writtenBy } from './leap.ts';
import { Media } from './media.ts';
import type { HostAct } from './taping.ts';
import { Wanted } from './wanted.ts';
import type { TracedBlit, Window } from './window.ts';

/** Bits that are wanted as they were just before a cycle. */
export interface Seed extends Bits {
  readonly before: number;
  /** It is the first byte of a value whose size only the last write to it will tell. */
  readonly isOpenEnded?: boolean;
}

/** A constant, where it is in its instruction. */
export interface Constant {
  readonly pc: number;
  readonly code: number[];
  readonly place?: Place;
  readonly cycle: number;
  /** It only cleared bits or filled them in, so it is of interest only if there is nothing else. */
  readonly isFiller: boolean;
}

const INPUT_REGISTERS = /^(JOY.DAT|POT.DAT|POTGOR|POTINP|SERDATR|CIA-A (SDR|PRB))$/;
const FIRE_BUTTONS = 0xc0;
const INPUT_CALLS = /^(input|keyboard|gameport|console|lowlevel)\./;
const COPPER_VALUE = 2;

const MFM_DATA_BITS = 0x55555555;

/** A loader keeps this mask in a register, whose every saving and restoring would fill the chain. */
function withoutMfmMask(step: Step, needed: number[]): number[] {
  const { operation, size = 0 } = step.variant ?? {};
  if (operation !== 'and' || size < 2 || step.raises || needed.length < 2) return needed;
  const mask = [step.operand(0, size), step.operand(1, size)].findIndex(
    ({ store, value }) => store === Store.Register && value === (MFM_DATA_BITS & allBits(size)),
  );
  return mask < 0 ? needed : needed.with(mask, 0);
}

export class Walker {
  readonly wanted = new Wanted();
  readonly media: Media;
  /** By their instructions. */
  readonly constants = new Map<number, Constant>();
  /** The latest is last. */
  private seeds: Seed[] = [];
  /** The bits of the blitter's reads that are wanted, by their cycles. */
  private readonly wantedReads = new Map<number, number>();
  /** The step that came next, if it made a wanted constant. */
  private chosen?: Step;

  constructor(
    private readonly target: Target,
    private readonly machineAtWork: () => Machine,
    private readonly chain: Chain,
  ) {
    this.media = new Media(target, machineAtWork, chain);
  }

  private get machine(): Machine {
    return this.machineAtWork();
  }

  get nextSeed(): number | undefined {
    return this.seeds.at(-1)?.before;
  }

  /** The step before the last one that was read has to be read next. */
  get awaitsChoice(): boolean {
    return this.chosen !== undefined;
  }

  sow(seeds: readonly Seed[]): void {
    this.chosen = undefined;
    this.seeds = [...this.seeds, ...seeds].sort((a, b) => a.before - b.before);
  }

  /** The walk has come to something that happened at this cycle. */
  reach(cycle: number): void {
    const { seeds } = this;
    while (seeds.length > 0 && seeds[seeds.length - 1].before > cycle) {
      const [{ place, bits, isOpenEnded }] = seeds.splice(-1);
      if (isOpenEnded) this.wanted.wholeAt = place.at;
      this.wanted.add(place, bits);
    }
  }

  walk({ from, parts, blits }: Window): void {
    for (const part of parts.toReversed()) {
      if ('input' in part) this.undoHost(part);
      else this.walkTrace(part.trace, part.frame, blits);
    }
    this.reach(from);
  }

  undoHost({ input, cycle, frame, stoodAt, site }: HostAct): void {
    const { wanted, chain, target } = this;
    this.reach(cycle);
    const call = target.os?.standIn.functionAt(stoodAt);
    const { address = 0, length = 0, origin } = writtenBy(input) ?? {};
    const offsets = [];
    for (let offset = 0; offset < length; offset++) {
      const at = (address + offset) & ADDRESS_MASK;
      if (wanted.touches(at, 1) && wanted.take(inMemory(at, 1), -1)) offsets.push(offset);
    }
    const register = input.method === 'setRegister' ? registerNamed(input.args[0]) : undefined;
    const to = register && wanted.take(register, -1) ? register : inMemory(address + offsets[0], 1);
    if (offsets.length === 0 && to !== register) return;
    const pc = call === undefined ? null : (site ?? null);
    chain.addLink(`host ${call} ${pc}`, frame, () => ({ master: 'host', pc, call, to, cycle, frame }));
    if (origin) this.media.addLoaded(origin, offsets);
    else
      chain.addSource(
        call && INPUT_CALLS.test(call) ? { kind: 'input', register: call } : { kind: 'host', call },
      );
  }

  private walkTrace(trace: Trace, frame: number, blits: Window['blits']): void {
    const { wanted, wantedReads } = this;
    let hasWritten = false;
    for (let record = trace.length - 1; record >= 0; record--) {
      const kind = trace.kind(record);
      if (this.seeds.length > 0 && kind !== Note.Read) this.reach(trace.cycle(record) + 1);
      if (isStep(kind)) {
        const mayWrite =
          kind === Note.Instruction &&
          wanted.registers & registersWrittenBy(trace.word(record, 0), trace.word(record, 1));
        if (this.chosen) this.undoChoice(new Step(trace, record), this.chosen, frame);
        if (hasWritten || mayWrite) this.undoStep(new Step(trace, record), frame);
        hasWritten = false;
      } else if (kind === Note.Write && wanted.touches(trace.address(record), trace.size(record))) {
        if (trace.master(record) === CPU) hasWritten = true;
        else this.undoDma(trace, record, frame, blits);
      } else if (kind === Note.Read && wantedReads.size > 0 && trace.master(record) === Channel.Blitter) {
        wanted.add(inMemory(trace.address(record), 2), wantedReads.get(trace.cycle(record)) ?? 0);
        wantedReads.delete(trace.cycle(record));
      }
    }
  }

  private undoStep(step: Step, frame: number): void {
    const flows = flowsOf(step);
    const taken = flows.map(({ to, bits }) => this.wanted.take(to, bits));
    const first = taken.findIndex((bits) => bits !== 0);
    if (first < 0) return;
    this.link(step, frame, flows[first].to);
    let hasData = false;
    flows.forEach(({ from, needs }, index) => {
      if (taken[index] === 0) return;
      const needed = withoutMfmMask(step, needs(taken[index]));
      if (needed.every((bits) => bits === 0)) this.addConstant(step, from.length > 0);
      from.forEach((place, operand) => {
        if (needed[operand] === 0) return;
        hasData ||= place.store !== Store.Code;
        if (place.store !== Store.Code) this.read(place, needed[operand]);
        else this.addConstant(step, step.variant?.operation.startsWith('and') ?? false, place);
      });
    });
    if (!hasData) this.chosen = step;
  }

  private undoChoice(step: Step, chosen: Step, frame: number): void {
    this.chosen = undefined;
    if (step.variant?.operation !== 'bcc' || !chooses(this.machine, step, chosen)) return;
    for (const { place, bits } of steeringOf(step)) {
      this.wanted.add(place, bits);
      this.link(step, frame, place);
    }
  }

  private link(step: Step, frame: number, to: Place): void {
    const { pc, trace, record } = step;
    const describe = () =>
      ({ master: 'cpu', pc, code: step.words, to, cycle: trace.cycle(record), frame }) as const;
    this.chain.addLink(step.opcode * (ADDRESS_MASK + 1) + pc, frame, describe);
  }

  private addConstant(step: Step, isFiller: boolean, place?: Place): void {
    const { pc, trace, record } = step;
    if (this.constants.get(pc)?.isFiller ?? true)
      this.constants.set(pc, { pc, code: step.words, place, cycle: trace.cycle(record), isFiller });
  }

  /** What a chip gives is not what was written to it. */
  private read(place: Place, bits: number): void {
    if (place.store === Store.Register || !['custom', 'cia'].includes(this.target.machine.regionAt(place.at)))
      return this.wanted.add(place, bits);
    for (let byte = 0; byte < place.size; byte++) {
      const ofByte = (bits >> (8 * (place.size - 1 - byte))) & 0xff;
      if (ofByte !== 0) this.readChip(place.at + byte, ofByte);
    }
  }

  readChip(byte: number, bits: number): void {
    const address = ciaRegisterAt(byte) ? byte : byte & ~1;
    const register = ciaRegisterAt(address) ?? customRegisterAt(address);
    if (register === undefined) return;
    const isInput = INPUT_REGISTERS.test(register) || (register === 'CIA-A PRA' && bits & FIRE_BUTTONS);
    this.chain.addSource({ kind: isInput ? 'input' : 'chip', register, address });
  }

  private undoDma(trace: Trace, record: number, frame: number, blits: Window['blits']): void {
    const { wanted, chain } = this;
    const to = inMemory(trace.address(record), 2);
    const bits = wanted.take(to, allBits(2));
    const master = trace.master(record);
    const cycle = trace.cycle(record);
    if (master === Channel.Blitter) {
      const traced = lastUpTo(blits(), cycle, ({ writeCycles, start }) => writeCycles.at(0) ?? start.cycle);
      if (traced) this.undoBlit(traced, to, bits, cycle);
    } else if (master === Channel.Copper) {
      const pc = trace.pc(record);
      chain.addLink(`copper ${pc}`, frame, () => ({ master: 'copper', pc, to, cycle, frame }));
      wanted.add(inMemory(pc + COPPER_VALUE, 2), bits);
    } else if (master === Channel.Disk) {
      chain.addLink('disk', frame, () => ({ master: 'disk', pc: null, to, cycle, frame }));
      if (trace.diskPlace(record) >= 0) this.media.addOfSurface(trace.diskPlace(record), bits);
    } else wanted.add(to, bits);
  }

  private undoBlit(
    { blit, start, readCycles, writeCycles }: TracedBlit,
    to: Place,
    bits: number,
    cycle: number,
  ): void {
    const { wantedReads } = this;
    const latest = (cycles: readonly number[]) => countKeysUpTo(cycles.length, (at) => cycles[at], cycle) - 1;
    const { pc, frame, isByCpu } = start;
    const code = () => (isByCpu ? codeAt(this.machine, pc) : undefined);
    this.chain.addLink(`blitter ${pc}`, frame, () => ({
      master: 'blitter',
      pc,
      code: code(),
      to,
      cycle: start.cycle,
      frame,
    }));
    const inputs = blit.isLine
      ? blit.inputsOfDot(latest(writeCycles), latest(readCycles[BlitterSource.C]), bits)
      : blit.inputsOfWord(latest(writeCycles), bits);
    for (const input of inputs) {
      if ('register' in input) this.wanted.add(inMemory(CUSTOM_BASE + input.register, 2), input.bits);
      else {
        const readAt = readCycles[input.source].at(input.read);
        if (readAt !== undefined) wantedReads.set(readAt, (wantedReads.get(readAt) ?? 0) | input.bits);
      }
    }
  }
}
