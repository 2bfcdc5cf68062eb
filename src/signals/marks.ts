/**
 * What has happened to each word of the address space since the host last took these. They are no part of the machine.
 * The history keeps them, and so knows which parts of the past a question need not replay. So whatever a watch could
 * see has to leave a mark, also when it is done in bulk.
 */
import { scratch } from '../core/declare.ts';
import { everyByte, isAnySet, LANES, load, or, store } from '../core/lanes.ts';
import { MARKED_WORDS, MARKS_BYTES, marksAt, WordPart, ZONE } from './mark-layout.ts';

export const allMarks = scratch(new Int32Array(MARKS_BYTES / 4));

/** The bits that have differed, also if they were then changed back. */
export const changedBits = new Uint16Array(allMarks.buffer, marksAt.changed, MARKED_WORDS);
/** Each has a word's `WordPart`s. */
export const writtenWords = new Uint8Array(allMarks.buffer, marksAt.written, MARKED_WORDS);
export const readWords = new Uint8Array(allMarks.buffer, marksAt.read, MARKED_WORDS);

export enum CodeMark {
  Reached = 1,
  /** The debugger's, and the guest cannot tell that it is there. */
  Breakpoint = 2,
  /** A polling loop begins here, or did when it last ran. */
  Poll = 4,
}

/** The CPU goes straight on only to what it has reached before, so one look serves all marks. */
export const codeMarks = new Uint8Array(allMarks.buffer, marksAt.reached, MARKED_WORDS);

/** `marks` are `writtenWords` or `readWords`. */
export function markAccess(marks: Uint8Array, address: number, size: number): void {
  'inline';
  if (size === 1) marks[address >> 1] |= WordPart.HighByte << (address & 1);
  else marks[address >> 1] = WordPart.Whole;
}

export function markWrite(word: number, difference: number): void {
  changedBits[word] |= difference;
  writtenWords[word] = WordPart.Whole;
}

/** Of words in a row, which wrap after `lastWord`. */
export function markReads(first: number, count: number, lastWord: number): void {
  'inline';
  const lastVector = (first + count - LANES) | 0;
  if (count < LANES || ((first + count) | 0) > lastWord) {
    for (let done = 0; done < count; done++) readWords[(first + done) & lastWord] = WordPart.Whole;
    return;
  }
  for (let word = first; word < lastVector; word += LANES) store(readWords, word, everyByte(WordPart.Whole));
  store(readWords, lastVector, everyByte(WordPart.Whole));
}

/** Pairs of an index into `allMarks` and the value that it has from there on. */
export const steps = scratch(new Int32Array(2 * (ZONE + 1)));
/** Four vectors. */
const BLOCK = 16;

const isBlank = (at: number) =>
  !isAnySet(
    or(or(load(allMarks, at), load(allMarks, at + 4)), or(load(allMarks, at + 8), load(allMarks, at + 12))),
  );

/** The first index up to `last` at which `allMarks` has one of these bits, or else one past that. */
export function firstMarked(first: number, last: number, mask: number): number {
  let at = first;
  while (at <= last && !(allMarks[at] & mask)) at += ((at + BLOCK) | 0) <= last && isBlank(at) ? BLOCK : 1;
  return at;
}

function addStep(length: number, index: number, value: number): number {
  steps[length] = index;
  steps[length + 1] = value;
  return length + 2;
}

/** Moves the zone of `allMarks` that begins at this index to `steps`, and returns their length. */
export function takeMarks(first: number): number {
  const end = (first + ZONE) | 0;
  let length = 0;
  let value = 0;
  for (let block = first; block < end; block += BLOCK) {
    if (value === 0 && isBlank(block)) continue;
    for (let at = block; at < ((block + BLOCK) | 0); at++) {
      if (allMarks[at] !== value) length = addStep(length, at, allMarks[at]);
      value = allMarks[at];
      allMarks[at] = 0;
    }
  }
  return value === 0 ? length : addStep(length, end, 0);
}
