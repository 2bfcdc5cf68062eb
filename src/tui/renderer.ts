import type { Painter } from './picture/painter.ts';
import { Surface } from './terminal/surface.ts';
import type { Tty } from './terminal/tty.ts';
import type { View } from './view.ts';

/** Nobody reads figures that change faster. */
const TEXT_INTERVAL_MS = 100;

/** Draws when something has changed and the link has room. What could not be sent meanwhile is never sent. */
export class Renderer {
  private readonly surface = new Surface();
  private stale = { terminal: true, text: true, picture: true };
  private textDrawnAt = 0;
  private scheduled = false;

  constructor(
    private readonly view: View,
    private readonly painter: Painter,
    private readonly tty: Pick<Tty, 'ready' | 'size' | 'send'>,
  ) {}

  /** Each implies those after it. */
  invalidate(what: 'terminal' | 'text' | 'picture'): void {
    this.stale[what] = this.stale.picture = true;
    this.schedule();
  }

  schedule(): void {
    if (this.scheduled || !this.stale.picture) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      if (this.tty.ready) this.tty.send(this.draw());
    });
  }

  destroy(): void {
    this.surface.destroy();
  }

  private draw(): string {
    const { surface, painter, view, stale } = this;
    const { size } = this.tty;
    this.stale = { terminal: false, text: false, picture: false };
    if (stale.terminal) {
      surface.reset(size);
      painter.reset(size);
    } else if (!stale.text && performance.now() < this.textDrawnAt + TEXT_INTERVAL_MS) {
      const picture = view.displayPicture();
      return picture ? painter.paint(picture, surface.exposed) : '';
    }
    this.textDrawnAt = performance.now();
    const { layers, pictures } = view.scene(size);
    const text = surface.render(layers);
    painter.forgetCovered(surface.exposed);
    return text + pictures.map((picture) => painter.paint(picture, surface.exposed)).join('');
  }
}
