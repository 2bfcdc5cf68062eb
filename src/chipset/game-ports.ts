/** The two game ports: the mouse counters and the buttons. */
import { several, state } from '../core/declare.ts';

export const gamePorts = state(several(2, () => ({ x: 0, y: 0, firstButton: false, secondButton: false })));

export const readJoydat = (port: number) => ((gamePorts[port].y & 0xff) << 8) | (gamePorts[port].x & 0xff);

/** The two lowest bits of each counter come straight from the pins. */
export function writeJoytest(value: number): void {
  for (const port of gamePorts) {
    port.x = (port.x & 3) | (value & 0xfc);
    port.y = (port.y & 3) | ((value >> 8) & 0xfc);
  }
}

/** The pot lines float high unless POTGO drives them low or a button grounds them. */
export function readPotgor(potgo: number): number {
  const drivenLow = (potgo >> 1) & ~potgo;
  const grounded = (gamePorts[0].secondButton ? 0x0400 : 0) | (gamePorts[1].secondButton ? 0x4000 : 0);
  return 0x5500 & ~drivenLow & ~grounded;
}

/** The bits of CIA A's port A that the first buttons ground. */
export const pressedButtons = () =>
  (gamePorts[0].firstButton ? 0x40 : 0) | (gamePorts[1].firstButton ? 0x80 : 0);
