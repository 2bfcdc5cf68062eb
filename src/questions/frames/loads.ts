import type { Target } from '../../target/target.ts';
import { answerAtOnce } from '../inquiry.ts';
import {
  differences,
  survey,
  type Difference,
  type FrameLoad,
  type Overrun,
  type Survey,
} from './overruns.ts';
import { wholeFrames } from './raster.ts';

/** In frames. */
export const PAGE = 50;
/** Surveyed on each side of a page, so that an overrun is seen across its edge. */
const MARGIN = 2;

/** Surveys the history a page of frames at a time, for one who leafs through it. It is good until the past changes. */
export class FrameLoads {
  private readonly pages = new Map<number, Survey>();
  private readonly explained = new WeakMap<Overrun, Difference[]>();

  constructor(private readonly target: Target) {}

  /** Those of the page that has this frame. */
  around(frame: number): FrameLoad[] {
    const page = Math.floor(frame / PAGE);
    return this.surveyOf(page)?.frames.filter((load) => Math.floor(load.frame / PAGE) === page) ?? [];
  }

  /** Of the last overrun that reaches into this frame. */
  differencesAt(frame: number): Difference[] {
    const found = this.surveyOf(Math.floor(frame / PAGE));
    const overrun = found?.overruns.findLast(
      ({ firstFrame, lastFrame }) => firstFrame <= frame && frame <= lastFrame,
    );
    if (!found || !overrun) return [];
    const known =
      this.explained.get(overrun) ??
      answerAtOnce(this.target, (inquiry) => differences(inquiry, found, [overrun]))[0];
    this.explained.set(overrun, known);
    return known;
  }

  private surveyOf(page: number): Survey | undefined {
    const { history } = this.target;
    const whole = wholeFrames(history);
    const first = Math.max(whole.first, page * PAGE - MARGIN);
    const last = Math.min(whole.last, (page + 1) * PAGE - 1 + MARGIN);
    if (last < first) return undefined;
    if (this.pages.get(page)?.frames.at(-1)?.frame !== last)
      this.pages.set(
        page,
        answerAtOnce(this.target, (inquiry) => survey(inquiry, history, first, last)),
      );
    return this.pages.get(page);
  }
}
