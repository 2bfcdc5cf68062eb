/** The marks that were made in one zone, chapter by chapter. */
import type { MarkRange, MarkSet } from '../../machine/mark-set.ts';
import { ZONE } from '../../signals/mark-layout.ts';
import { BitLog } from './bit-log.ts';
import { countUpTo, type Stamped } from './stamped.ts';

/** What the heap spends on a chapter besides its marks. */
const OBJECT_BYTES = 400;
const OUTLINE_SHARE = 1 / 2;
/** In values of marks. */
const BLOCK = 4;

/** `cycle` is its end. */
interface Chapter extends Stamped {
  readonly marks: MarkSet;
}

/**
 * Chapters in a row. To save room, each has only the marks that none of the later ones has. So a book still says
 * exactly in which chapter a deed was last done, and it may have been done at any time in the book before that.
 */
interface Book extends Stamped {
  readonly from: number;
  readonly chapters: readonly Chapter[];
  readonly bytes: number;
}

const marksOf = (chapters: readonly Chapter[]) =>
  chapters.map(({ marks }) => marks).reduce((all, marks) => all.with(marks));

const blocksFrom = (first: number, last: number) => (2n << BigInt(last)) - (1n << BigInt(first));

function blocksOf(zone: number, spans: readonly Omit<MarkRange, 'mask'>[]): bigint {
  const blockOf = (index: number) => Math.floor(Math.min(Math.max(index - zone * ZONE, 0), ZONE - 1) / BLOCK);
  return spans.reduce((blocks, { first, last }) => blocks | blocksFrom(blockOf(first), blockOf(last)), 0n);
}

export class Shelf {
  private booksBytes = 0;
  /** Between them are the times in which nothing was marked. */
  private readonly books: Book[] = [];
  /**
   * A bit for each block that has any mark, which is so little that it can be kept for every chapter. From inside a
   * book, it rules out the times at which nothing near a deed was done.
   */
  private readonly outline = new BitLog();

  constructor(private readonly zone: number) {}

  get bytes(): number {
    return this.booksBytes + this.outline.bytes;
  }

  add(from: number, cycle: number, marks: MarkSet): void {
    const { books } = this;
    this.outline.add(from, cycle, blocksOf(this.zone, marks.spans(BLOCK)));
    const last = books.at(-1);
    const isMoreOfTheSame =
      last?.cycle === from && last.chapters.length === 1 && last.chapters[0].marks.equals(marks);
    if (isMoreOfTheSame)
      this.replace(books.length - 1, 1, last.from, [{ cycle, marks: last.chapters[0].marks }]);
    else this.replace(books.length, 0, from, [{ cycle, marks }]);
  }

  /** Of the books that begin by `cycle`, the end of the last chapter that has a mark in one of the ranges, or else -1. */
  lastMarked(ranges: readonly MarkRange[], cycle: number): number {
    const { books } = this;
    const isMarked = ({ marks }: Chapter) => ranges.some((range) => marks.hasAny(range));
    for (let index = Math.min(countUpTo(books, cycle), books.length - 1); index >= 0; index--) {
      const chapter = books[index].from <= cycle ? books[index].chapters.findLast(isMarked) : undefined;
      if (chapter) return Math.min(chapter.cycle, this.outline.lastWith(blocksOf(this.zone, ranges), cycle));
    }
    return -1;
  }

  /** The chapter that holds this cycle now ends there. */
  dropAfter(cycle: number): void {
    this.outline.dropAfter(cycle);
    const index = countUpTo(this.books, cycle);
    const { from = Infinity, chapters = [] } = this.books.at(index) ?? {};
    const kept = from <= cycle ? chapters.slice(0, countUpTo(chapters, cycle)) : [];
    if (from <= cycle) kept.push({ cycle, marks: marksOf(chapters.slice(kept.length)) });
    this.replace(index, Infinity, from, kept);
  }

  get canShrink(): boolean {
    return this.books.length > 1 || (this.books.at(0)?.chapters.length ?? 0) > 1;
  }

  /** Gives up a little of what it knows. */
  shrink(): void {
    if (this.outline.canShrink && this.outline.bytes > this.bytes * OUTLINE_SHARE) this.outline.shrink();
    else if (this.books.length > 1) this.bind(this.shortestPair());
    else this.joinChapters();
  }

  /** The first of the two. */
  private shortestPair(): number {
    const { books } = this;
    let [best, least] = [0, Infinity];
    for (let index = 0; index < books.length - 1; index++) {
      const length = books[index + 1].cycle - books[index].from;
      if (length < least) [best, least] = [index, length];
    }
    return best;
  }

  private bind(index: number): void {
    const [first, second] = this.books.slice(index, index + 2);
    const later = marksOf(second.chapters);
    const earlier = first.chapters.map(({ cycle, marks }) => ({ cycle, marks: marks.without(later) }));
    this.replace(index, 2, first.from, [
      ...earlier.filter(({ marks }) => marks.bytes > 0),
      ...second.chapters,
    ]);
  }

  /** Of the only book, two by two. */
  private joinChapters(): void {
    const [{ from, chapters }] = this.books;
    const joined = [];
    for (let end = chapters.length; end > 0; end -= 2)
      joined.push({
        cycle: chapters[end - 1].cycle,
        marks: marksOf(chapters.slice(Math.max(0, end - 2), end)),
      });
    this.replace(0, 1, from, joined.reverse());
  }

  /** Puts one book, unless it has no chapters, in the place of so many. */
  private replace(index: number, count: number, from: number, chapters: readonly Chapter[]): void {
    const bytes = chapters.reduce((sum, { marks }) => sum + OBJECT_BYTES + marks.bytes, 0);
    const last = chapters.at(-1);
    const added = last ? [{ from, cycle: last.cycle, chapters, bytes }] : [];
    for (const book of this.books.splice(index, count, ...added)) this.booksBytes -= book.bytes;
    this.booksBytes += bytes;
  }
}
