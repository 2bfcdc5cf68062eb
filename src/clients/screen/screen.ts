import { AssemblyError } from '../../asm/diagnostics.ts';
import { isMistake } from '../../base/errors.ts';
import { counted, printable } from '../../base/text.ts';
import { executeLines } from '../../commands/interpreter.ts';
import type { Execution } from '../../commands/language/command.ts';
import type { Watcher } from '../../controller/reloading.ts';
import type { CellShape, ColourDepth } from '../../formats/pictures/blocks.ts';
import type { Target } from '../../target/target.ts';
import { Mount, type Fixtures } from './mount.ts';
import { ConsolePane } from './panes/console.ts';
import { Renderer } from './renderer.ts';
import { Arrangement } from './scene/arrangement.ts';
import { processIo, Tty, type TerminalIo } from './terminal/tty.ts';
import { span } from './text.ts';

const WATCH_INTERVAL_MS = 100;

interface ScreenOptions {
  /** From `-x` and `--script`, not yet started. */
  readonly commands: Execution;
  readonly colors?: ColourDepth;
  readonly cells?: CellShape;
  readonly watcher?: Watcher;
  /** The commands that go on from a session whose connection dropped. */
  readonly rescued?: string;
  /** Called when the terminal has gone or a bug has struck, while a second SIGHUP still cannot end the process. */
  readonly onLoss?: (target: Target) => void;
  readonly onSerial?: Fixtures['onSerial'];
}

/**
 * Shows the debugger until the user quits or a signal ends it, and returns that signal.
 * However it ends, the terminal has been given back by then.
 */
export async function runScreen(
  target: Target,
  { commands, colors, cells = 'half', onSerial, watcher, rescued, onLoss }: ScreenOptions,
  io: TerminalIo = processIo(),
): Promise<NodeJS.Signals | undefined> {
  let end: (cause?: NodeJS.Signals | Error) => void;
  const ending = new Promise<NodeJS.Signals | Error | undefined>((resolve) => (end = resolve));

  const fixtures: Fixtures = {
    arrangement: new Arrangement(cells),
    console: new ConsolePane(),
    quit: () => end(),
    redraw: (what) => renderer.invalidate(what),
    onSerial,
  };
  let mount = new Mount(target, fixtures);

  const reload = (watching: Watcher) => {
    try {
      if (!watching.poll()) return;
      mount.driver.abandon();
      mount = new Mount(watching.target, fixtures);
      renderer.composer = mount.composer;
      mount.view.say(`reloaded ${watching.target.title}`);
      mount.controls.executor.begin(executeLines(watching.target, []));
    } catch (error) {
      if (!isMistake(error)) return end(error as Error);
      fixtures.console.print([printable(error.message)], 'error');
      const errors = error instanceof AssemblyError ? error.diagnostics : [];
      mount.view.buildError = errors.at(0)?.text ?? error.message;
      const others = errors.length > 1 ? `; the console has ${counted(errors.length, 'error')}` : '';
      mount.view.notice = span(`not reloaded${others}`, 'error');
    }
    renderer.invalidate('text');
  };
  const tty = new Tty(io, {
    key(name) {
      if (mount.view.guestKeys) mount.controls.key(name);
      else if (name === 'CTRL_Z') void tty.suspend();
      else if (name !== 'CTRL_L') mount.controls.key(name);
      renderer.invalidate(name === 'CTRL_L' ? 'terminal' : 'text');
    },
    keyChanged(change) {
      mount.controls.keyChanged(change);
      if (!mount.view.guestKeys) renderer.invalidate('text');
    },
    pasted(text) {
      mount.controls.paste(text);
      renderer.invalidate('text');
    },
    mouse(input) {
      mount.controls.mouse(input);
      if (input.action !== 'move') renderer.invalidate('text');
    },
    cleared: () => renderer.invalidate('terminal'),
    drained: () => renderer.schedule(),
    ended: (cause) => end(cause),
  });
  const renderer = new Renderer(mount.composer, tty, () => mount.driver.running, colors);

  const timer = watcher && setInterval(reload, WATCH_INTERVAL_MS, watcher);
  let cause;
  try {
    mount.controls.executor.begin(commands);
    if (rescued) mount.controls.offerToResume(rescued);
    cause = await ending;
    if (cause === 'SIGHUP') mount.driver.pause();
    if (cause === 'SIGHUP' || cause instanceof Error) onLoss?.(mount.target);
  } finally {
    clearInterval(timer);
    mount.driver.abandon();
    await tty.close();
    renderer.destroy();
  }
  if (cause instanceof Error) throw cause;
  return cause;
}
