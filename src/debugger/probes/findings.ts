import type { History } from '../history/history.ts';
import type { Question, Write } from './last-write.ts';
import type { Hunt } from './memory-search.ts';
import type { PixelBit } from './pixel.ts';
import type { Profile } from './profile.ts';
import type { TouchedRange } from './ranges.ts';

export interface Answer {
  readonly question: Question;
  readonly write: Write;
  /** What started the blitter or the disk, or else the write itself. */
  readonly cause: Write;
}

/** What one question leaves for the next. */
export class Findings {
  /** The frame that a question's replay has got to, while one is at work. */
  searching?: number;
  answer?: Answer;
  /** The bitplanes' bits behind the sprite that was last asked about. */
  hidden?: readonly PixelBit[];
  ranges?: readonly TouchedRange[];
  /** The routines that had been called by `cover mark`. */
  covered?: ReadonlyMap<number, number>;
  profile?: Profile;
  hunt?: Hunt;

  constructor(history: History) {
    history.followers.push({ futureDropped: (cycle) => this.forgetAfter(cycle) });
  }

  /** What was found in a stretch of the history goes with it. */
  forgetAfter(cycle: number): void {
    if (this.hidden?.some((source) => source.cycle > cycle)) this.hidden = undefined;
    if (this.answer && this.answer.write.moment > cycle) this.answer = undefined;
  }
}
