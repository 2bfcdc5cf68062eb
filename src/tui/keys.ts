// What the keys do, for the controls, the line of keys and the help alike.
import type { Hint } from './bars.ts';
import type { Controls } from './controls.ts';
import { type Line, span } from './text.ts';

export interface Binding {
  readonly keys: readonly string[];
  /** A word for the line of keys. */
  readonly hint?: string;
  readonly help: string;
  act(controls: Controls): void;
}

export const bindings: readonly Binding[] = [
  { keys: [' '], hint: 'run/pause', help: 'pause or continue', act: (c) => c.toggleRunning() },
  {
    keys: ['s', 'F11'],
    hint: 'step',
    help: 'step one instruction, or one line of source',
    act: (c) => c.step('step'),
  },
  { keys: ['n', 'F10'], hint: 'next', help: 'step over a subroutine', act: (c) => c.step('next') },
  { keys: ['S'], help: 'step back', act: (c) => c.move('rstep') },
  { keys: ['N'], help: 'step back over a subroutine', act: (c) => c.move('rnext') },
  {
    keys: [':'],
    hint: 'command',
    help: 'type commands, until Esc; "help" lists them',
    act: (c) => c.openConsole(),
  },
  {
    keys: ['i'],
    hint: 'keyboard',
    help: 'give the keyboard to the Amiga, until Ctrl-]',
    act: (c) => (c.view.guestHasKeys = true),
  },
  { keys: ['TAB'], hint: 'pane', help: 'next pane', act: (c) => c.view.moveFocus(1) },
  { keys: ['SHIFT_TAB'], help: 'previous pane', act: (c) => c.view.moveFocus(-1) },
  { keys: ['d'], hint: 'dump', help: 'dump the frame to a new numbered PNG', act: (c) => c.dump() },
  {
    keys: ['b', 'F9'],
    hint: 'break',
    help: 'set or clear a breakpoint on the selected line',
    act: (c) => c.toggleBreakpoint(),
  },
  { keys: ['o'], hint: 'finish', help: 'run to the end of this subroutine', act: (c) => c.move('finish') },
  {
    keys: ['v'],
    hint: 'source',
    help: 'source or disassembly',
    act: (c) => c.focusPane(c.view.code === 'source' ? 'disassembly' : 'source'),
  },
  {
    keys: ['z'],
    hint: 'full',
    help: 'fill the terminal with the pane, or go back',
    act: (c) => c.view.toggleMaximised(),
  },
  { keys: ['c'], help: 'lay the contour over the display, or take it off', act: (c) => c.toggleOverlay() },
  {
    keys: ['l'],
    help: 'while paused, show the planes as they are now, or the last frame',
    act: (c) => c.toggleDisplay('live'),
  },
  { keys: ['x'], help: 'show the chosen bitmap, or the display', act: (c) => c.toggleDisplay('bitmap') },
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
  ['a', 'again, earlier'],
  ['j', 'jump there'],
  ['r', 'its reads'],
  ['1-9', 'show range'],
  ['u', 'under sprite'],
  ['?', 'help'],
  ['Esc', 'close'],
];

/** The panes, the console and the terminal see to these. */
const others: readonly Hint[] = [
  ['+ -', 'zoom the picture, the contour or the timelines'],
  ['Arrows', 'pan when zoomed; select a line; scroll'],
  ['Click', "the Amiga's mouse; while paused, who drew the pixel"],
  ['a u j r', 'then: again, under a sprite, jump there, reads; 1-9 show'],
  ['Ctrl-C', 'pause; when paused, quit'],
  ['Ctrl-Z', 'suspend'],
];

export const consoleHints: readonly Hint[] = [
  ['Enter', 'run'],
  ['Tab', 'complete'],
  ['↑↓', 'history'],
  ['PgUp/PgDn', 'scroll'],
  ['help', 'commands'],
  ['Esc', 'leave'],
];

export const guestHints: readonly Hint[] = [
  ['Keys', 'go to the Amiga'],
  ['Ctrl-]', 'take them back'],
];

const keyNames: Partial<Record<string, string>> = {
  ' ': 'Space',
  TAB: 'Tab',
  SHIFT_TAB: 'Shift-Tab',
  S: 'Shift-s',
  N: 'Shift-n',
};
const keyName = (key: string) => keyNames[key] ?? key;

export const hints = bindings.flatMap(({ keys, hint }): Hint[] => (hint ? [[keyName(keys[0]), hint]] : []));

export const helpLines: readonly Line[] = [
  ...bindings.map(({ keys, help }): Hint => [keys.map(keyName).join(' '), help]),
  ...others,
].map(([keys, meaning]) => [span(` ${keys.padEnd(11)}`, 'key'), span(`${meaning} `)]);
