import { clamp, type Point } from '../../../base/geometry.ts';
import { highlighted, type Line } from '../text.ts';
import type { Content } from './pane.ts';
import { ScrollingPane } from './scrolling.ts';

export interface Row {
  readonly line: Line;
  /** The commands that keys stand for while the row is selected. */
  readonly commands?: Partial<Record<string, string>>;
  /** What Enter does, if that is no command. */
  readonly open?: () => void;
  /** The row to keep in sight until the user selects another. */
  readonly isCurrent?: boolean;
}

function currentOf(rows: readonly Row[]): number {
  const index = rows.findIndex(({ isCurrent }) => isCurrent);
  return Math.max(0, index);
}

/** Rows to scroll through and select from. */
export abstract class ListPane extends ScrollingPane {
  private selected?: number;
  private top = 0;

  protected abstract rows(): Row[];

  override key(name: string): boolean | string {
    if (super.key(name)) return true;
    const rows = this.rows();
    const row = rows.at(this.selected ?? currentOf(rows));
    if (name !== 'ENTER' || !row?.open) return row?.commands?.[name] ?? false;
    row.open();
    return true;
  }

  /** The first move selects the current row. */
  protected moveBy(distance: number): void {
    const rows = this.rows();
    this.selected =
      this.selected === undefined ? currentOf(rows) : clamp(this.selected + distance, 0, rows.length - 1);
  }

  protected goHome(): void {
    this.selected = undefined;
    this.top = 0;
  }

  protected pick({ y }: Point): void {
    this.selected = this.top + y;
  }

  protected draw(focused: boolean): Content {
    const rows = this.rows();
    const { width, height } = this.area;
    this.selected &&= clamp(this.selected, 0, rows.length - 1);
    const wanted = this.selected ?? currentOf(rows);
    const margin = this.selected === undefined ? height >> 2 : 0;
    const topInSight = clamp(this.top, wanted + 1 + margin - height, wanted - margin);
    this.top = clamp(topInSight, 0, rows.length - height);
    const lines = rows
      .slice(this.top, this.top + height)
      .map(({ line }, y) => (focused && this.top + y === this.selected ? highlighted(line, width) : line));
    return { lines };
  }
}
