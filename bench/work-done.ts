const TOLERANCE = 0.01;

export interface Work {
  /** Passes of the workload's main loop. */
  readonly rounds: number;
  readonly serial: string;
}

const near = (actual: number, expected: number) => Math.abs(actual - expected) <= expected * TOLERANCE;

/** Why a run does not count, if it does not. A run may end a little before or after the reference did. */
export function shortfall(done: Work, expected: Work): string | undefined {
  if (!near(done.rounds, expected.rounds)) return `${done.rounds} rounds, expected ${expected.rounds}`;
  const agree = done.serial.startsWith(expected.serial) || expected.serial.startsWith(done.serial);
  return agree && near(done.serial.length, expected.serial.length) ? undefined : 'wrong serial output';
}
