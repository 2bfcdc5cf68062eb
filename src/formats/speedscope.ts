/** speedscope's own file format, as a profile of weighted samples. */

export interface Sample {
  /** Outermost first. */
  readonly stack: readonly string[];
  readonly weight: number;
}

export function encodeSpeedscope(name: string, samples: readonly Sample[]): string {
  const names = [...new Set(samples.flatMap(({ stack }) => stack))];
  const indexes = new Map(names.map((frame, index) => [frame, index]));
  const weights = samples.map(({ weight }) => weight);
  const profile = {
    type: 'sampled',
    name,
    unit: 'none',
    startValue: 0,
    endValue: weights.reduce((sum, weight) => sum + weight, 0),
    samples: samples.map(({ stack }) => stack.map((frame) => indexes.get(frame))),
    weights,
  };
  const file = {
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    name,
    shared: { frames: names.map((frame) => ({ name: frame })) },
    profiles: [profile],
  };
  return `${JSON.stringify(file)}\n`;
}
