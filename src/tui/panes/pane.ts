import type { Rect } from '../../debugger/geometry.ts';
import type { Placement } from '../picture/viewport.ts';
import type { MouseInput } from '../terminal/input.ts';
import type { Line } from '../text.ts';

export interface Content {
  readonly lines?: readonly Line[];
  readonly picture?: Placement;
  /** Shown at the right-hand end of the title. */
  readonly note?: string;
}

export interface Pane {
  /** A pane without one has no frame either. */
  readonly title?: string;
  render(area: Rect): Content;
  /** Called after each command, whether the pane shows or not. */
  commandDone?(): void;
  /** Says whether it used the key. */
  key?(name: string): boolean;
  mouse?(input: MouseInput): void;
}

/** How many lines a key scrolls by, downwards. */
export function scrollDistance(key: string, page: number): number | undefined {
  const distances: Partial<Record<string, number>> = { UP: -1, DOWN: 1, PAGE_UP: -page, PAGE_DOWN: page };
  return distances[key];
}
