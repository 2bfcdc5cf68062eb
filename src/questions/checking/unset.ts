/** Follows the bits that nothing has set, through memory and registers, to where something depends on them. */
import { Mode } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';
import { CpuRegister } from '../../cpu/written.ts';
import { isCustomAddress } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Extent } from '../../os/libraries/exec/memory.ts';
import { allBits, Flag, isFlags, Store, type Flow, type Place } from '../flow/flow.ts';
import { flowsOf, steeringOf } from '../flow/instructions.ts';
import { Step } from '../flow/step.ts';
import type { Scene } from './scene.ts';

/** In a set of registers, the X flag has a bit of its own, since most instructions leave it alone. */
const X_BIT = 1 << CpuRegister.Count;
const FLAG_BITS = (1 << CpuRegister.Flags) | X_BIT;
const ALL_REGISTERS = 2 * X_BIT - 1;
const LEAVES_X =
  /^(move|movea|moveq|tst|cmp.?|b(cc|ra|sr|tst|set|clr|chg)|dbcc|j..|rts|lea|pea|clr|not|swap|ext)$/;

/** Each `CpuRegister` that an opcode may read or write. */
function registersOf(opcode: number): number {
  const variant = decode(opcode);
  if (!variant) return ALL_REGISTERS;
  let registers = LEAVES_X.test(variant.operation) ? 1 << CpuRegister.Flags : FLAG_BITS;
  for (const { mode, shift, mask } of variant.operands) {
    const field = (opcode >> shift) & mask;
    if (mode === Mode.Indexed || mode === Mode.PcIndexed || mode >= Mode.RegisterList) return ALL_REGISTERS;
    if (mode <= Mode.Displacement)
      registers |= 1 << (mode === Mode.DataRegister ? field : CpuRegister.A0 + field);
  }
  return registers;
}

const valueOf = (place: Place) => ('value' in place ? Number(place.value) : 0);
const involved = new Int32Array(0x10000);

export class UnsetBits {
  private readonly memory = new Uint8Array(ADDRESS_MASK + 4);
  private readonly registers = new Int32Array(CpuRegister.Count);
  /** Where each register's unset bits were read. */
  private readonly origins = new Int32Array(CpuRegister.Count);
  /** A bit for each register that has any. */
  private marked = 0;
  /** The step that is under way has to be followed bit by bit. */
  private isInvolved = false;

  constructor(private readonly scene: Scene) {}

  mark({ start, end }: Extent, isUnset: boolean): void {
    this.memory.fill(isUnset ? 0xff : 0, start, end);
  }

  setRegister(register: CpuRegister): void {
    this.put({ store: Store.Register, at: register, size: 4 }, -1, 0, 0);
  }

  forgetAll(): void {
    this.memory.fill(0);
    this.registers.fill(0);
    this.marked = 0;
  }

  /** Before an instruction, or with no opcode before an interrupt. */
  begin(opcode?: number): void {
    if (this.marked === 0) return;
    const registers = opcode === undefined ? FLAG_BITS : (involved[opcode] ||= registersOf(opcode));
    this.isInvolved = (registers & this.marked) !== 0;
  }

  read(address: number, size: number): void {
    this.isInvolved ||= (this.memory[address] | this.memory[address + size - 1]) !== 0;
  }

  /** An instruction reads before it writes, so it is known by now whether it is involved. */
  write(address: number, size: number): void {
    if (!this.isInvolved) this.set(address, size);
  }

  set(address: number, size: number): void {
    this.memory[address] = this.memory[address + size - 1] = 0;
  }

  /** After all the accesses of a step. */
  finish(): void {
    if (!this.isInvolved) return;
    this.isInvolved = false;
    const step = new Step(this.scene.trace, this.scene.step);
    for (const { place, bits } of steeringOf(step))
      if (this.bitsOf(place) & bits) this.steer(step, place, bits);
    const results = flowsOf(step).map((flow) => {
      const { unset, origin } = this.resultOf(flow, this.unmasked(step, flow));
      const isSettled = unset & Flag.Z && isFlags(flow.to) && this.cannotBeZero(step, flow);
      return { flow, unset: isSettled ? unset & ~Flag.Z : unset, origin };
    });
    for (const { flow, unset, origin } of results) {
      const { to } = flow;
      if (to.store !== Store.Memory || !isCustomAddress(to.at)) this.put(to, flow.bits, unset, origin);
      else if (unset !== 0) this.report(['what is written to ', to.at], origin);
    }
  }

  private bitsOf({ store, at, size }: Place): number {
    if (store === Store.Code) return 0;
    if (store === Store.Register) return this.registers[at] & allBits(size);
    let bits = 0;
    for (let index = 0; index < size; index++) bits = (bits << 8) | this.memory[at + index];
    return bits;
  }

  private originOf(place: Place): number {
    if (place.store === Store.Register) return this.origins[place.at];
    return place.at + this.memory.subarray(place.at, place.at + place.size).findIndex(Boolean);
  }

  /** The unset bits of each operand, but for those that a set bit of the other overrules. */
  private unmasked({ variant }: Step, { from }: Flow): number[] {
    const given = from.map((place) => this.bitsOf(place));
    const [, logic] = /^(and|or)i?$/.exec(variant?.operation ?? '') ?? [];
    if (!logic || from.length !== 2) return given;
    const passed = from.map(
      (place, index) => (logic === 'and' ? valueOf(place) : ~valueOf(place)) | given[index],
    );
    return [given[0] & passed[1], given[1] & passed[0]];
  }

  private resultOf({ from, bits, needs }: Flow, given: readonly number[]): { unset: number; origin: number } {
    const culpritOf = (wanted: number) => needs(wanted).findIndex((needed, index) => needed & given[index]);
    const culprit = given.some(Boolean) ? culpritOf(bits) : -1;
    if (culprit < 0) return { unset: 0, origin: 0 };
    let unset = 0;
    for (let left = bits; left !== 0; left &= left - 1)
      if (culpritOf(left & -left) >= 0) unset |= left & -left;
    return { unset, origin: this.originOf(from[culprit]) };
  }

  /** One set bit can decide a test, whatever the others are. Unpackers and string routines read ahead, and count on that. */
  private cannotBeZero({ variant }: Step, { from }: Flow): boolean {
    const [first, second] = from.map((place) => ({
      value: valueOf(place),
      set: allBits(place.size) & ~this.bitsOf(place),
    }));
    const operation = variant?.operation ?? '';
    if (/^(move|tst)$/.test(operation)) return (first.value & first.set) !== 0;
    if (/^(cmp.?|sub[iq]?|eori?)$/.test(operation))
      return ((first.value ^ second.value) & first.set & second.set) !== 0;
    if (/^andi?$/.test(operation)) return (first.value & second.value & first.set & second.set) !== 0;
    return /^ori?$/.test(operation) && ((first.value & first.set) | (second.value & second.set)) !== 0;
  }

  /** `unset` is among `written`. */
  private put({ store, at, size }: Place, written: number, unset: number, origin: number): void {
    const { memory, registers } = this;
    if (store === Store.Memory) {
      for (let index = 0, shift = 8 * (size - 1); index < size; index++, shift -= 8)
        memory[at + index] = (memory[at + index] & ~(written >> shift)) | (unset >> shift);
    }
    // A stack pointer that is not set shows itself at once.
    if (store !== Store.Register || at === CpuRegister.UserStack || at === CpuRegister.SupervisorStack)
      return;
    const bits = (registers[at] = (registers[at] & ~written) | unset);
    if (unset !== 0) this.origins[at] = origin;
    if (at !== CpuRegister.Flags) this.marked = (this.marked & ~(1 << at)) | (Number(bits !== 0) << at);
    else
      this.marked = (this.marked & ~FLAG_BITS) | (bits & ~Flag.X ? 1 << at : 0) | (bits & Flag.X ? X_BIT : 0);
  }

  /** The bits then count as set, so that one mistake is one finding. */
  private steer({ variant }: Step, place: Place, bits: number): void {
    const operation = variant?.operation ?? '';
    const subject = /^(bcc|dbcc)$/.test(operation)
      ? 'a branch'
      : /^(j|rt)/.test(operation)
        ? 'a jump'
        : 'an address';
    this.report([subject], this.originOf(place));
    this.put(place, isFlags(place) ? -1 : bits, 0, 0);
  }

  private report(subject: (string | number)[], address: number): void {
    const what = [...subject, ' depends on ', address, ', which nothing has set'];
    this.scene.report({ kind: 'uninitialised', address, what, block: this.scene.blocks.at(address) });
  }
}
