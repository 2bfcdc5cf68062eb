/* eslint-disable no-control-regex -- escape sequences are this file's subject */
// Which real pixels the terminal can show, and how large its cells are.
import type { Dimensions } from '../../../base/geometry.ts';
import type { PixelProtocol } from '../../../commands/language/viewpoint.ts';
import { CellSize, SIZE_QUESTIONS } from './cell-size.ts';
import type { MouseInput } from './mouse.ts';
import type { Outside } from './tmux.ts';

export const kittyCommand = (text: string) => `\x1b_G${text}\x1b\\`;
export const DELETE_IMAGES = kittyCommand('a=d,d=A,q=2');

/** What is it called (XTVERSION)? Has it sixel (DA1)? */
export const GRAPHICS_QUESTIONS = `${SIZE_QUESTIONS}\x1b[>q\x1b[c`;
/** Would it take an image of one pixel? A terminal that does not know such strings prints them, or takes them for a title. */
export const KITTY_QUESTION = kittyCommand('i=31,s=1,v=1,a=q,t=d,f=24;AAAA');

/** What a terminal is told before the first image, and after the last. */
export interface Modes {
  readonly enter: string;
  readonly leave: string;
}

const WANTED_REGISTERS = 1024;
/** Mouse reports in pixels. The answer to the question after it (DECRQM) says from when they come so. */
const MOUSE_IN_PIXELS = '\x1b[?1016h\x1b[?1016$p';
const MOUSE_IN_CELLS = '\x1b[?1016l\x1b[?1006h\x1b[?1016$p';

/** A terminal may have more colour registers to give than it starts with (XTSMGRAPHICS). */
const modes: Record<PixelProtocol, Modes> = {
  sixel: { enter: `\x1b[?1;3;${WANTED_REGISTERS}S\x1b[?1;1;0S`, leave: '\x1b[?1;2;0S' },
  kitty: { enter: '', leave: DELETE_IMAGES },
  iterm: { enter: '', leave: '' },
};

/** Few fonts are smaller, so a picture that is made for this stays inside its pane. */
const USUAL_CELL = { width: 8, height: 16 };
const USUAL_REGISTERS = 256;
const SIXEL_ATTRIBUTE = '4';
/** The start of its answer to DA2. */
const TMUX_IDENTITY = '\x1b[>84;';
const ITERM_NAMES = /^(iTerm2|WezTerm|mintty)/;

const DEVICE_ATTRIBUTES = /^\x1b\[\?([\d;]+)c$/;

/** The last of the answers to `GRAPHICS_QUESTIONS`. */
export const isDeviceAttributes = (answer: string) => DEVICE_ATTRIBUTES.test(answer);

export class Graphics {
  /** For a sixel image. */
  registers = USUAL_REGISTERS;
  isInTmux = false;
  private reportsMouseInPixels = false;
  private readonly has = { iterm: false, kitty: false, sixel: false };
  private readonly cellSize = new CellSize();

  /** iTerm2's is the native one wherever it is found, and kitty's is smaller and more exact than sixel. */
  get best(): PixelProtocol | undefined {
    return (['iterm', 'kitty', 'sixel'] as const).find((protocol) => this.has[protocol]);
  }

  get cell(): Dimensions {
    return this.cellSize.known ?? USUAL_CELL;
  }

  /** tmux has none of the modes, and a mouse report in pixels is of no use without the size of a cell. */
  modesFor(protocol: PixelProtocol): Modes {
    if (this.isInTmux) return { enter: SIZE_QUESTIONS, leave: '' };
    const { enter, leave } = modes[protocol];
    if (!this.cellSize.known) return { enter, leave };
    return { enter: SIZE_QUESTIONS + enter + MOUSE_IN_PIXELS, leave: leave + MOUSE_IN_CELLS };
  }

  /** Turns a report in pixels into a cell and the place within it. */
  locate(input: MouseInput): MouseInput {
    if (!this.reportsMouseInPixels) return input;
    // kitty counts pixels from 0, where xterm counts from 1.
    const toMiddle = this.best === 'kitty' ? 1.5 : 0.5;
    const across = (input.x + toMiddle) / this.cell.width;
    const down = (input.y + toMiddle) / this.cell.height;
    const x = Math.floor(across);
    const y = Math.floor(down);
    return { ...input, x, y, within: { x: across - x, y: down - y } };
  }

  /** tmux says that it has sixel even where it can show only a row of plus signs. */
  learnOutside({ hasSixel, hasKitty, cell }: Outside): void {
    this.has.sixel &&= hasSixel;
    this.has.kitty = hasKitty;
    this.cellSize.tell(cell);
  }

  /** Takes in an answer to one of the questions. `size` is the terminal's, in cells. Returns what is to be asked next. */
  learn(answer: string, size: Dimensions): string {
    const attributes = DEVICE_ATTRIBUTES.exec(answer)?.[1];
    const name = /^\x1bP>\|(.*)/.exec(answer)?.[1];
    const registers = Number(/^\x1b\[\?1;0;(\d+)S$/.exec(answer)?.[1]);
    const mouseMode = /^\x1b\[\?1016;(\d)\$y$/.exec(answer)?.[1];
    if (attributes) this.has.sixel = attributes.split(';').includes(SIXEL_ATTRIBUTE, 1);
    else if (answer.startsWith(TMUX_IDENTITY)) this.isInTmux = true;
    else if (name) this.has.iterm = ITERM_NAMES.test(name);
    else if (answer.startsWith('\x1b_Gi=31;')) this.has.kitty = answer.includes(';OK');
    else if (registers > 1) this.registers = Math.min(registers, WANTED_REGISTERS);
    else if (mouseMode) this.reportsMouseInPixels = mouseMode === '1';
    return this.cellSize.learn(answer, size);
  }
}
