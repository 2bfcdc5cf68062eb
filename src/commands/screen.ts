/** The commands for the keys that arrange the screen. A script may hold them, so `run` passes over them. */
import { cellShapes, type CellShape } from '../formats/pictures/blocks.ts';
import { compileAddress } from '../target/names/expressions.ts';
import type { Target } from '../target/target.ts';
import { command, type Report } from './language/command.ts';
import { choice, formula, optional, text } from './language/parameters.ts';

/** An address that is worked out afresh each time. */
export interface Followed {
  readonly text: string;
  address(): number;
}

export interface Screen {
  /** With no name, the next. Throws a `UserError` for a name that no pane has. */
  focusPane(name?: string): void;
  toggleMaximised(): void;
  /** With no name, the pane that has the focus. */
  fold(name?: string): void;
  follow(place: Followed): void;
  zoom(direction: 'in' | 'out'): void;
  /** With no shape, the next. */
  setCells(shape?: CellShape): void;
  play(device: 'keyboard' | 'joystick'): void;
}

function onScreen({ screen }: Target, act: (screen: Screen) => void): Report {
  if (!screen) return { lines: ['there is no screen'] };
  act(screen);
  return {};
}

export const screenCommands = [
  command({
    name: 'pane',
    usesNoFiles: true,
    parameters: [optional(text('NAME'))],
    summary: 'Go to a pane by its name, or to the next as Tab does',
    example: 'pane contour',
    run: (target, name) => onScreen(target, (screen) => screen.focusPane(name)),
  }),
  command({
    name: 'maximise',
    usesNoFiles: true,
    aliases: ['z'],
    parameters: [],
    summary: 'Fill the terminal with the pane, or go back',
    example: 'pane display; maximise',
    run: (target) => onScreen(target, (screen) => screen.toggleMaximised()),
  }),
  command({
    name: 'zoom',
    usesNoFiles: true,
    parameters: [choice(['in', 'out'])],
    summary: 'Zoom the picture, or the contour if that is the pane',
    example: 'zoom in',
    run: (target, direction) => onScreen(target, (screen) => screen.zoom(direction)),
  }),
  command({
    name: 'fold',
    usesNoFiles: true,
    parameters: [optional(text('NAME'))],
    summary: 'Fold a pane away so that the others get its room, or bring it back',
    example: 'fold clocks',
    run: (target, name) => onScreen(target, (screen) => screen.fold(name)),
  }),
  command({
    name: 'follow',
    usesNoFiles: true,
    parameters: [formula],
    summary: 'Keep the memory pane where an expression points',
    example: 'follow a0 + 2 * d0.w',
    run(target, { text, expression }) {
      const address = compileAddress(expression, target);
      return onScreen(target, (screen) => screen.follow({ text, address }));
    },
  }),
  command({
    name: 'cells',
    usesNoFiles: true,
    parameters: [optional(choice(cellShapes))],
    summary: 'Draw the picture with these block characters, or with the next kind',
    example: 'cells quadrant',
    run: (target, shape) => onScreen(target, (screen) => screen.setCells(shape)),
  }),
  command({
    name: 'play',
    usesNoFiles: true,
    parameters: [choice(['keyboard', 'joystick'])],
    summary: "Give the terminal's keys to the Amiga, until Ctrl-]",
    details: 'With `joystick`, the arrows and Space work a joystick in the second port.',
    example: 'play joystick',
    run: (target, device) => onScreen(target, (screen) => screen.play(device)),
  }),
];
