import type { Execution } from '../debugger/command.ts';
import type { Session } from '../debugger/session.ts';
import type { CellShape, ColourDepth } from '../formats/blocks.ts';
import { Controls } from './controls.ts';
import { Driver } from './driver.ts';
import { Renderer } from './renderer.ts';
import { type Host, processHost, Tty } from './terminal/tty.ts';
import { span } from './text.ts';
import { View } from './view.ts';

export interface ScreenOptions {
  /** From `-x` and `--script`, not yet started. */
  readonly commands: Execution;
  readonly colors?: ColourDepth;
  readonly cells?: CellShape;
  /** Gets what the console takes from the serial port. */
  readonly onSerial?: (bytes: Uint8Array) => void;
}

/**
 * Shows the debugger until the user quits or a signal ends it, and returns that signal.
 * However it ends, the terminal has been given back by then.
 */
export async function runScreen(
  session: Session,
  { commands, colors, cells = 'half', onSerial }: ScreenOptions,
  host: Host = processHost(),
): Promise<NodeJS.Signals | undefined> {
  let end: (cause?: NodeJS.Signals | Error) => void;
  const ending = new Promise<NodeJS.Signals | Error | undefined>((resolve) => (end = resolve));

  const driver = new Driver(session, () => {
    if (session.quitting) end();
    const sent = session.machine.ports.takeSerialOutput();
    view.panes.console.receive(sent);
    view.panes.console.printLogs(session.breakpoints.logged.splice(0));
    if (session.os) view.panes.console.showOutput(session.os.host.takeOutput());
    if (sent.length > 0) onSerial?.(sent);
    for (const news of session.history.takeNews()) view.notice = span(news, 'strong');
    renderer.invalidate(driver.running ? 'picture' : 'text');
  });
  const view = new View(session, driver);
  view.cells = cells;
  const controls = new Controls(session, driver, view, () => end());
  session.screen = controls;
  const tty = new Tty(host, {
    key(name) {
      if (view.guestHasKeys) controls.key(name);
      else if (name === 'CTRL_Z') void tty.suspend();
      else if (name !== 'CTRL_L') controls.key(name);
      renderer.invalidate(name === 'CTRL_L' ? 'terminal' : 'text');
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

  let cause;
  try {
    controls.begin(commands);
    cause = await ending;
  } finally {
    driver.abandon();
    await tty.close();
    renderer.destroy();
  }
  if (cause instanceof Error) throw cause;
  return cause;
}
