import type { ClockReading } from '../../debugger/clocks.ts';
import type { Session } from '../../debugger/session.ts';
import type { CiaTimer } from '../../machine/chip-state.ts';
import type { Driver } from '../driver.ts';
import { clamp, type Rect } from '../../debugger/geometry.ts';
import { fit, type Line, type Span, span } from '../text.ts';
import type { Content, Pane } from './pane.ts';

const HARDWARE_ROWS = 7;
const FIGURE_WIDTH = 7;
const MIN_NAME_WIDTH = 10;

const milliseconds = (value: number | null) => value?.toFixed(value < 1000 ? 1 : 0) ?? '-';

/** A narrow pane drops them from the right. */
const columns = Object.entries<(clock: ClockReading) => string>({
  count: ({ count }) => String(count),
  median: ({ medianMs }) => milliseconds(medianMs),
  min: ({ minMs }) => milliseconds(minMs),
  max: ({ maxMs }) => milliseconds(maxMs),
  last: ({ lastMs }) => milliseconds(lastMs),
});

function figure(name: string, value: string): Span[] {
  return [span(name.padEnd(7), 'name'), span(value)];
}

function timer({ name, counter, latch, running }: CiaTimer): Line {
  const state = `${String(counter).padStart(5)} of ${String(latch).padEnd(5)} ${running ? 'runs' : 'off'}`;
  return [span(`CIA ${name} `, 'name'), span(state, running ? 'plain' : 'faint')];
}

/** The program's declared clocks, above the hardware's own. */
export class ClocksPane implements Pane {
  readonly title = 'Clocks';

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
  ) {}

  /** With its title. */
  get wantedHeight(): number {
    return 2 + this.session.clocks.readings().length + HARDWARE_ROWS;
  }

  render({ width, height }: Rect): Content {
    const { machine, clocks, speed } = this.session;
    const { vpos, hpos } = machine.beam;
    const rate = this.driver.framesPerSecond;
    const pace = rate && `${Math.round((100 * rate) / machine.framesPerSecond)}%, ${Math.round(rate)} fps`;
    const hardware = [
      [...figure('frame', String(machine.frame).padEnd(8)), span(' beam ', 'name'), span(`${vpos},${hpos}`)],
      figure('cycle', machine.cycle.toLocaleString('en-US')),
      figure('speed', pace ? `${pace} (${speed})` : speed),
      ...machine.chips.ciaTimers.map(timer),
    ];
    const readings = clocks.readings();
    const shown = readings.slice(0, Math.max(1, height - HARDWARE_ROWS - 1));
    const note = shown.length < readings.length ? `${readings.length - shown.length} more: z` : undefined;
    return { lines: [...table(shown, width), ...hardware], note };
  }
}

function table(readings: readonly ClockReading[], width: number): Line[] {
  if (readings.length === 0) return [[span('No clocks are declared.', 'faint')]];
  const shown = columns.slice(0, Math.max(1, Math.floor((width - MIN_NAME_WIDTH) / FIGURE_WIDTH)));
  const nameWidth = clamp(width - shown.length * FIGURE_WIDTH, MIN_NAME_WIDTH, 24);
  const figures = (texts: string[]) => texts.map((text) => ` ${text}`.padStart(FIGURE_WIDTH)).join('');
  return [
    [span('in ms'.padEnd(nameWidth) + figures(shown.map(([heading]) => heading)), 'faint')],
    ...readings.map((clock) => [
      ...fit([span(clock.name, 'name')], nameWidth),
      span(figures(shown.map(([, value]) => value(clock)))),
    ]),
  ];
}
