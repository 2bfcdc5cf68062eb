/** Which rows of a picture differ from the one before. */
import { clamp } from '../../base/geometry.ts';
import type { Inked } from './ink.ts';

const bytesOf = ({ inks }: Inked) => Buffer.from(inks.buffer);

export class Changes {
  /** For each row, how many above it have changed. */
  private readonly above: Int32Array;

  constructor(before: Inked | undefined, now: Inked) {
    const old = before?.width === now.width && before.height === now.height ? bytesOf(before) : undefined;
    const bytes = bytesOf(now);
    const row = bytes.length / now.height;
    this.above = new Int32Array(now.height + 1);
    for (let y = 0, at = 0; y < now.height; y++, at += row) {
      const isSame = old?.compare(bytes, at, at + row, at, at + row) === 0;
      this.above[y + 1] = this.above[y] + Number(!isSame);
    }
  }

  within(start: number, end: number): boolean {
    const last = this.above.length - 1;
    return this.above[clamp(end, 0, last)] > this.above[clamp(start, 0, last)];
  }
}
