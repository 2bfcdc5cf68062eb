import type { Rect } from '../../../base/geometry.ts';
import type { Projection } from '../picture/viewport.ts';
import type { Hint } from '../scene/hints.ts';
import type { MouseInput } from '../terminal/mouse.ts';
import type { Line } from '../text.ts';

export interface Content {
  readonly lines?: readonly Line[];
  readonly picture?: Projection;
  /** Shown at the right-hand end of the title. */
  readonly note?: string;
}

export interface Pane {
  /** If it is not the pane's name. The display has none, and no edge either. */
  readonly title?: string;
  /** Its own keys, for the line of keys while it has the focus. */
  readonly hints?: readonly Hint[];
  /** It takes the letters, so the usual keys do not apply. */
  readonly editing?: boolean;
  render(area: Rect, focused: boolean): Content;
  /** Called after each command, whether the pane shows or not. */
  commandDone?(): void;
  /** Says whether it used the key, or gives the command that the key stands for. */
  key?(name: string): boolean | string;
  /** It may give the command that a click stands for. */
  mouse?: ((input: MouseInput) => void) | ((input: MouseInput) => string | undefined);
}
