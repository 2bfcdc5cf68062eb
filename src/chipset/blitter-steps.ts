/** The steps that the blitter takes for each word of an area or dot of a line, and what each does. */
import { declareCode, state } from '../core/declare.ts';
import { BlitterSource } from '../signals/notes.ts';
import { Channel } from '../signals/registers.ts';
import {
  A,
  B,
  C,
  calculateDot,
  calculateWord,
  Control0,
  Control1,
  D,
  FILL,
  loadB,
  logic,
  type BlitterChannel,
} from './blitter-logic.ts';
import { dmaWrite } from './dma-write.ts';
import { chipWordAt, dmaRead, takeSlot } from './dma.ts';

/** A bit each, in the order in which they are taken. */
export enum Step {
  Pause = 0x0001,
  ReadA = 0x0002,
  ReadB = 0x0004,
  ReadC = 0x0008,
  WriteD = 0x0010,
  Pad = 0x0020,
  ReadTexture = 0x0040,
  ReadBackground = 0x0080,
  SkipBackground = 0x0100,
  Rest = 0x0200,
  Occupy = 0x0400,
  WriteDot = 0x0800,
  SkipDot = 0x1000,
  // The two that empty the pipeline after the busy flag has cleared.
  Drain = 0x2000,
  Finish = 0x4000,
}

const setOf = (steps: (Step | false)[]) => steps.reduce((set: number, step) => set | Number(step), 0);

/** Those of an area and those of a line, so that either is passed over at one look. */
export const stepGroups = [
  [Step.Pause, Step.ReadA, Step.ReadB, Step.ReadC, Step.WriteD, Step.Pad],
  [
    Step.ReadTexture,
    Step.ReadBackground,
    Step.SkipBackground,
    Step.Rest,
    Step.Occupy,
    Step.WriteDot,
    Step.SkipDot,
  ],
].map((steps) => ({ steps, set: setOf(steps) }));
export const MAY_LEAVE_SLOT =
  Step.Pause | Step.WriteD | Step.Pad | Step.SkipBackground | Step.Rest | Step.SkipDot;

/** What is repeated for each word or dot, by line mode, fill mode and the four channel bits. */
const patterns = Int32Array.from({ length: 64 }, (_, key) => {
  const [line, filling, a, b, c, d] = [32, 16, 8, 4, 2, 1].map((bit) => (key & bit) !== 0);
  if (line) {
    const dot = c ? Step.ReadBackground | Step.WriteDot : Step.SkipBackground | Step.SkipDot;
    return setOf([Step.Pause, Step.Rest, b && Step.ReadTexture | Step.Occupy, dot]);
  }
  const padded = !c && (!d || filling);
  return setOf([
    a ? Step.ReadA : Step.Pause,
    b && Step.ReadB,
    c && Step.ReadC,
    d && Step.WriteD,
    padded && Step.Pad,
  ]);
});

export const blitter = state('blitter', {
  /** What remains of the current pattern. */
  steps: 0,
  busy: false,
  starting: false,
  width: 0,
  /** It stays for the next blit that BLTSIZH starts. */
  height: 0x8000,
  wordsLeft: 0,
  rowsLeft: 0,
  /** D is written a word late. */
  resultWaiting: false,
  resultEndsRow: false,
});
declareCode('blitter.steps', 'set of', Step);

const isLine = () => (logic.control1 & Control1.Line) !== 0;

function pattern(): number {
  'inline';
  return patterns[(isLine() ? 32 : 0) | (logic.control1 & FILL ? 16 : 0) | ((logic.control0 >> 8) & 15)];
}

/** In a size's field, 0 stands for the greatest. */
const sizeIn = (field: number, mask: number) => ((field - 1) & mask) + 1;

export function latchBltsize(size: number): void {
  blitter.height = sizeIn(size >> 6, 0x3ff);
  startBlit(sizeIn(size & 0x3f, 0x3f));
}

export function latchBltsizv(height: number): void {
  blitter.height = sizeIn(height & 0x7fff, 0x7fff);
}

export const latchBltsizh = (width: number) => startBlit(sizeIn(width & 0x7ff, 0x7ff));

function startBlit(width: number): void {
  'inline';
  blitter.width = width;
  blitter.wordsLeft = width;
  blitter.rowsLeft = blitter.height;
  blitter.steps = Step.Pause | Step.Pad;
  blitter.busy = true;
  blitter.starting = true;
  blitter.resultWaiting = false;
  logic.previousA = 0;
  logic.previousB = 0;
  logic.rowHasDot = false;
  logic.bitsMade = 0;
}

// Which word ends a row is hard for the host to predict, so that is worked into the sums and not branched on.

const stride = (channel: BlitterChannel, endsRow: boolean) =>
  (2 + (channel.modulo & -Number(endsRow))) * (1 - (logic.control1 & Control1.Descending));

function stepPointer(channel: BlitterChannel, endsRow: boolean): void {
  channel.pointer += stride(channel, endsRow);
}

function readWord(channel: BlitterChannel, source: BlitterSource): number {
  const word = dmaRead(Channel.Blitter, channel.pointer, source);
  stepPointer(channel, blitter.wordsLeft === 1);
  return word;
}

export function writeResult(): void {
  if (!blitter.resultWaiting) return;
  dmaWrite(Channel.Blitter, D.pointer, D.data);
  stepPointer(D, blitter.resultEndsRow);
}

export function endPattern(): void {
  'inline';
  if (blitter.starting) blitter.starting = false;
  else if (isLine()) {
    D.pointer = C.pointer;
    blitter.rowsLeft--;
  } else {
    const endsRow = blitter.wordsLeft === 1;
    calculateWord(blitter.wordsLeft === blitter.width, endsRow);
    blitter.resultWaiting = (logic.control0 & Control0.UseD) !== 0;
    blitter.resultEndsRow = endsRow;
    blitter.wordsLeft += (blitter.width & -Number(endsRow)) - 1;
    blitter.rowsLeft -= Number(endsRow);
  }
  blitter.busy = blitter.rowsLeft > 0;
  blitter.steps = blitter.busy ? pattern() : Step.Drain | Step.Finish;
}

export function takeStep(step: Step): void {
  'inline';
  switch (step) {
    case Step.ReadA:
      A.data = readWord(A, BlitterSource.A);
      break;
    case Step.ReadB:
      loadB(readWord(B, BlitterSource.B));
      break;
    case Step.ReadC:
      C.data = readWord(C, BlitterSource.C);
      break;
    case Step.WriteD:
      writeResult();
      break;
    case Step.Occupy:
      takeSlot(Channel.Blitter);
      break;
    case Step.ReadTexture:
      B.data = dmaRead(Channel.Blitter, B.pointer, BlitterSource.B);
      B.pointer += B.modulo;
      break;
    case Step.ReadBackground:
      C.data = dmaRead(Channel.Blitter, C.pointer, BlitterSource.C);
      break;
    case Step.WriteDot:
      takeSlot(Channel.Blitter);
      if (calculateDot()) dmaWrite(Channel.Blitter, D.pointer, D.data);
      break;
    case Step.SkipDot:
      calculateDot();
  }
}

const MOVES_WORD =
  Step.ReadA | Step.ReadB | Step.ReadC | Step.WriteD | Step.ReadTexture | Step.ReadBackground | Step.WriteDot;

/** D's register already has the next word, so this one is found where it went. */
function wordWrittenBefore(): number {
  const endedRow = blitter.width === 1 || blitter.wordsLeft === blitter.width - 1;
  return chipWordAt(D.pointer - stride(D, endedRow));
}

/** What the blitter last moved over the bus, worked out from the steps that it has taken. */
export function lastBlitterWord(): number {
  const moves = pattern() & MOVES_WORD;
  const madeForThisWord = blitter.busy ? moves & ~blitter.steps : 0;
  const latest: Step = 1 << (31 - Math.clz32(madeForThisWord !== 0 ? madeForThisWord : moves));
  switch (latest) {
    case Step.ReadA:
      return A.data;
    case Step.ReadB:
    case Step.ReadTexture:
      return B.data;
    case Step.ReadC:
    case Step.ReadBackground:
      return C.data;
    case Step.WriteD:
      return madeForThisWord === 0 && blitter.steps !== 0 ? wordWrittenBefore() : D.data;
    default:
      return D.data;
  }
}
