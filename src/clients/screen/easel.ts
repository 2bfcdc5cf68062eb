import type { Painter } from './picture/painter.ts';
import type { Projection } from './picture/viewport.ts';
import type { PixelPainter } from './pixels/pixel-painter.ts';

const isInPixels = ({ pixelsACell }: Projection) => pixelsACell !== undefined;

/** Gives each of the screen's pictures to its painter. Only the picture pane's can be in real pixels. */
export class Easel {
  constructor(
    private readonly blocks: Painter,
    readonly pixels?: PixelPainter,
  ) {}

  get isFinished(): boolean {
    return this.blocks.isFinished && (this.pixels?.isFinished ?? true);
  }

  expose(exposed: Uint8Array): void {
    this.blocks.expose(exposed);
    this.pixels?.expose(exposed);
  }

  show(pictures: readonly Projection[], finishFirst = false): void {
    this.blocks.show(
      pictures.filter((picture) => !isInPixels(picture)),
      finishFirst,
    );
    this.pixels?.show(pictures.find(isInPixels), finishFirst);
  }

  /** Real pixels keep their colours, whatever the `tolerance`. */
  paint(budget: number, tolerance: number): Buffer {
    const blocks = this.blocks.paint(budget, tolerance);
    return this.pixels ? Buffer.concat([Buffer.from(this.pixels.paint(budget)), blocks]) : blocks;
  }
}
