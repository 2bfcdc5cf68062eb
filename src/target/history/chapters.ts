/** The machine's marks for each part of the past, so that a search can pass over the parts in which nothing of interest happened. */
import type { Machine } from '../../machine/machine.ts';
import type { Deed, MarkReader } from '../../machine/marks.ts';
import { PAGE_BYTES, Pages, type PageList } from './pages.ts';
import { Rest } from './rest.ts';
import { countUpTo, type Stamped } from './stamped.ts';

/** The shortest chapter. They grow longer as they are joined. */
const CHAPTER_FRAMES = 256;
/** On the host's clock, so that a machine with much RAM spends no more than a hundredth of its time on them. */
const pauseMs = (pages: PageList) => pages.length / 16;

/** `cycle` is its end, and it begins where the one before it ends. Its marks may say too much, but never too little. */
interface Chapter extends Stamped {
  readonly pages: PageList;
}

export class Chapters {
  private readonly chapters: Chapter[] = [];
  private dueFrame = CHAPTER_FRAMES;
  private readonly rest = new Rest();

  /** Its part of the pages, which it shares with the snapshots so that each can use what the other has freed. */
  private bytes = 0;

  constructor(private readonly pages: Pages) {}

  /** Ends the chapter that is open, if that is due and there is room for it. The machine must be at the latest moment. */
  offer({ marks, cycle, frame }: Machine, budget: number): void {
    if (frame < this.dueFrame || !this.rest.isOver()) return;
    const pages = this.counting(() => this.pages.store(marks.memories(), this.chapters.at(-1)?.pages));
    this.dueFrame = frame + CHAPTER_FRAMES;
    this.rest.begin(pauseMs(pages));
    while (this.bytes > budget && this.chapters.length > 1)
      this.counting(() => this.join(this.shortestPair()));
    if (this.bytes > budget) return this.counting(() => this.pages.release(pages));
    marks.wipe();
    this.chapters.push({ cycle, pages });
  }

  /** The chapter that holds this cycle now ends there. */
  dropAfter(cycle: number): void {
    const [cut, ...later] = this.chapters.splice(countUpTo(this.chapters, cycle));
    if (cut && cycle >= 0) this.chapters.push({ cycle, pages: cut.pages });
    else if (cut) later.push(cut);
    for (const { pages } of later) this.counting(() => this.pages.release(pages));
    this.dueFrame = 0;
    this.rest.begin(0);
  }

  /**
   * The latest moment up to `cycle` at which one of the deeds may have been done, or else -1. The machine has the marks
   * of the chapter that is open.
   */
  latest({ marks }: Machine, deeds: readonly Deed[], cycle: number): number {
    const tests = marks.testsFor(deeds);
    const memories = marks.memories();
    const firstPages = memories.map((_, index) => Pages.countOf(memories.slice(0, index)));
    // Input comes after the end of a chapter at the same cycle, and so is marked in the next.
    for (let index = countUpTo(this.chapters, cycle); index >= 0; index--) {
      const chapter = this.chapters.at(index);
      const read: MarkReader = chapter
        ? (memory, offset) => this.pages.byteAt(chapter.pages, firstPages[memory] * PAGE_BYTES + offset)
        : (memory, offset) => memories[memory][offset];
      if (tests.some((test) => test(read))) return Math.min(cycle, chapter?.cycle ?? cycle);
    }
    return -1;
  }

  private counting<Result>(action: () => Result): Result {
    const before = this.pages.bytes;
    const result = action();
    this.bytes += this.pages.bytes - before;
    return result;
  }

  /** The first of the two. */
  private shortestPair(): number {
    const { chapters } = this;
    const lengths = chapters.slice(1).map(({ cycle }, index) => cycle - (chapters[index - 1]?.cycle ?? 0));
    return lengths.indexOf(Math.min(...lengths));
  }

  private join(index: number): void {
    const pair = this.chapters.slice(index, index + 2);
    const [first, second] = pair;
    this.chapters.splice(index, 2, {
      cycle: second.cycle,
      pages: this.pages.union(first.pages, second.pages),
    });
    for (const { pages } of pair) this.pages.release(pages);
  }
}
