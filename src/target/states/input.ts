/** The input that has been asked for and has not all arrived. */
import type { JoystickSwitch } from '../../machine/ports.ts';
import { countUpTo } from '../history/stamped.ts';
import type { StickRequest } from '../input/joysticks.ts';
import type { KeyRequest } from '../input/keyboard.ts';
import type { Bearings, PointerRequest } from '../input/pointer.ts';
import type { SerialRequest } from '../input/serial-input.ts';
import type { Target } from '../target.ts';

export interface PendingInput {
  readonly pointer: readonly PointerRequest[];
  readonly buttonFreeAt: number;
  readonly bearings?: Bearings;
  readonly keyboard: readonly KeyRequest[];
  /** Pairs of places in `keyboard` and `pointer`: a key, and the click that it waits for. */
  readonly clicksBefore?: readonly (readonly [number, number])[];
  readonly taps?: ReadonlyMap<JoystickSwitch, number>;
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

const asLists = (closed: readonly Set<JoystickSwitch>[]) => closed.map((switches) => [...switches]);

/** The queues belong to the latest moment, so one in the past has only what a change to it would leave. */
function inputInPast({ machine, history, pointer, joysticks }: Target): PendingInput {
  const inputs = history.recording.inputs.unpacked;
  const future = inputs.slice(countUpTo(inputs, machine.cycle));
  return { ...NONE, ...pointer.without(future), closed: asLists(joysticks.closedWithout(future)) };
}

export function pendingInput(target: Target): PendingInput {
  const { history, pointer, keyboard, joysticks, serialInput } = target;
  if (history.inPast) return inputInPast(target);
  return {
    pointer: pointer.requests,
    buttonFreeAt: pointer.buttonFreeAt,
    bearings: pointer.bearings,
    keyboard: keyboard.requests,
    clicksBefore: keyboard.requests.flatMap((request, key) => {
      const click = pointer.requests.findIndex((other) => other === keyboard.clicksBefore.get(request));
      return click < 0 ? [] : [[key, click] as const];
    }),
    joysticks: joysticks.requests,
    closed: asLists(joysticks.closed),
    taps: joysticks.taps,
    serial: serialInput.requests,
  };
}

export function resumeInput({ pointer, keyboard, joysticks, serialInput }: Target, input = NONE): void {
  pointer.startWith(input.pointer);
  pointer.buttonFreeAt = input.buttonFreeAt;
  if (input.bearings) pointer.bearings = input.bearings;
  keyboard.startWith(input.keyboard);
  for (const [key, click] of input.clicksBefore ?? []) {
    if (key in input.keyboard) keyboard.clicksBefore.set(input.keyboard[key], input.pointer[click]);
  }
  joysticks.startWith(input.joysticks);
  joysticks.closed = input.closed.map((switches) => new Set(switches));
  joysticks.taps = new Map(input.taps);
  serialInput.startWith(input.serial);
}
