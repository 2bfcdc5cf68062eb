// What the keys do, for the controls, the line of keys and the help alike.
import type { Resizing } from '../../../commands/language/viewpoint.ts';
import { keyName, type Hint } from '../scene/hints.ts';
import type { View } from '../view.ts';
import type { Executor } from './executor.ts';
import type { PlayKeys } from './play-keys.ts';
import type { ScreenCommands } from './screen-commands.ts';

interface KeyActions {
  readonly executor: Executor;
  readonly screen: ScreenCommands;
  readonly playKeys: PlayKeys;
  readonly view: View;
  resume(): void;
  takeRom(): void;
  leave(): void;
}

interface Binding {
  readonly keys: readonly string[];
  /** A word for the line of keys. */
  readonly hint?: string;
  /** Two columns of it fit 80x24 if it has 27 characters at most. */
  readonly help: string;
  act(controls: KeyActions): void;
}

export const bindings: readonly Binding[] = [
  {
    keys: [' '],
    hint: 'run/pause',
    help: 'pause or continue',
    act: ({ executor }) => executor.toggleRunning(),
  },
  {
    keys: ['s', 'F11'],
    hint: 'step',
    help: 'step an instruction or line',
    act: ({ executor }) => executor.step('step'),
  },
  {
    keys: ['n', 'F10'],
    hint: 'next',
    help: 'step over a subroutine',
    act: ({ executor }) => executor.step('next'),
  },
  { keys: ['S'], help: 'step back', act: ({ executor }) => executor.move('rstep') },
  { keys: ['N'], help: 'step back over one', act: ({ executor }) => executor.move('rnext') },
  {
    keys: [':'],
    hint: 'command',
    help: 'type commands, until Esc',
    act: ({ view }) => view.openConsole(),
  },
  { keys: ['TAB'], hint: 'pane', help: 'next pane', act: ({ view }) => view.moveFocus(1) },
  { keys: ['SHIFT_TAB'], help: 'previous pane', act: ({ view }) => view.moveFocus(-1) },
  {
    keys: ['i'],
    hint: 'keyboard',
    help: 'type on the Amiga',
    act: ({ screen }) => screen.play('keyboard'),
  },
  { keys: ['p'], help: 'play with a joystick', act: ({ screen }) => screen.play('joystick') },
  { keys: ['<'], help: 'rewind three seconds', act: ({ playKeys }) => playKeys.press('rewind') },
  { keys: ['>'], help: 'next disk of the set', act: ({ playKeys }) => playKeys.press('disk next') },
  { keys: ['F12'], help: 'quick save', act: ({ playKeys }) => playKeys.press('quick save') },
  { keys: ['SHIFT_F12'], help: 'quick load', act: ({ playKeys }) => playKeys.press('quick load') },
  { keys: ['M'], help: 'sound off, or on', act: ({ playKeys }) => playKeys.press('mute') },
  {
    keys: ['d'],
    hint: 'dump',
    help: 'dump the frame to a PNG',
    act: ({ executor }) => executor.announce('dump'),
  },
  {
    keys: ['b', 'F9'],
    hint: 'break',
    help: 'breakpoint on selected line',
    act: ({ executor }) => executor.toggleBreakpoint(),
  },
  {
    keys: ['o'],
    hint: 'finish',
    help: 'finish this subroutine',
    act: ({ executor }) => executor.move('finish'),
  },
  {
    keys: ['v'],
    hint: 'source',
    help: 'source or disassembly',
    act: ({ screen, view }) => screen.focusPane(view.code === 'source' ? 'disassembly' : 'source'),
  },
  {
    keys: ['z'],
    hint: 'full',
    help: 'maximise the pane, or back',
    act: ({ screen }) => screen.toggleMaximised(),
  },
  { keys: ['_'], help: 'fold the pane away, or back', act: ({ screen }) => screen.fold() },
  { keys: ['m'], help: 'show memory at an address', act: ({ view }) => view.openConsole('follow ') },
  { keys: ['g'], help: 'halves, quadrants, sextants', act: ({ screen }) => screen.setCells() },
  { keys: ['G'], help: 'real pixels, or blocks', act: ({ screen }) => screen.togglePixels() },
  {
    keys: ['c'],
    help: 'contour over the picture',
    act: ({ executor }) => executor.announce('contour overlay'),
  },
  {
    keys: ['t'],
    help: 'text as letters, or blocks',
    act: ({ executor }) => executor.announce('text overlay'),
  },
  { keys: ['T'], help: 'teach the text at the mouse', act: ({ screen }) => screen.startLesson() },
  { keys: ['l'], help: 'live planes, while paused', act: ({ executor }) => executor.toggleDisplay('live') },
  { keys: ['x'], help: 'bitmap or display', act: ({ executor }) => executor.toggleDisplay('bitmap') },
  { keys: ['f'], help: 'where the frame went', act: ({ executor }) => executor.toggleBus() },
  { keys: ['R'], help: 'resume a rescued session', act: (controls) => controls.resume() },
  { keys: ['K'], help: 'use the ROM on offer', act: (controls) => controls.takeRom() },
  { keys: ['?'], hint: 'help', help: 'this help', act: ({ view }) => (view.helpPage = 1) },
  { keys: ['q'], hint: 'quit', help: 'quit', act: (controls) => controls.leave() },
];

export const usualHints = bindings.flatMap(({ keys, hint }): Hint[] =>
  hint ? [[keyName(keys[0]), hint, keys[0]]] : [],
);

export const resizeKeys: Partial<Record<string, Resizing>> = {
  SHIFT_LEFT: 'narrower',
  SHIFT_RIGHT: 'wider',
  SHIFT_UP: 'shorter',
  SHIFT_DOWN: 'taller',
};

/** The commands that go on from a question. */
export const followUps: Partial<Record<string, string>> = {
  a: 'who again',
  u: 'who under',
  j: 'who go',
  r: 'reads',
  y: 'why',
  '(': 'why older',
  ')': 'why newer',
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, `reads show ${digit}`])),
};
