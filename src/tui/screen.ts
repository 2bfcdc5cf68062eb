import type { Execution } from '../debugger/language/command.ts';
import { executeLines } from '../debugger/language/interpreter.ts';
import type { Watcher } from '../debugger/loading/reloading.ts';
import type { Session } from '../debugger/session.ts';
import { printable } from '../debugger/text.ts';
import type { CellShape, ColourDepth } from '../formats/blocks.ts';
import { isMistake } from '../formats/errors.ts';
import { Arrangement } from './arrangement.ts';
import { Controls } from './controls.ts';
import { Driver } from './driver.ts';
import { ConsolePane } from './panes/console.ts';
import { Renderer } from './renderer.ts';
import { type Host, processHost, Tty } from './terminal/tty.ts';
import { span } from './text.ts';
import { View } from './view.ts';

const WATCH_INTERVAL_MS = 100;

export interface ScreenOptions {
  /** From `-x` and `--script`, not yet started. */
  readonly commands: Execution;
  readonly colors?: ColourDepth;
  readonly cells?: CellShape;
  readonly watcher?: Watcher;
  /** The commands that go on from a session whose connection dropped. */
  readonly rescued?: string;
  /** Called when the terminal has gone or a bug has struck, while a second SIGHUP still cannot end the process. */
  readonly onLoss?: (session: Session) => void;
  /** Gets what the console takes from the serial port. */
  readonly onSerial?: (bytes: Uint8Array) => void;
}

/**
 * Shows the debugger until the user quits or a signal ends it, and returns that signal.
 * However it ends, the terminal has been given back by then.
 */
export async function runScreen(
  session: Session,
  { commands, colors, cells = 'half', onSerial, watcher, rescued, onLoss }: ScreenOptions,
  host: Host = processHost(),
): Promise<NodeJS.Signals | undefined> {
  let end: (cause?: NodeJS.Signals | Error) => void;
  const ending = new Promise<NodeJS.Signals | Error | undefined>((resolve) => (end = resolve));

  // These outlast a reload.
  const [arrangement, console] = [new Arrangement(cells), new ConsolePane()];
  const mount = (shown: Session) => {
    const driver = new Driver(shown, () => {
      if (shown.quitting) end();
      const sent = shown.machine.ports.takeSerialOutput();
      console.receive(sent);
      console.printLogs(shown.breakpoints.logged.splice(0));
      if (shown.os) console.showOutput(shown.os.host.takeOutput());
      if (sent.length > 0) onSerial?.(sent);
      for (const news of shown.history.takeNews()) view.notice = span(news, 'strong');
      renderer.invalidate(driver.running ? 'picture' : 'text');
    });
    const view = new View(shown, driver, arrangement, console);
    const controls = (shown.screen = new Controls(shown, driver, view, () => end()));
    return { driver, view, controls };
  };
  let { driver, view, controls } = mount(session);

  const reload = (watching: Watcher) => {
    try {
      if (!watching.poll()) return;
      driver.abandon();
      ({ driver, view, controls } = mount(watching.session));
      renderer.view = view;
      view.say(`reloaded ${watching.session.title}`);
      controls.begin(executeLines(watching.session, []));
    } catch (error) {
      if (!isMistake(error)) return end(error as Error);
      console.print([printable(error.message)], 'error');
      view.notice = span(`not reloaded: ${error.message.split('\n')[0]}`, 'error');
    }
    renderer.invalidate('text');
  };
  const tty = new Tty(host, {
    key(name) {
      if (view.guestKeys) controls.key(name);
      else if (name === 'CTRL_Z') void tty.suspend();
      else if (name !== 'CTRL_L') controls.key(name);
      renderer.invalidate(name === 'CTRL_L' ? 'terminal' : 'text');
    },
    keyChanged(change) {
      controls.keyChanged(change);
      if (!view.guestKeys) renderer.invalidate('text');
    },
    mouse(input) {
      controls.mouse(input);
      if (input.action !== 'move') renderer.invalidate('text');
    },
    cleared: () => renderer.invalidate('terminal'),
    drained: () => renderer.schedule(),
    ended: (cause) => end(cause),
  });
  const renderer = new Renderer(view, tty, () => driver.running, colors);

  const timer = watcher && setInterval(reload, WATCH_INTERVAL_MS, watcher);
  let cause;
  try {
    controls.begin(commands);
    if (rescued) controls.offerToResume(rescued);
    cause = await ending;
    if (cause === 'SIGHUP') driver.pause();
    if (cause === 'SIGHUP' || cause instanceof Error) onLoss?.(watcher?.session ?? session);
  } finally {
    clearInterval(timer);
    driver.abandon();
    await tty.close();
    renderer.destroy();
  }
  if (cause instanceof Error) throw cause;
  return cause;
}
