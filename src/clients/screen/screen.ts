import { printable } from '../../base/text.ts';
import type { CellKind, Viewpoint } from '../../commands/language/viewpoint.ts';
import type { Controller } from '../../controller/controller.ts';
import type { MachineEvent } from '../../controller/events.ts';
import type { Watcher } from '../../controller/reloading.ts';
import type { RomOffer } from '../../controller/rom-offer.ts';
import type { ColourDepth } from '../../formats/pictures/blocks.ts';
import { Preferences } from '../../host/preferences.ts';
import type { Rescues } from '../../target/states/rescues.ts';
import type { Crop } from '../../video/picture.ts';
import type { Script } from '../batch/scripts.ts';
import { Mount, type Fixtures } from './mount.ts';
import { ConsolePane } from './panes/console.ts';
import { Renderer } from './renderer.ts';
import { Arrangement } from './scene/arrangement.ts';
import { PixelChoice } from './scene/pixel-choice.ts';
import { Graphics } from './terminal/graphics.ts';
import { Speaker } from './sound/speaker.ts';
import { processIo, Tty, type TerminalIo } from './terminal/tty.ts';
import { lookForChanges } from './watching.ts';

const WATCH_INTERVAL_MS = 100;
/** A disk is kept once the guest has not written to it for this long. */
const QUIET_DISK_MS = 500;

interface ScreenOptions {
  /** From `-x` and `--script`. */
  readonly scripts: readonly Script[];
  readonly crop?: Crop;
  readonly colors?: ColourDepth;
  readonly cells?: CellKind;
  readonly watcher?: Watcher;
  readonly romOffer?: RomOffer;
  /** Lets clients in other processes join. */
  readonly share?: (viewpoint: Viewpoint) => Promise<void>;
  readonly rescues?: Rescues;
}

/** Shows the debugger until the session ends. However that comes, the terminal has been given back on returning. */
export async function runScreen(
  controller: Controller,
  { scripts, crop, colors, cells, watcher, romOffer, rescues, share }: ScreenOptions,
  io: TerminalIo = processIo(),
): Promise<void> {
  const hear = (event: MachineEvent) => {
    if (event.kind === 'reloaded') remount();
    else if (event.kind === 'frame' && controller.running) renderer.invalidate('picture');
    else if (event.kind === 'frame') renderer.showStop();
    else mount.hear(event);
    const rom = romOffer?.after(event);
    if (rom) mount.controls.offerRom(rom, () => romOffer?.accept());
  };
  const console = new ConsolePane();
  const preferences = new Preferences((message) => console.print([printable(message)], 'error'));
  const graphics = new Graphics();
  const fixtures: Fixtures = {
    controller,
    connection: controller.connect({ crop, hear, showInterim: (lines) => console.print(lines) }),
    arrangement: new Arrangement(new PixelChoice(graphics, preferences), preferences),
    console,
    speaker: new Speaker(controller, preferences, (message, wasAsked) =>
      wasAsked ? mount.view.say(message) : console.print([message]),
    ),
    rescues,
    repaint: () => controller.hasEnded || renderer.invalidate('text'),
  };
  if (cells) fixtures.arrangement.drawWith(cells);
  let mount = new Mount(fixtures);

  const remount = () => {
    mount = new Mount(fixtures);
    renderer.composer = mount.composer;
    mount.view.say(`reloaded ${controller.target.title}`);
    mount.controls.executor.begin([]);
  };
  const tty = new Tty(io, graphics, {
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
      if (input.action !== 'move' || fixtures.arrangement.sizes.isDragging) renderer.invalidate('text');
    },
    cleared: () => renderer.invalidate('terminal'),
    drained: () => renderer.schedule(),
    hungUp: () => controller.end('SIGHUP'),
  });
  const renderer = new Renderer(mount.composer, tty, () => controller.running, colors);

  const keeping = setInterval(() => controller.target.disks.keepWhenQuiet(), QUIET_DISK_MS);
  const timer =
    watcher &&
    setInterval(() => {
      if (lookForChanges(watcher, controller, mount.view)) renderer.invalidate('text');
    }, WATCH_INTERVAL_MS);
  share?.(fixtures.connection.interpreter.viewpoint).catch((error: Error) => {
    mount.view.say(`nothing can attach to this screen: ${error.message}`);
    renderer.invalidate('text');
  });
  try {
    mount.controls.executor.begin(scripts);
    mount.controls.safeguards.offerRescues();
    await controller.ended;
  } finally {
    clearInterval(keeping);
    clearInterval(timer);
    watcher?.builder?.close();
    fixtures.speaker.close();
    fixtures.connection.close();
    await tty.close();
    renderer.destroy();
  }
}
