import type { Contour, ContourRead } from '../../debugger/contour.ts';
import type { Session } from '../../debugger/session.ts';
import type { Driver } from '../driver.ts';
import type { Rect } from '../../debugger/geometry.ts';
import { toBraille } from '../picture/braille.ts';
import { type Image, Viewport } from '../picture/viewport.ts';
import { span, wrap } from '../text.ts';
import type { Content, Pane } from './pane.ts';

export const contourColours = { clear: 0x112, set: 0xccc, visited: 0x264, first: 0x4af, last: 0xf33 };

const ADVICE =
  'A hook file names the 1-bit image to show here, with a line such as "contour my_bitmap 320x200".';

function closeUp(contour: Contour): Image {
  const { width, height, visited, firstRead, lastRead } = contour;
  const { clear, set, first, last } = contourColours;
  const colours = Uint16Array.from(contour.pixels(), (bit, at) => {
    return bit ? set : visited[at] ? contourColours.visited : clear;
  });
  const mark = (read: ContourRead | undefined, colour: number) =>
    read && colours.fill(colour, read.y * width + read.x, read.y * width + read.x + read.width);
  mark(firstRead, first);
  mark(lastRead, last);
  return { width, height, colours, hires: false, woven: false };
}

/** The whole image in braille, or pixel by pixel around the place that the guest read last. */
export class ContourPane implements Pane {
  readonly title = 'Contour';
  private readonly viewport = new Viewport([1, 2, 4, 8]);
  private followed?: ContourRead;

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
  ) {}

  key(name: string): boolean {
    return this.viewport.key(name);
  }

  render(area: Rect): Content {
    const { contour } = this.session;
    if (!contour) return { lines: wrap(span(ADVICE, 'faint'), area.width) };
    const read = this.driver.running ? undefined : contour.recentRead;
    if (read !== this.followed) this.follow(read);
    const note = read ? `read ${read.x},${read.y}` : `${contour.width}x${contour.height}`;
    if (this.viewport.zoom) return { picture: this.viewport.place(closeUp(contour), area), note };
    const rows = toBraille(contour.pixels(), contour, area);
    const margin = ' '.repeat((area.width - rows[0].length) >> 1);
    const above = Array.from({ length: (area.height - rows.length) >> 1 }, () => []);
    return { lines: [...above, ...rows.map((row) => [span(margin + row)])], note };
  }

  private follow(read: ContourRead | undefined): void {
    this.followed = read;
    this.viewport.zoom = read && (this.viewport.zoom ?? 1);
    if (read) this.viewport.centre = { x: read.x + read.width / 2, y: read.y };
  }
}
