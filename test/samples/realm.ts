// The realm sample in a real session, and what its memory says that a click should do.
import { execute } from '../../src/debugger/interpreter.ts';
import { openSession } from '../../src/debugger/open.ts';
import { Status } from '../../src/debugger/command.ts';

export const WIDTH = 320;
export const HEIGHT = 200;

/** A pixel is its index in the picture, y * WIDTH + x. */
export const place = (pixel: number) => `${pixel % WIDTH},${Math.floor(pixel / WIDTH)}`;
export const neighbours = (pixel: number) =>
  [-WIDTH, 0, WIDTH].flatMap((row) => [-1, 0, 1].map((column) => pixel + row + column));

export class Realm {
  readonly session = openSession({ sample: 'realm' });
  readonly machine = this.session.machine;

  /** Returns the last command's data. */
  run(line: string): Record<string, unknown> {
    const outcomes = [...execute(this.session, line)].filter((outcome) => outcome !== undefined);
    const failure = outcomes.find(({ status }) => status !== Status.Fine);
    if (failure) throw new Error(failure.lines?.join('\n'));
    return { ...outcomes.at(-1)?.data };
  }

  value(expression: string): number {
    return Number(this.run(`print ${expression}`).value);
  }

  /** The colour register of every pixel, with the pointer out of the way. */
  screen(): Uint8Array {
    this.run(`mouse ${WIDTH - 1},${HEIGHT - 1}; frame 2`);
    return this.session.picture('window').registers.slice();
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

  /** Clicks, and returns the button for which the fill was called before the release. */
  click(pixel: number): number | undefined {
    const { reason } = this.run(`break fill; click ${place(pixel)}`);
    const button = reason === 'breakpoint' ? this.value('d0.w') : undefined;
    this.run(reason === 'breakpoint' ? 'delete; frame 25' : 'delete');
    return button;
  }
}
