// What the keys do, for the controls, the line of keys and the help alike.
import { type Hint, hintLine } from './bars.ts';
import type { Controls } from './controls.ts';
import type { Line } from './text.ts';

export interface Binding {
  readonly keys: readonly string[];
  /** A word for the line of keys. */
  readonly hint?: string;
  /** Two columns of it fit 80x24 if it has 27 characters at most. */
  readonly help: string;
  act(controls: Controls): void;
}

export const bindings: readonly Binding[] = [
  { keys: [' '], hint: 'run/pause', help: 'pause or continue', act: (c) => c.toggleRunning() },
  {
    keys: ['s', 'F11'],
    hint: 'step',
    help: 'step an instruction or line',
    act: (c) => c.step('step'),
  },
  { keys: ['n', 'F10'], hint: 'next', help: 'step over a subroutine', act: (c) => c.step('next') },
  { keys: ['S'], help: 'step back', act: (c) => c.move('rstep') },
  { keys: ['N'], help: 'step back over one', act: (c) => c.move('rnext') },
  {
    keys: [':'],
    hint: 'command',
    help: 'type commands, until Esc',
    act: (c) => c.openConsole(),
  },
  { keys: ['TAB'], hint: 'pane', help: 'next pane', act: (c) => c.view.moveFocus(1) },
  { keys: ['SHIFT_TAB'], help: 'previous pane', act: (c) => c.view.moveFocus(-1) },
  {
    keys: ['i'],
    hint: 'keyboard',
    help: 'type on the Amiga',
    act: (c) => c.play('keyboard'),
  },
  { keys: ['p'], help: 'play with a joystick', act: (c) => c.play('joystick') },
  { keys: ['d'], hint: 'dump', help: 'dump the frame to a PNG', act: (c) => c.dump() },
  {
    keys: ['b', 'F9'],
    hint: 'break',
    help: 'breakpoint on selected line',
    act: (c) => c.toggleBreakpoint(),
  },
  { keys: ['o'], hint: 'finish', help: 'finish this subroutine', act: (c) => c.move('finish') },
  {
    keys: ['v'],
    hint: 'source',
    help: 'source or disassembly',
    act: (c) => c.focusPane(c.view.code === 'source' ? 'disassembly' : 'source'),
  },
  {
    keys: ['z'],
    hint: 'full',
    help: 'maximise the pane, or back',
    act: (c) => c.toggleMaximised(),
  },
  { keys: ['_'], help: 'fold the pane away, or back', act: (c) => c.fold() },
  { keys: ['m'], help: 'show memory at an address', act: (c) => c.openConsole('follow ') },
  { keys: ['g'], help: 'halves, quadrants, sextants', act: (c) => c.setCells() },
  { keys: ['c'], help: 'contour over the picture', act: (c) => c.toggleOverlay() },
  { keys: ['l'], help: 'live planes, while paused', act: (c) => c.toggleDisplay('live') },
  { keys: ['x'], help: 'bitmap or display', act: (c) => c.toggleDisplay('bitmap') },
  { keys: ['R'], help: 'resume a dropped session', act: (c) => c.resume() },
  { keys: ['?'], hint: 'help', help: 'this help', act: (c) => (c.view.helping = true) },
  { keys: ['q'], hint: 'quit', help: 'quit', act: (c) => c.leave() },
];

/** The commands that go on from a question. */
export const followUps: Partial<Record<string, string>> = {
  a: 'who again',
  u: 'who under',
  j: 'who go',
  r: 'reads',
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, `reads show ${digit}`])),
};

export const answerHints: readonly Hint[] = [
  ['a', 'again, earlier', 'a'],
  ['j', 'jump there', 'j'],
  ['r', 'its reads', 'r'],
  ['1-9', 'show range'],
  ['u', 'under sprite', 'u'],
  ['?', 'help', '?'],
  ['Esc', 'close', 'ESCAPE'],
];

/** The panes, the console and the terminal see to these. */
const others: readonly Hint[] = [
  ['+', 'zoom in', '+'],
  ['-', 'zoom out', '-'],
  ['Arrows', 'pan, select or scroll'],
  ['Home', 'back to the PC or the top', 'HOME'],
  ['Enter', 'edit memory; act on a row', 'ENTER'],
  ['Del', 'delete from Breakpoints', 'DELETE'],
  ['Click', 'mouse; paused: who drew it'],
  ['a u', 'who: again; under a sprite'],
  ['j r 1-9', 'jump there; its reads; show'],
  ['Ctrl-]', 'take the keys back'],
  ['Ctrl-C', 'pause; if paused, quit'],
  ['Ctrl-L', 'redraw'],
  ['Ctrl-Z', 'suspend'],
];

export const consoleHints: readonly Hint[] = [
  ['Enter', 'run', 'ENTER'],
  ['Tab', 'complete', 'TAB'],
  ['↑↓', 'history', 'UP'],
  ['PgUp/PgDn', 'scroll'],
  ['help', 'commands'],
  ['Esc', 'leave', 'ESCAPE'],
];

export const guestHints = (joystick: boolean): Hint[] => [
  joystick ? ['Arrows, Space', 'work the joystick; other keys go to the Amiga'] : ['Keys', 'go to the Amiga'],
  ['Ctrl-]', 'take them back', 'CTRL_]'],
];

const keyNames: Partial<Record<string, string>> = {
  ' ': 'Space',
  TAB: 'Tab',
  SHIFT_TAB: 'Shift-Tab',
  S: 'Shift-s',
  N: 'Shift-n',
  R: 'Shift-r',
};
const keyName = (key: string) => keyNames[key] ?? key;

export const hints = bindings.flatMap(({ keys, hint }): Hint[] =>
  hint ? [[keyName(keys[0]), hint, keys[0]]] : [],
);

export const helpLines: readonly Line[] = [
  ...bindings.map(({ keys, help }): Hint => [keys.map(keyName).join(' '), help, keys[0]]),
  ...others,
].map((hint) => hintLine(hint, 'Shift-Tab'.length));
