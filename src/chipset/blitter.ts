/** The blitter's use of the bus, slot by slot. Even a step that moves no data needs a free slot. */
import { state } from '../core/declare.ts';
import { dmaWrite } from './bitplanes.ts';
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
import { BLITTER_PRIORITY, dma, dmaRead, isEnabled, slotIsFree, takeSlot } from './dma.ts';
import { Interrupt, requestInterruptIn } from './interrupts.ts';
import { Channel } from './registers.ts';
import { time } from './scheduler.ts';
import { nextUnplanned } from './sequencer.ts';

enum Step {
  None,
  Idle,
  ReadA,
  ReadB,
  ReadC,
  WriteD,
  Occupy,
  ReadTexture,
  ReadBackground,
  WriteDot,
  SkipDot,
  // The two steps that empty the pipeline after the busy flag has cleared.
  Drain,
  Finish,
}

/** Steps in a row, four bits each, the first lowest. */
const packed = (steps: (Step | false)[]) =>
  steps.filter(Boolean).reduceRight((rest: number, step) => (rest << 4) | Number(step), 0);

/** What is repeated for each word or dot, by line mode, fill mode and the four channel bits. */
const patterns = Int32Array.from({ length: 64 }, (_, key) => {
  const [line, filling, a, b, c, d] = [32, 16, 8, 4, 2, 1].map((bit) => (key & bit) !== 0);
  if (line) {
    const [background, dot] = c ? [Step.ReadBackground, Step.WriteDot] : [Step.Idle, Step.SkipDot];
    return packed([Step.Idle, b && Step.ReadTexture, background, Step.Idle, b && Step.Occupy, dot]);
  }
  const padded = !c && (!d || filling);
  return packed([
    a ? Step.ReadA : Step.Idle,
    b && Step.ReadB,
    c && Step.ReadC,
    d && Step.WriteD,
    padded && Step.Idle,
  ]);
});
const START_UP = packed([Step.Idle, Step.Idle]);
const WIND_DOWN = packed([Step.Drain, Step.Finish]);

export const blitter = state('blitter', {
  /** What remains of the current pattern. */
  steps: 0,
  busy: false,
  starting: false,
  width: 0,
  wordsLeft: 0,
  rowsLeft: 0,
  /** D is written a word late. */
  resultWaiting: false,
  resultEndsRow: false,
});

export const blitterIsRunning = () => blitter.steps !== 0;
export const blitterWantsSlots = () => blitterIsRunning() && isEnabled(Channel.Blitter);
const isLine = () => (logic.control1 & Control1.Line) !== 0;

export function startBlit(size: number): void {
  blitter.width = (((size & 63) - 1) & 63) + 1;
  blitter.wordsLeft = blitter.width;
  blitter.rowsLeft = (((size >> 6) - 1) & 1023) + 1;
  blitter.steps = START_UP;
  blitter.busy = true;
  blitter.starting = true;
  blitter.resultWaiting = false;
  logic.previousA = 0;
  logic.previousB = 0;
  logic.rowHasDot = false;
  logic.allZero = true;
}

function stepPointer(channel: BlitterChannel, endsRow: boolean): void {
  const distance = endsRow ? 2 + channel.modulo : 2;
  channel.pointer += logic.control1 & Control1.Descending ? -distance : distance;
}

function readWord(channel: BlitterChannel): number {
  const word = dmaRead(Channel.Blitter, channel.pointer);
  stepPointer(channel, blitter.wordsLeft === 1);
  return word;
}

function writeResult(): void {
  if (!blitter.resultWaiting) return;
  dmaWrite(Channel.Blitter, D.pointer, D.data);
  stepPointer(D, blitter.resultEndsRow);
}

function endPattern(): void {
  if (blitter.starting) blitter.starting = false;
  else if (isLine()) {
    D.pointer = C.pointer;
    blitter.rowsLeft--;
  } else {
    const endsRow = blitter.wordsLeft === 1;
    calculateWord(blitter.wordsLeft === blitter.width, endsRow);
    blitter.resultWaiting = (logic.control0 & Control0.UseD) !== 0;
    blitter.resultEndsRow = endsRow;
    blitter.wordsLeft = endsRow ? blitter.width : blitter.wordsLeft - 1;
    if (endsRow) blitter.rowsLeft--;
  }
  blitter.busy = blitter.rowsLeft > 0;
  const key = (isLine() ? 32 : 0) | (logic.control1 & FILL ? 16 : 0) | ((logic.control0 >> 8) & 15);
  blitter.steps = blitter.busy ? patterns[key] : WIND_DOWN;
}

const mayUseSlot = () =>
  slotIsFree() && (time.slot < dma.cpuStarvedFrom || (dma.control & BLITTER_PRIORITY) !== 0);

/** When it can next do anything. */
export const nextBlitterSlot = () => (blitter.busy ? nextUnplanned(time.slot) : time.slot + 1);

export function stepBlitter(): void {
  'inline';
  const step = blitter.steps & 15;
  const needsSlot = step < Step.Drain || (step === Step.Finish && blitter.resultWaiting);
  if (needsSlot && !mayUseSlot()) return;
  blitter.steps >>= 4;
  switch (step) {
    case Step.ReadA:
      A.data = readWord(A);
      break;
    case Step.ReadB:
      loadB(readWord(B));
      break;
    case Step.ReadC:
      C.data = readWord(C);
      break;
    case Step.WriteD:
      writeResult();
      break;
    case Step.Occupy:
      takeSlot(Channel.Blitter);
      break;
    case Step.ReadTexture:
      B.data = dmaRead(Channel.Blitter, B.pointer);
      B.pointer += B.modulo;
      break;
    case Step.ReadBackground:
      C.data = dmaRead(Channel.Blitter, C.pointer);
      break;
    case Step.WriteDot:
      takeSlot(Channel.Blitter);
      if (calculateDot()) dmaWrite(Channel.Blitter, D.pointer, D.data);
      break;
    case Step.SkipDot:
      calculateDot();
      break;
    case Step.Drain:
      return requestInterruptIn(2, Interrupt.Blitter);
    case Step.Finish:
      return writeResult();
  }
  if (blitter.steps === 0) endPattern();
}
