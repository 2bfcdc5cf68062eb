/** The two game ports: the mouse counters, which a joystick's switches also drive, the buttons and the pot lines. */
import { several, state } from '../core/declare.ts';

export const gamePorts = state(
  'gamePorts',
  several(2, () => ({ x: 0, y: 0, firstButton: false, secondButton: false, thirdButton: false })),
);

export const readJoydat = (port: number) => ((gamePorts[port].y & 0xff) << 8) | (gamePorts[port].x & 0xff);

/** The two lowest bits of each counter come straight from the pins. */
export function writeJoytest(value: number): void {
  for (const port of gamePorts) {
    port.x = (port.x & 3) | (value & 0xfc);
    port.y = (port.y & 3) | ((value >> 8) & 0xfc);
  }
}

const pots = state('gamePorts.pots', { control: 0, linesToDischarge: 0 });
/** In the order of their bits in POTGO: X and Y of port 0, then of port 1. */
const potCounts = state('gamePorts.potCounts', new Uint8Array(4));
const POT_LINES = [0, 1, 2, 3];

export function writePotgo(value: number): void {
  pots.control = value;
  if (!(value & 1)) return;
  pots.linesToDischarge = 8;
  for (const line of POT_LINES) potCounts[line] = 0;
}

/** The bits of POTGOR for pins 5 and 9 of port 0, and for pin 9 of port 1. */
const DATLX = 0x0100;
const DATLY = 0x0400;
const DATRY = 0x4000;

/** A pot line is high unless POTGO drives it low or a button grounds it. */
export function readPotgor(): number {
  const drivenLow = (pots.control >> 1) & ~pots.control;
  const grounded =
    (gamePorts[0].thirdButton ? DATLX : 0) |
    (gamePorts[0].secondButton ? DATLY : 0) |
    (gamePorts[1].secondButton ? DATRY : 0);
  return 0x5500 & ~drivenLow & ~grounded;
}

/** Each counter runs until its line has charged. With no paddle, only a mouse's pull-ups or Paula herself charge one. */
export function countPots(): void {
  if (pots.linesToDischarge > 0) pots.linesToDischarge--;
  else {
    const charged = readPotgor() & (0x0500 | (pots.control >> 1));
    for (const line of POT_LINES) if (!(charged & (0x100 << (2 * line)))) potCounts[line]++;
  }
}

export const readPotdat = (port: number) => (potCounts[2 * port + 1] << 8) | potCounts[2 * port];

/** The bits of CIA A's port A that the first buttons ground. */
export const pressedButtons = () =>
  (gamePorts[0].firstButton ? 0x40 : 0) | (gamePorts[1].firstButton ? 0x80 : 0);
