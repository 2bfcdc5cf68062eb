/** The input that has been asked for and has not all arrived. */
import type { JoystickSwitch } from '../../machine/ports.ts';
import type { StickRequest } from '../input/joysticks.ts';
import type { KeyRequest } from '../input/keyboard.ts';
import type { PointerRequest } from '../input/pointer.ts';
import type { SerialRequest } from '../input/serial-input.ts';
import type { Target } from '../target.ts';

export interface PendingInput {
  readonly pointer: readonly PointerRequest[];
  readonly buttonFreeAt: number;
  readonly keyboard: readonly KeyRequest[];
  readonly joysticks: readonly StickRequest[];
  readonly closed: readonly (readonly JoystickSwitch[])[];
  readonly serial: readonly SerialRequest[];
}

const NONE: PendingInput = {
  pointer: [],
  buttonFreeAt: 0,
  keyboard: [],
  joysticks: [],
  closed: [[], []],
  serial: [],
};

/** The queues belong to the latest moment, so one in the past has none. */
export function pendingInput({ history, pointer, keyboard, joysticks, serialInput }: Target): PendingInput {
  if (history.inPast) return NONE;
  return {
    pointer: pointer.requests,
    buttonFreeAt: pointer.buttonFreeAt,
    keyboard: keyboard.requests,
    joysticks: joysticks.requests,
    closed: joysticks.closed.map((switches) => [...switches]),
    serial: serialInput.requests,
  };
}

export function resumeInput({ pointer, keyboard, joysticks, serialInput }: Target, input = NONE): void {
  pointer.startWith(input.pointer);
  pointer.buttonFreeAt = input.buttonFreeAt;
  keyboard.startWith(input.keyboard);
  joysticks.startWith(input.joysticks);
  joysticks.closed = input.closed.map((switches) => new Set(switches));
  serialInput.startWith(input.serial);
}
