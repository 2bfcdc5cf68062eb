// The realm sample in a real session, and what its memory says that a click should do.
import { Status } from '../../src/commands/language/report.ts';
import type { Machine } from '../../src/machine/machine.ts';
import type { ClockReading } from '../../src/target/clocks/clocks.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import type { Target } from '../../src/target/target.ts';
import { execute } from '../target/guest.ts';

export enum Button {
  RotateLeft,
  RotateRight,
  ZoomIn,
  ZoomOut,
  Up,
  Left,
  Right,
  Down,
  Pause,
}

export const WIDTH = 320;
export const HEIGHT = 200;

/** A pixel is its index in the picture, y * WIDTH + x. */
export const place = (pixel: number) => `${pixel % WIDTH},${Math.floor(pixel / WIDTH)}`;
export const neighbours = (pixel: number) =>
  [-WIDTH, 0, WIDTH].flatMap((row) => [-1, 0, 1].map((column) => pixel + row + column));

export const differences = (actual: Uint8Array, expected: Uint8Array) =>
  [...actual.keys()].filter((pixel) => actual[pixel] !== expected[pixel]).map(place);

export class Realm {
  readonly target: Target;
  readonly machine: Machine;

  constructor(...defines: string[]) {
    this.target = openTarget({ sample: 'realm', defines });
    this.machine = this.target.machine;
  }

  /** Returns the last command's data. */
  run(line: string): Record<string, unknown> {
    const outcomes = [...execute(this.target, line)].filter((outcome) => outcome !== undefined);
    const failure = outcomes.find(({ status }) => status !== Status.Fine);
    if (failure) throw new Error(failure.lines?.join('\n'));
    return { ...outcomes.at(-1)?.data };
  }

  value(expression: string): number {
    return Number(this.run(`print ${expression}`).value);
  }

  /** The colour register of every pixel outside the view, which never stands still. */
  panel(): Uint8Array {
    return this.screen(false);
  }

  /** The same inside the view, once the camera has come to rest. */
  view(): Uint8Array {
    this.run('frame 60');
    return this.screen(true);
  }

  /** The median, over the next few pictures. */
  picturesASecond(): number {
    const { clocks } = this.run('until main_loop; clocks reset; frame 45; clocks');
    return 1000 / Number((clocks as ClockReading[]).find(({ name }) => name === 'loop')?.medianMs);
  }

  private screen(ofView: boolean): Uint8Array {
    const [width, top] = [this.value('VIEW_WIDTH'), this.value('VIEW_TOP')];
    const inView = (pixel: number) => pixel % WIDTH < width && pixel >= top * WIDTH;
    this.run(`mouse ${WIDTH - 1},${HEIGHT - 1}; frame 2`);
    const { registers } = this.target.picture('window');
    return registers.map((register, pixel) => (inView(pixel) === ofView ? register : 0));
  }

  get starts(): number[] {
    return Array.from({ length: this.value('BUTTON_COUNT') }, (_, button) =>
      this.value(
        `[button_positions + ${button * 4 + 2}].w * ${WIDTH} + [button_positions + ${button * 4}].w`,
      ),
    );
  }

  get table(): Uint8Array {
    return this.machine.peekBytes(this.value('color_replacement_table'), 16);
  }

  /** All that the contour encloses around a pixel. It spreads every way, so it owes nothing to the sample's fill. */
  inside(start: number): Set<number> {
    const contour = this.machine.peekBytes(this.value('contour_bitmap'), (WIDTH * HEIGHT) / 8);
    const isClear = (pixel: number) =>
      pixel >> 3 in contour && !(contour[pixel >> 3] & (0x80 >> (pixel & 7)));
    const found = new Set([start].filter(isClear));
    for (const pixel of found) for (const next of neighbours(pixel).filter(isClear)) found.add(next);
    return found;
  }

  press(...buttons: Button[]): void {
    for (const button of buttons) this.click(this.starts[button]);
  }

  /** Clicks, and returns the button for which the fill was called before the release. */
  click(pixel: number): number | undefined {
    const { reason } = this.run(`break fill; click ${place(pixel)}`);
    const button = reason === 'breakpoint' ? this.value('d0.w') : undefined;
    this.run(reason === 'breakpoint' ? 'delete; frame 25' : 'delete');
    return button;
  }
}
