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

const pots = state('gamePorts.pots', { control: 0, linesToDischarge: 0, paddleLines: 0 });
/** In the order of their bits in POTGO: X and Y of port 0, then of port 1. */
const potCounts = state('gamePorts.potCounts', new Uint8Array(4));
const POT_LINES = [0, 1, 2, 3];
/** For each line that has a paddle, the count at which that has charged it. */
const paddleCounts = state('gamePorts.paddleCounts', new Uint8Array(4));

/** Sets of lines have the bits of POTGOR. In POTGO, the bit above a line's makes it an output. */
const bitOf = (line: number) => 0x100 << (2 * line);
const drivenLines = () => pots.control >> 1;

export function setPaddles(port: number, plugged: boolean, x: number, y: number): void {
  const lines = bitOf(2 * port) | bitOf(2 * port + 1);
  pots.paddleLines = plugged ? pots.paddleLines | lines : pots.paddleLines & ~lines;
  paddleCounts[2 * port] = x;
  paddleCounts[2 * port + 1] = y;
}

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

/** The lines that POTGO does not drive low and no button grounds. */
function freeLines(): number {
  const drivenLow = (pots.control >> 1) & ~pots.control;
  const grounded =
    (gamePorts[0].thirdButton ? DATLX : 0) |
    (gamePorts[0].secondButton ? DATLY : 0) |
    (gamePorts[1].secondButton ? DATRY : 0);
  return 0x5500 & ~drivenLow & ~grounded;
}

/** The inputs that have yet to charge through their paddles. */
function chargingLines(): number {
  if (pots.paddleLines === 0) return 0;
  let lines = 0;
  for (const line of POT_LINES) if (potCounts[line] < paddleCounts[line]) lines |= bitOf(line);
  return lines & pots.paddleLines & ~drivenLines();
}

/** A count begins by emptying the inputs. */
export const readPotgor = () => freeLines() & (pots.linesToDischarge > 0 ? drivenLines() : ~chargingLines());

/** Each counter runs until its line has been charged: by a mouse's pull-ups, by a paddle, or by Paula herself. */
export function countPots(): void {
  if (pots.linesToDischarge > 0) pots.linesToDischarge--;
  else {
    const charged = readPotgor() & (DATLX | DATLY | pots.paddleLines | drivenLines());
    for (const line of POT_LINES) if (!(charged & bitOf(line))) potCounts[line]++;
  }
}

export const readPotdat = (port: number) => (potCounts[2 * port + 1] << 8) | potCounts[2 * port];

/** The bits of CIA A's port A that the first buttons ground. */
export const pressedButtons = () =>
  (gamePorts[0].firstButton ? 0x40 : 0) | (gamePorts[1].firstButton ? 0x80 : 0);
