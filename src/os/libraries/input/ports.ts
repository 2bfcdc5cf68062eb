/** What the two game ports show. */
import { signedByte } from '../../../base/numbers.ts';
import { Register } from '../../../signals/registers.ts';
import type { System } from '../../system.ts';
import { EventCode, Qualifier } from './events.ts';

const CIAA_PRA = 0xbfe001;
/** These lines are low while a button is down. The other port's are one, and four, bits higher. */
const Line = { fire: 1 << 6, second: 1 << 10, third: 1 << 8 };
const BUTTONS = [0, 1, 2];

export const countersOf = (system: System, port: number) =>
  system.custom(port ? Register.JOY1DAT : Register.JOY0DAT);

/** As the bits of an event's qualifier. */
export function buttonsOf(system: System, port: number): number {
  const pots = system.custom(Register.POTGOR) >> (4 * port);
  const lines = [(system.byte(CIAA_PRA) >> port) & Line.fire, pots & Line.second, pots & Line.third];
  return lines.reduce((bits, isUp, button) => (isUp ? bits : bits | (Qualifier.leftButton >> button)), 0);
}

/** The event code of each button that has changed. */
export const buttonCodes = (before: number, now: number): number[] =>
  BUTTONS.filter((button) => (before ^ now) & (Qualifier.leftButton >> button)).map(
    (button) => EventCode.leftButton + button + (now & (Qualifier.leftButton >> button) ? 0 : EventCode.up),
  );

export const mouseMotion = (before: number, now: number) => ({
  x: signedByte(now - before),
  y: signedByte((now >> 8) - (before >> 8)),
});

/** Each of x and y is -1, 0 or 1. */
export function stickDirection(counters: number): { x: number; y: number } {
  const bit = (number: number) => (counters >> number) & 1;
  return { x: bit(1) - bit(9), y: (bit(1) ^ bit(0)) - (bit(9) ^ bit(8)) };
}
