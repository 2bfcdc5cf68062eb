import { clamp, type Rect } from '../../../base/geometry.ts';
import { axis, describeTimer, HALF_CELL_MS, strips } from '../../../target/clocks/clock-text.ts';
import type { ClockReading } from '../../../target/clocks/clocks.ts';
import type { Target } from '../../../target/target.ts';
import type { Activity } from '../activity.ts';
import { fit, span, type Line, type Span } from '../text.ts';
import type { Content, Pane } from './pane.ts';

const HARDWARE_ROWS = 4;
/** The headings and the axis. */
const FRAME_ROWS = 2;
const ROWS_PER_CLOCK = 2;
const MAX_NAME_WIDTH = 12;
const WIDTH_FOR_LATCHES = 37;
const COUNT_WIDTH = 7;
/** With the blank before it. */
const MIN_FIGURE_WIDTH = 5;
const MAX_FIGURE_WIDTH = 9;
const zooms = [5, 10, HALF_CELL_MS, 50, 100];

/** As many of two decimals as there is room for, or thousands. */
function shortened(value: number | null, room: number): string {
  if (value === null) return '-';
  const texts = [value.toFixed(2), value.toFixed(1), value.toFixed(0), `${Math.round(value / 1000)}k`];
  return texts.find((text) => text.length <= room) ?? `${Math.round(value / 1e6)}M`;
}

/** A tick that is a little late is `due`. After a whole interval more, the clock is `idle`. */
function next({ nextMs, lastMs }: ClockReading, room: number): string {
  if (nextMs === null || lastMs === null || nextMs >= 0) return shortened(nextMs, room);
  return -nextMs > lastMs ? 'idle' : 'due';
}

/** A pane too narrow for all drops them from the right. */
const columns = Object.entries<(clock: ClockReading, room: number) => string>({
  last: ({ lastMs }, room) => shortened(lastMs, room),
  min: ({ minMs }, room) => shortened(minMs, room),
  med: ({ medianMs }, room) => shortened(medianMs, room),
  max: ({ maxMs }, room) => shortened(maxMs, room),
  '/s': ({ perSecond }, room) => shortened(perSecond, room),
  next,
});

const labelled = (name: string, value: string): Span[] => [span(`${name} `, 'name'), span(value)];

/** The program's declared clocks, each a timeline above its figures, and then the hardware's own. */
export class ClocksPane implements Pane {
  private halfCellMs = HALF_CELL_MS;

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
  ) {}

  /** With its title. */
  get wantedHeight(): number {
    const { size } = this.target.clocks;
    return 1 + (size ? FRAME_ROWS + ROWS_PER_CLOCK * size : 1) + HARDWARE_ROWS;
  }

  key(name: string): boolean {
    const by = { '+': -1, '=': -1, '-': 1 }[name];
    if (by) this.halfCellMs = zooms[zooms.indexOf(this.halfCellMs) + by] ?? this.halfCellMs;
    return by !== undefined;
  }

  render({ width, height }: Rect): Content {
    const { size } = this.target.clocks;
    if (size === 0)
      return { lines: [[span('None yet: clock add NAME ADDR', 'faint')], ...this.hardware(width)] };
    const shown = clamp(Math.floor((height - HARDWARE_ROWS - FRAME_ROWS) / ROWS_PER_CLOCK), 1, size);
    const note = shown < size ? `${size - shown} more: z` : 'ms';
    return { lines: [...this.declared(shown, width), ...this.hardware(width)], note };
  }

  private declared(shown: number, width: number): Line[] {
    const { clocks } = this.target;
    const readings = clocks.readings().slice(0, shown);
    const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...readings.map(({ name }) => name.length)));
    const stripWidth = Math.max(1, width - nameWidth - 1);
    const timelines = strips(clocks, stripWidth, this.halfCellMs);

    const room = width - COUNT_WIDTH;
    const each = clamp(Math.floor(room / columns.length), MIN_FIGURE_WIDTH, MAX_FIGURE_WIDTH);
    const fitting = columns.slice(0, Math.max(0, Math.floor(room / each)));
    const row = (count: string, figures: string[]) =>
      count.padStart(COUNT_WIDTH) + figures.map((figure) => figure.padStart(each)).join('');
    const figuresOf = (clock: ClockReading) => fitting.map(([, figure]) => figure(clock, each - 1));
    const headings = fitting.map(([heading]) => heading);

    return [
      [span(row('count', headings), 'faint')],
      ...readings.flatMap((clock, index) => [
        [...fit([span(clock.name, 'name')], nameWidth), span(' '), ...coloured(timelines[index])],
        [span(row(String(clock.count), figuresOf(clock)))],
      ]),
      [span(axis(stripWidth, this.halfCellMs).padStart(width), 'faint')],
    ];
  }

  private hardware(width: number): Line[] {
    const { machine } = this.target;
    const { speed } = this.activity;
    const { vpos, hpos } = machine.beam;
    const rate = this.activity.framesPerSecond;
    const pace = rate ? `${Math.round((100 * rate) / machine.framesPerSecond)}%` : speed;
    const narrow = width < WIDTH_FOR_LATCHES;
    const cycle = machine.cycle.toLocaleString('en-US', { useGrouping: !narrow });
    const [aa, ab, ba, bb] = machine.chips.ciaTimers.map((timer) =>
      span(
        narrow ? `${timer.name} ${timer.counter}` : describeTimer(timer),
        timer.running ? 'plain' : 'faint',
      ),
    );
    const pair = (left: Line, right: Line) => [...fit(left, narrow ? 17 : 20), span(' '), ...right];
    return [
      pair(labelled('frame', String(machine.frame)), labelled('beam', `${vpos},${hpos}`)),
      pair(labelled('cycle', cycle), labelled('speed', pace)),
      pair([span('CIA ', 'name'), aa], [ab]),
      pair([span('CIA ', 'name'), ba], [bb]),
    ];
  }
}

/** The ticks stand out from the dots between them. */
function coloured(strip: string): Span[] {
  return strip.split(/(·+)/).map((piece, index) => span(piece, index % 2 ? 'faint' : 'current'));
}
