const TOLERANCE = 0.01;

export interface Work {
  /** Passes of the workload's main loop. */
  readonly rounds: number;
  readonly serial: string;
}

const near = (actual: number, expected: number) => Math.abs(actual - expected) <= expected * TOLERANCE;

/** Why a run does not count, if it does not. What was sent after the rounds were counted is not judged. */
export function shortfall(done: Work, expected: Work): string | undefined {
  if (!near(done.rounds, expected.rounds)) return `${done.rounds} rounds, expected ${expected.rounds}`;
  const sent = done.serial.slice(0, expected.serial.length);
  const agrees = expected.serial.startsWith(sent) && near(sent.length, expected.serial.length);
  return agrees ? undefined : 'wrong serial output';
}
