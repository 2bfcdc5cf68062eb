/** What the processor does between instructions. */
import { specialise } from '../core/declare.ts';
import { bus, Space } from './bus.ts';
import { jump, read } from './cycles.ts';
import { handlersThrough } from './dispatch.ts';
import { interrupt, raise, Vector } from './exceptions.ts';
import { Size } from './operands.ts';
import { cpu, nextInstruction, registers, setStatusRegister, SP } from './state.ts';

function beginInstruction(): number {
  const opcode = cpu.nextOpcode;
  cpu.opcode = opcode;
  cpu.opcodeAddress = nextInstruction();
  return opcode;
}

/** Each handler jumps straight to the next, which is faster than a loop that calls them. */
function executeAndGoOn(handler: () => void): void {
  'tail calls';
  handler();
  if (bus.mayGoOn(nextInstruction())) return chain[beginInstruction()]();
}

const chain = handlersThrough((handler) => specialise(executeAndGoOn, handler));

/** Instructions, until the bus says no more. Whoever calls this or `step` answers a throw with `raiseAddressError`. */
export const execute = () => chain[beginInstruction()]();

/** Level 7 cannot be masked, so it interrupts when it comes rather than while it lasts. */
const accepts = (level: number) => level > cpu.interruptMask || (level === 7 && cpu.lastInterruptLevel < 7);

/** Whether the next step is the next instruction. */
export const willExecute = (level: number) => !(cpu.traceDue || cpu.waiting || cpu.halted || accepts(level));

/** Whether an exception puts the next instruction off. */
export const willInterrupt = (level: number) => !cpu.halted && (cpu.traceDue || accepts(level));

/** Whether `step` has more to do than `execute`. */
export const needsCare = (level: number) =>
  !willExecute(level) || cpu.tracing || level !== cpu.lastInterruptLevel;

/** One instruction or one exception. Returns false if the processor is halted, or goes on waiting in STOP. */
export function step(interruptLevel: number): boolean {
  if (cpu.halted) return false;
  if (cpu.traceDue) {
    cpu.traceDue = false;
    bus.idle(4);
    raise(Vector.Trace, nextInstruction());
    return true;
  }
  const interrupted = accepts(interruptLevel);
  cpu.lastInterruptLevel = interruptLevel;
  if (interrupted) interrupt(interruptLevel);
  else if (cpu.waiting) return false;
  else {
    cpu.traceDue = cpu.tracing;
    bus.alert();
    execute();
  }
  return true;
}

export function resetProcessor(): void {
  setStatusRegister(0x2700);
  cpu.traceDue = false;
  cpu.waiting = false;
  bus.idle(16);
  registers[SP] = read(Size.Long, 0, 0, Space.Program);
  const start = read(Size.Long, 4, 0, Space.Program);
  cpu.halted = (start & 1) !== 0;
  if (!cpu.halted) jump(start, start);
}
