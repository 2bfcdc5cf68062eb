import type { Point, Rect } from '../../../base/geometry.ts';
import type { MouseInput } from '../terminal/mouse.ts';
import type { Content, Pane } from './pane.ts';

/** How many rows a key scrolls by, downwards. */
export function scrollDistance(key: string, page: number): number | undefined {
  const distances: Partial<Record<string, number>> = { UP: -1, DOWN: 1, PAGE_UP: -page, PAGE_DOWN: page };
  return distances[key];
}

/** A pane with a selection, which the arrows, the page keys, Home and a click move. */
export abstract class ScrollingPane implements Pane {
  /** Where it was drawn last. */
  protected area: Rect = { x: 0, y: 0, width: 0, height: 1 };

  protected abstract draw(focused: boolean): Content;
  protected abstract moveBy(rows: number): void;
  /** Goes back to following the machine. */
  protected abstract goHome(): void;
  /** The cell counts from the pane's top left. */
  protected abstract pick(cell: Point): void;

  render(area: Rect, focused: boolean): Content {
    this.area = area;
    return this.draw(focused);
  }

  key(name: string): boolean | string {
    const rows = scrollDistance(name, this.area.height);
    if (rows) this.moveBy(rows);
    else if (name === 'HOME') this.goHome();
    else return false;
    return true;
  }

  mouse({ action, x, y }: MouseInput): void {
    if (action === 'press' && y >= this.area.y) this.pick({ x: x - this.area.x, y: y - this.area.y });
  }
}
