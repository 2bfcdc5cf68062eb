/** Waiting for the player, and reading the game ports. */
import { SlaveFlag } from '../../../formats/programs/slave.ts';
import { CUSTOM_BASE, Register } from '../../../signals/registers.ts';
import type { LibraryCall, Part } from '../../system.ts';

const CIAA_PRA = 0xbfe001;
const WANTS_MOUSE = 1 << 30;
const Kind = { mouse: 2 << 28, joystick: 3 << 28 };
const Bit = { right: 0, left: 1, down: 2, up: 3, thirdButton: 17, firstButton: 22, secondButton: 23 };

const isSet = (value: number, bit: number) => (value >> bit) & 1;

const readJoyPort: LibraryCall = (system, { d0 }) => {
  const port = d0 & 1;
  const counters = system.word(CUSTOM_BASE + Register.JOY0DAT + 2 * port);
  const pots = ~system.word(CUSTOM_BASE + Register.POTGOR);
  const buttons =
    (isSet(~system.byte(CIAA_PRA), 6 + port) << Bit.firstButton) |
    (isSet(pots, 10 + 4 * port) << Bit.secondButton) |
    (isSet(pots, 8 + 4 * port) << Bit.thirdButton);
  if (d0 & WANTS_MOUSE) return Kind.mouse | buttons | counters;
  const vertical = counters ^ (counters >> 1);
  const directions =
    (isSet(counters, 1) << Bit.right) |
    (isSet(counters, 9) << Bit.left) |
    (isSet(vertical, 0) << Bit.down) |
    (isSet(vertical, 8) << Bit.up);
  return Kind.joystick | buttons | directions;
};

export const player: Part = {
  constants: { SLAVE_NO_KEYBOARD: SlaveFlag.noKeyboard },
  calls: {
    Delay(system, { d0: tenths }) {
      const frames = Math.round((tenths * system.machine.framesPerSecond) / 10);
      system.finishAt(system.address('slave_waits'), Math.min(frames, 2 ** 31));
    },
    ReadJoyPort: readJoyPort,
  },
};
