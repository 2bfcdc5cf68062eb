/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import type { Point } from '../../../base/geometry.ts';

export interface MouseInput extends Point {
  readonly action: 'move' | 'press' | 'release' | 'wheelUp' | 'wheelDown';
  readonly button: 'left' | 'middle' | 'right' | 'none';
  /** Where in the cell, from 0 to 1, if the terminal has told. */
  readonly within?: Point;
}

/** In pixels, a drag can go beyond the window's first. */
const sgrReport = /^\x1b\[<(\d+);(-?\d+);(-?\d+)([Mm])$/;
const oldReport = /^\x1b\[M[^]{3}$/;
/** The old report sends each number as a byte, with this added. */
const OLD_OFFSET = 32;

/** Bits of a report's code. The others tell the button. */
const MODIFIERS = 4 | 8 | 16;
const MOTION = 32;

const buttons: Partial<Record<number, MouseInput['button']>> = { 0: 'left', 1: 'middle', 2: 'right' };
/** The old report does not say which button has come up. */
const SOME_RELEASE = 3;
/** The sideways wheel (66 and 67) and the buttons from 8 up (128 and on) do nothing. */
const wheel: Partial<Record<number, MouseInput['action']>> = { 64: 'wheelUp', 65: 'wheelDown' };
const isWheel = (code: number) => code >= 64 && code < 128;

export const isMouseReport = (bytes: string) => oldReport.test(bytes) || sgrReport.test(bytes);

export class MouseDecoder {
  /** The codes of the buttons that are down, the latest last. */
  private held: number[] = [];

  /** `bytes` has a character for each byte. */
  decode(bytes: string): MouseInput | undefined {
    const sgr = sgrReport.exec(bytes);
    const [code, column, row] = sgr
      ? sgr.slice(1, 4).map(Number)
      : [...bytes.slice(-3)].map((byte) => (byte.charCodeAt(0) - OLD_OFFSET) & 0xff);
    const place = { x: column - 1, y: row - 1 };
    const given = code & ~(MODIFIERS | MOTION);
    if (code & MOTION) return { ...place, action: 'move', button: buttons[given] ?? 'none' };

    const released = given === SOME_RELEASE || sgr?.[4] === 'm';
    if (isWheel(given)) {
      const action = wheel[given];
      return action && !released ? { ...place, action, button: 'none' } : undefined;
    }
    const changed = given === SOME_RELEASE ? (this.held.at(-1) ?? 0) : given;
    this.held = this.held.filter((other) => other !== changed);
    if (!released) this.held.push(changed);
    const button = buttons[changed];
    return button && { ...place, button, action: released ? 'release' : 'press' };
  }
}
