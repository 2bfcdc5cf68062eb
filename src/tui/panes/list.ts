import { clamp, type Rect } from '../../debugger/geometry.ts';
import type { MouseInput } from '../terminal/input.ts';
import { highlighted, type Line } from '../text.ts';
import { type Content, type Pane, scrollDistance } from './pane.ts';

export interface Row {
  readonly line: Line;
  /** The commands that keys stand for while the row is selected. */
  readonly commands?: Partial<Record<string, string>>;
  /** The row to keep in sight until the user selects another. */
  readonly isCurrent?: boolean;
}

/** Rows to scroll through and select from. */
export abstract class ListPane implements Pane {
  private selected?: number;
  private top = 0;
  private area: Rect = { x: 0, y: 0, width: 0, height: 1 };

  protected abstract rows(): Row[];

  key(name: string): boolean | string {
    const rows = this.rows();
    const distance = scrollDistance(name, this.area.height);
    const current = Math.max(
      0,
      rows.findIndex(({ isCurrent }) => isCurrent),
    );
    if (distance)
      this.selected =
        this.selected === undefined ? current : clamp(this.selected + distance, 0, rows.length - 1);
    else if (name === 'HOME') [this.selected, this.top] = [undefined, 0];
    else return rows.at(this.selected ?? current)?.commands?.[name] ?? false;
    return true;
  }

  mouse({ action, y }: MouseInput): void {
    if (action === 'press' && y >= this.area.y) this.selected = this.top + y - this.area.y;
  }

  render(area: Rect, focused: boolean): Content {
    const rows = this.rows();
    const { width, height } = (this.area = area);
    this.selected &&= clamp(this.selected, 0, rows.length - 1);
    const current = rows.findIndex(({ isCurrent }) => isCurrent);
    const wanted = this.selected ?? Math.max(0, current);
    const margin = this.selected === undefined ? height >> 2 : 0;
    this.top = clamp(clamp(this.top, wanted + 1 + margin - height, wanted - margin), 0, rows.length - height);
    const lines = rows
      .slice(this.top, this.top + height)
      .map(({ line }, y) => (focused && this.top + y === this.selected ? highlighted(line, width) : line));
    return { lines };
  }
}
