/** Reads the picture as often as a running screen can afford to. */
import { FrameText } from '../../../questions/text/frame-text.ts';
import type { TextLine } from '../../../questions/text/lines.ts';
import type { Target } from '../../../target/target.ts';
import type { Picture } from '../../../video/picture.ts';

/** Reading takes no more than this share of the time. */
const SHARE = 1 / 5;
/** So that one slow reading, such as the first in a new font, does not leave old text standing. */
const LONGEST_REST_MS = 250;

export class TextWatcher {
  private readonly text: FrameText;
  private lines: readonly TextLine[] = [];
  private size = '';
  private restsUntil = 0;
  private searchedAt?: number;

  constructor(private readonly target: Target) {
    this.text = new FrameText(target);
  }

  /** While the program runs, these may be the lines of a picture a few frames ago. */
  linesIn(picture: Picture, isRunning: boolean): readonly TextLine[] {
    const { search } = this.text;
    const { frame } = this.target.machine;
    const size = `${picture.width}x${picture.height}`;
    const start = performance.now();
    if (isRunning && size === this.size && start < this.restsUntil) return this.lines;
    if (isRunning) search.lookFurther();
    else if (frame !== this.searchedAt) search.lookAtAll();
    this.searchedAt = isRunning ? undefined : frame;
    this.size = size;
    this.lines = this.text.read(picture);
    this.restsUntil = start + Math.min((performance.now() - start) / SHARE, LONGEST_REST_MS);
    return this.lines;
  }
}
