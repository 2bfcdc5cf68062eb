import { blockSets, type CellShape, type ColourDepth } from '../../formats/pictures/blocks.ts';
import { Painter } from './picture/painter.ts';
import { Quality } from './picture/quality.ts';
import type { Composer } from './scene/composer.ts';
import { Surface } from './terminal/surface.ts';
import type { Tty } from './terminal/tty.ts';

/** Nobody reads figures that change faster, and a thin link is better spent on the picture. */
const TEXT_INTERVAL_MS = 125;
const THIN_TEXT_INTERVAL_MS = 500;

/** Draws when something has changed and the link has room, text first. What could not be sent meanwhile is never sent. */
export class Renderer {
  private readonly surface = new Surface();
  private readonly quality = new Quality();
  private painter?: Painter;
  private cells?: CellShape;
  private stale = { terminal: true, text: true, picture: true };
  private textDrawnAt = 0;
  private scheduled = false;

  constructor(
    public composer: Composer,
    private readonly tty: Tty,
    private readonly isRunning: () => boolean,
    /** Overrules what the terminal says. */
    private readonly colours?: ColourDepth,
  ) {}

  /** Each implies those after it. */
  invalidate(what: 'terminal' | 'text' | 'picture'): void {
    this.stale[what] = this.stale.picture = true;
    this.schedule();
  }

  schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      if (this.tty.ready) this.draw();
    });
  }

  destroy(): void {
    this.surface.destroy();
  }

  private draw(): void {
    const { tty, composer, stale, quality } = this;
    const { view } = composer;
    const { cells } = view.arrangement;
    tty.reportReleases(view.guestKeys !== undefined);
    if (!this.painter || stale.terminal || cells !== this.cells) {
      this.cells = cells;
      this.painter = new Painter(blockSets[cells], this.colours ?? tty.abilities.colours, tty.size);
      this.surface.reset(tty.size);
      stale.text = true;
      stale.terminal = false;
    }
    const { painter } = this;
    const now = performance.now();
    const running = this.isRunning();
    const tolerance = running ? quality.tolerance : 0;
    const interval = tolerance > 0 ? THIN_TEXT_INTERVAL_MS : TEXT_INTERVAL_MS;
    // A moving picture is sent whole before the next is begun, so that it tears in one place at most.
    const finishFirst = running && !painter.isFinished;
    const { room } = tty;
    let text = '';
    if (stale.text || (stale.picture && now > this.textDrawnAt + interval)) {
      const { layers, pictures } = composer.scene(tty.size, !stale.text);
      text = this.surface.render(layers, tty.abilities.theme);
      painter.expose(this.surface.exposed);
      painter.show(pictures, finishFirst);
      this.textDrawnAt = now;
      stale.text = false;
      stale.picture = finishFirst;
    } else if (stale.picture && room > 0 && !finishFirst) {
      painter.show(composer.latestPictures());
      stale.picture = false;
    }
    tty.send(text, painter.paint(room, tolerance));
    if (running) quality.observe(room > 0 && painter.isFinished, now);
    else quality.rest();
  }
}
