/** A CIA's 24-bit event counter ("time of day") with its alarm. Functions that can ring it return whether they did. */

export const newTod = () => ({
  count: 0,
  alarm: 0,
  matching: true,
  stopped: true,
  /** What reads give from a read of the high byte until one of the low byte, else -1. */
  frozen: -1,
});
export type Tod = ReturnType<typeof newTod>;

function rings(tod: Tod): boolean {
  const wasMatching = tod.matching;
  tod.matching = tod.count === tod.alarm;
  return tod.matching && !wasMatching;
}

const nextCount = (tod: Tod) => (tod.count + 1) & 0xffffff;

/** The carry out of the low twelve bits comes late, and the alarm sees the value in between. */
const ringsFalsely = (tod: Tod) => (tod.count & 0xfff) === 0xfff && (tod.count & ~0xfff) === tod.alarm;

export const pulseWouldRing = (tod: Tod) =>
  !tod.stopped && ((nextCount(tod) === tod.alarm && !tod.matching) || ringsFalsely(tod));

export function pulseTod(tod: Tod): boolean {
  if (tod.stopped) return false;
  const ringing = pulseWouldRing(tod);
  tod.count = nextCount(tod);
  tod.matching = tod.count === tod.alarm;
  return ringing;
}

const shown = (tod: Tod) => (tod.frozen >= 0 ? tod.frozen : tod.count);

export const peekTod = (tod: Tod, byte: number) => (shown(tod) >> (8 * byte)) & 0xff;

export function noteTodRead(tod: Tod, byte: number, alarmSelected: boolean): void {
  if (byte === 0) tod.frozen = -1;
  if (byte === 2 && !alarmSelected) tod.frozen = shown(tod);
}

const withByte = (value: number, byte: number, bits: number) =>
  (value & ~(0xff << (8 * byte))) | (bits << (8 * byte));

/** The counter stands from a write of its high byte until one of its low byte. */
export function writeTod(tod: Tod, byte: number, value: number, alarmSelected: boolean): boolean {
  if (alarmSelected) tod.alarm = withByte(tod.alarm, byte, value);
  else {
    tod.count = withByte(tod.count, byte, value);
    if (byte !== 1) tod.stopped = byte === 2;
  }
  return rings(tod);
}
