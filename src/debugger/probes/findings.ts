import { UserError } from '../../formats/errors.ts';
import type { Point, Dimensions } from '../geometry.ts';
import type { History } from '../history/history.ts';
import type { Question, Write } from './last-write.ts';
import type { Hunt } from './memory-search.ts';
import type { Pixel } from './pixel.ts';
import type { Profile } from './profile.ts';
import type { TouchedRange } from './ranges.ts';

export interface Answer {
  readonly question: Question;
  readonly write: Write;
  /** What started the blitter or the disk, or else the write itself. */
  readonly cause: Write;
}

export interface AskedPixel {
  readonly place: Point;
  readonly pixel: Pixel;
  /** Of the picture that it is in. */
  readonly size: Dimensions;
  /** At which that picture was the last complete one. */
  readonly moment: number;
}

/** What one question leaves for the next. */
export class Findings {
  /** The frame that a question's replay has got to, while one is at work. */
  searching?: number;
  answer?: Answer;
  asked?: AskedPixel;
  ranges?: readonly TouchedRange[];
  /** The routines that had been called by `cover mark`. */
  covered?: ReadonlyMap<number, number>;
  profile?: Profile;
  hunt?: Hunt;

  constructor(history: History) {
    history.followers.push({ futureDropped: (cycle) => this.forgetAfter(cycle) });
  }

  lastAnswer(): Answer {
    if (!this.answer)
      throw new UserError('there is no answer to go on from; ask "who X,Y" or "who ADDR" first');
    return this.answer;
  }

  /** What was found in a stretch of the history goes with it. */
  forgetAfter(cycle: number): void {
    if (this.asked && this.asked.moment > cycle) this.asked = undefined;
    if (this.answer && this.answer.write.moment > cycle) this.answer = undefined;
  }
}
