import { clamp, type Rect } from '../../../base/geometry.ts';
import { hex } from '../../../base/numbers.ts';
import type { Viewpoint } from '../../../commands/language/viewpoint.ts';
import { ADDRESS_MASK } from '../../../machine/regions.ts';
import {
  bitmapPicture,
  describeBitmap,
  distances,
  layouts,
  MAX_PLANES,
  MAX_SIDE,
  paletteOf,
  type Bitmap,
} from '../../../target/pictures/bitmap.ts';
import type { Target } from '../../../target/target.ts';
import type { Picture } from '../../../video/picture.ts';
import type { Activity } from '../activity.ts';
import { pixelAt, Viewport } from '../picture/viewport.ts';
import { keyBar } from '../scene/bars.ts';
import type { Hint } from '../scene/hints.ts';
import type { MouseInput } from '../terminal/mouse.ts';
import type { Content, Pane } from './pane.ts';

/** While the machine runs, reading a large bitmap may take one part in this many of the time. */
const TIME_SHARE = 8;

type Change = (bitmap: Bitmap, by: 1 | -1) => Partial<Bitmap>;

const moved =
  (distance: (bitmap: Bitmap) => number): Change =>
  (bitmap, by) => ({ address: (bitmap.address + by * distance(bitmap)) & ADDRESS_MASK });
const resized = (side: number, by: number) => clamp(side + 16 * by, Math.min(side, 16), MAX_SIDE);

/** Each pair of keys goes down and up. */
const changes: readonly { keys: readonly string[]; hint?: Hint; change: Change }[] = [
  { keys: ['LEFT', 'RIGHT'], hint: ['Arrows', 'move'], change: moved((bitmap) => distances(bitmap).word) },
  { keys: ['UP', 'DOWN'], change: moved((bitmap) => distances(bitmap).row) },
  { keys: ['PAGE_UP', 'PAGE_DOWN'], change: moved((bitmap) => distances(bitmap).row * bitmap.height) },
  { keys: ['[', ']'], hint: ['[]', 'width'], change: ({ width }, by) => ({ width: resized(width, by) }) },
  { keys: ['{', '}'], hint: ['{}', 'height'], change: ({ height }, by) => ({ height: resized(height, by) }) },
  { keys: [',', '.'], hint: [',.', 'modulo'], change: ({ modulo = 0 }, by) => ({ modulo: modulo + 2 * by }) },
  {
    keys: ['<', '>'],
    hint: ['<>', 'planes'],
    change: ({ planes = 1 }, by) => ({ planes: clamp(planes + by, 1, MAX_PLANES) }),
  },
  {
    keys: ['M', 'm'],
    hint: ['m', 'layout'],
    change: ({ layout = 'separate' }, by) => ({
      layout: layouts.at((layouts.indexOf(layout) + by) % layouts.length),
    }),
  },
  { keys: ['p'], change: (bitmap) => ({ palette: paletteOf(bitmap) === 'grey' ? 'registers' : 'grey' }) },
];

const hints: readonly Hint[] = [...changes.flatMap(({ hint }) => (hint ? [hint] : [])), ['x', 'close']];

/** The chosen bitmap, in the display's place. Its title holds the command that shows the same again. */
export class BitmapPane implements Pane {
  readonly title = 'Bitmap';
  readonly viewport = new Viewport([1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8]);
  private read?: { bitmap: Bitmap; picture: Picture; keepUntil: number };

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
    private readonly viewpoint: Viewpoint,
    private readonly say: (text: string) => void,
  ) {}

  render(area: Rect): Content {
    const { bitmap } = this.viewpoint;
    if (!bitmap) return {};
    const below = { ...area, y: area.y + 1, height: area.height - 1 };
    return {
      lines: [keyBar(hints, area.width)],
      picture: below.height > 0 ? this.viewport.place(this.picture(bitmap), below) : undefined,
      note: `${hex(bitmap.address)} ${describeBitmap(bitmap)}`,
    };
  }

  key(name: string): boolean {
    if (this.viewport.key(name)) return true;
    const { bitmap } = this.viewpoint;
    const found = changes.find(({ keys }) => keys.includes(name));
    if (!bitmap || !found) return false;
    this.viewpoint.bitmap = { ...bitmap, ...found.change(bitmap, name === found.keys[0] ? -1 : 1) };
    return true;
  }

  mouse(input: MouseInput): void {
    const { projection } = this.viewport;
    const pixel = input.action === 'press' && projection && pixelAt(projection, input);
    if (!pixel || !this.read) return;
    const { bitmap, picture } = this.read;
    const { x, y } = pixel;
    const { word, row } = distances(bitmap);
    const address = (bitmap.address + y * row + (x >> 4) * word) & ADDRESS_MASK;
    const value = picture.registers[y * bitmap.width + x];
    this.say(`Pixel ${x},${y} is ${value}, from bit ${~x & 15} of the word at ${hex(address)}`);
  }

  private picture(bitmap: Bitmap): Picture {
    const began = performance.now();
    if (this.read?.bitmap !== bitmap || !this.activity.running || began >= this.read.keepUntil) {
      const picture = bitmapPicture(this.target.machine, bitmap);
      this.read = { bitmap, picture, keepUntil: began + TIME_SHARE * (performance.now() - began) };
    }
    return this.read.picture;
  }
}
