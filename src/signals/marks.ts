/**
 * What has happened to each word of the address space since the host last wiped these. They are no part of the machine.
 * The history keeps them, and so knows which parts of the past a question need not replay.
 */
import { scratch } from '../core/declare.ts';

const WORDS = 0x800000;

/** The bits that have differed, also if they were then changed back. */
export const changedBits = scratch(new Uint16Array(WORDS));
/** 1 after any write. */
export const writtenWords = scratch(new Uint8Array(WORDS));

export enum CodeMark {
  Reached = 1,
  /** The debugger's, and the guest cannot tell that it is there. */
  Breakpoint = 2,
  /** A polling loop begins here, or did when it last ran. */
  Poll = 4,
}

/** The CPU goes straight on only to what it has reached before, so one look serves all marks. */
export const codeMarks = scratch(new Uint8Array(WORDS));

export function markWrite(word: number, difference: number): void {
  changedBits[word] |= difference;
  writtenWords[word] = 1;
}
