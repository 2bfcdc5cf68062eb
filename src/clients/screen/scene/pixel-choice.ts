import * as v from 'valibot';
import type { Dimensions } from '../../../base/geometry.ts';
import type { PixelProtocol, PixelWish } from '../../../commands/language/viewpoint.ts';
import type { Preference, Preferences } from '../../../host/preferences.ts';
import type { Graphics } from '../terminal/graphics.ts';
import { button, span, type Span } from '../text.ts';

const usesPixels: Preference<boolean> = { name: 'pixels', schema: v.boolean(), usual: false };

/** Whether the picture is in real pixels, and which. */
export class PixelChoice {
  /** A protocol that is named is used whatever the terminal says. */
  wish?: PixelWish;
  /** What the key comes back to. */
  private lastWish: PixelWish = 'pixels';

  constructor(
    private readonly terminal: Graphics,
    private readonly preferences: Preferences,
  ) {
    if (preferences.get(usesPixels)) this.wish = 'pixels';
  }

  get protocol(): PixelProtocol | undefined {
    const { wish, terminal } = this;
    // tmux cannot keep iTerm2's images in their place, and the terminals that have them have sixel too.
    return wish === 'pixels' || (wish === 'iterm' && terminal.isInTmux) ? terminal.best : wish;
  }

  /** The size of a cell, while pixels are shown. */
  get cell(): Dimensions | undefined {
    return this.protocol && this.terminal.cell;
  }

  /** For the status line: what is in use, or on offer. */
  get remark(): Span {
    const { best } = this.terminal;
    if (this.protocol) return span(`${this.protocol} `, 'faint');
    if (best) return button(`Shift-g: ${best} `, 'faint', { key: 'G' });
    return span(this.wish ? 'no pixels here ' : '', 'faint');
  }

  /** For this session and the next. It does nothing where the terminal has no pixels. */
  toggle(): void {
    const turnsOn = !this.protocol;
    if (turnsOn && this.lastWish === 'pixels' && !this.terminal.best) return;
    this.lastWish = this.wish ?? this.lastWish;
    this.wish = turnsOn ? this.lastWish : undefined;
    this.preferences.set(usesPixels, turnsOn);
  }
}
