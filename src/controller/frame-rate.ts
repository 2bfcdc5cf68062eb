const WINDOW_MS = 500;

/** Measures how fast frames pass, over the last moments of running. */
export class FrameRate {
  perSecond?: number;
  private from?: { readonly time: number; readonly frame: number };

  note(frame: number): void {
    const time = performance.now();
    if (!this.from || frame < this.from.frame) this.from = { time, frame };
    const elapsed = time - this.from.time;
    if (elapsed < WINDOW_MS) return;
    this.perSecond = ((frame - this.from.frame) * 1000) / elapsed;
    this.from = { time, frame };
  }

  rest(): void {
    this.perSecond = undefined;
    this.from = undefined;
  }
}
