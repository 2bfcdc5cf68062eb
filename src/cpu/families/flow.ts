/** Branches, jumps and returns. */
import { addressFromExtension, fieldOf, isIndexed, registerOf, setRegister, signed } from '../addressing.ts';
import { bus } from '../bus.ts';
import { fetchFrom, jump, nextWord, pop, prefetch, push } from '../cycles.ts';
import { Mode, Size, type Operand } from '../operands.ts';
import { cpu, holds, registers, setConditionCodes, SP } from '../state.ts';
import type { Variant } from '../variants.ts';

function branchTarget(operand: Operand): number {
  const short = operand.mode === Mode.ShortBranch;
  return (cpu.pc + (short ? signed(Size.Byte, fieldOf(operand)) : signed(Size.Word, cpu.prefetched))) | 0;
}

/** Where the next instruction is, when the last extension word (if any) has been used but is still in the queue. */
const returnAddress = ({ mode }: Operand) =>
  (cpu.pc + (mode === Mode.ShortBranch || mode === Mode.Indirect ? 0 : 2)) | 0;

export function branch({ condition, operands: [target] }: Variant): void {
  if (holds(condition)) {
    bus.idle(2);
    return jump(branchTarget(target), cpu.pc);
  }
  bus.idle(4);
  if (target.mode === Mode.WordBranch) nextWord();
  prefetch();
}

const called = () => bus.entered(0, (registers[SP] + 4) | 0, cpu.opcodeAddress);

export function branchToSubroutine({ operands: [target] }: Variant): void {
  const address = branchTarget(target);
  bus.idle(2);
  push(returnAddress(target));
  jump(address, address);
  called();
}

export function decrementAndBranch({ condition, operands: [counter, target] }: Variant): void {
  const next = returnAddress(target);
  if (holds(condition)) {
    bus.idle(4);
    return jump(next, next);
  }
  const index = registerOf(counter);
  bus.idle(2);
  // The target is fetched before the counter is known to have run out.
  fetchFrom(branchTarget(target), next);
  setRegister(Size.Word, index, registers[index] - 1);
  if ((registers[index] & 0xffff) === 0xffff) fetchFrom(next, next);
  prefetch();
}

/** A jump does not refill the queue behind its last extension word. */
function jumpTarget(operand: Operand): number {
  if (operand.mode === Mode.Indirect) return registers[registerOf(operand)];
  if (operand.mode === Mode.AbsoluteLong) return (nextWord() << 16) | cpu.prefetched;
  bus.idle(isIndexed(operand.mode) ? 6 : 2);
  return addressFromExtension(operand);
}

export function jumpTo({ operands: [target] }: Variant): void {
  const stackedPc = cpu.pc;
  jump(jumpTarget(target), stackedPc);
}

export function jumpToSubroutine({ operands: [target] }: Variant): void {
  const address = jumpTarget(target);
  const next = returnAddress(target);
  fetchFrom(address, next);
  push(next);
  prefetch();
  called();
}

export function returnFromSubroutine(): void {
  jump(pop(Size.Long), cpu.pc);
  bus.returned(false);
}

/** RTR, and with another `restore` RTE. */
export function returnWithStatus(restore: typeof setConditionCodes): void {
  const status = pop(Size.Word);
  const address = pop(Size.Long);
  restore(status);
  jump(address, cpu.pc);
  bus.returned(true);
}
