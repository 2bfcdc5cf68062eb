/** Notes each step of the CPU, with the state in which it begins. */
import { words } from '../chipset/dma.ts';
import { scratch, several } from '../core/declare.ts';
import { load, store } from '../core/lanes.ts';
import { willExecute, willInterrupt } from '../cpu/processor.ts';
import { cpu, nextInstruction, registers, statusRegister } from '../cpu/state.ts';
import { Note } from '../signals/notes.ts';
import { noteStep } from '../signals/probes.ts';
import { callSerials, innermostCall } from './calls.ts';
import { physical } from './memory-map.ts';
import { ADDRESS_MASK } from './regions.ts';
import { LONGEST_INSTRUCTION_WORDS, StepCell, TRACED_STEPS } from './step-row.ts';

export const stepRows = scratch(new Int32Array(TRACED_STEPS * StepCell.Count));
/** In cells. */
export const tracedSteps = scratch({ length: 0 });

const REGISTER_QUADS = several(4, (quad) => 4 * quad);
const UNQUEUED_WORDS = several(LONGEST_INSTRUCTION_WORDS - 2, (index) => index + 2);

export function traceStep(interruptLevel: number): void {
  'out of line';
  const isInterrupted = willInterrupt(interruptLevel);
  if (!isInterrupted && !willExecute(interruptLevel)) return;
  const pc = nextInstruction() & ADDRESS_MASK;
  const row = tracedSteps.length;
  tracedSteps.length = row + StepCell.Count;
  for (const quad of REGISTER_QUADS) store(stepRows, row + StepCell.Registers + quad, load(registers, quad));
  stepRows[row + StepCell.Status] = statusRegister();
  stepRows[row + StepCell.OtherStack] = cpu.otherStack;
  stepRows[row + StepCell.Serial] = callSerials[innermostCall(0)];
  stepRows[row + StepCell.Words] = cpu.nextOpcode;
  stepRows[row + StepCell.Words + 1] = cpu.prefetched;
  for (const index of UNQUEUED_WORDS)
    stepRows[row + StepCell.Words + index] = words[physical((pc + 2 * index) & ADDRESS_MASK) >> 1];
  noteStep(isInterrupted ? Note.Interruption : Note.Instruction, pc, row);
}
