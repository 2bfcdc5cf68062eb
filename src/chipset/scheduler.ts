/**
 * Time, in slots (colour clocks, two CPU cycles each) from the start of the current line. The CPU runs ahead and the
 * chips catch up only when it reaches the horizon, or touches them.
 */
import { scratch, state } from '../core/declare.ts';

export const NEVER = 0x40000000;

export const time = state('scheduler.time', {
  /** The CPU has used all slots up to and including this one. */
  clock: 0,
  /** The slot that the chips are in. */
  slot: 0,
  /** The first slot in which a chip has work, or may take the bus outside the slot table. */
  horizon: 0,
  nextEvent: 0,
  /** The horizontal sync, until it has passed. It is no event, since the CPU need not stop for it. */
  sync: NEVER,
});

/** The CPU runs without looking up until its clock gets here. */
export const attention = scratch({ deadline: 0 });

export function alertCpu(): void {
  attention.deadline = -NEVER;
}

/** Each has at most one pending time. Those due in the same slot happen in this order. */
export enum Event {
  LineEnd,
  DelayedWrite,
  CiaA,
  CiaB,
  DiskFetch,
  AudioFetch,
  SpriteFetch,
  Audio0,
  Audio1,
  Audio2,
  Audio3,
  DiskByte,
  Keyboard,
  SerialSent,
  SerialReceived,
  Count,
}

export const due = state('scheduler.due', new Int32Array(Event.Count).fill(NEVER));

export function lowerHorizon(slot: number): void {
  if (slot < time.horizon) time.horizon = slot;
}

export function schedule(event: Event, slot: number): void {
  due[event] = slot;
  if (slot < time.nextEvent) time.nextEvent = slot;
  lowerHorizon(slot);
}

/** A time as seen from the start of the next line. */
export const carriedOver = (slot: number, lineLength: number) => (slot === NEVER ? NEVER : slot - lineLength);
