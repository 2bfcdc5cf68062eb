/** The cells in which a trace keeps the CPU's state before one step. */
export enum StepCell {
  /** d0 to d7, then a0 to a7. */
  Registers = 0,
  Status = 16,
  OtherStack,
  Serial,
  /** The instruction's words, and as many of those that follow as the longest instruction has. */
  Words,
  Count = 24,
}

export const LONGEST_INSTRUCTION_WORDS = 5;

/** The most steps in one trace. More would not fit in the host's caches. */
export const TRACED_STEPS = 2048;
