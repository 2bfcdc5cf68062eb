/** `halfbrite` with no command: the debugger in the terminal. */
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { openDoor } from '../clients/attach/door.ts';
import { runScreen } from '../clients/screen/screen.ts';
import { Builder } from '../controller/building.ts';
import { keepMap } from '../controller/map-keeping.ts';
import { Watcher } from '../controller/reloading.ts';
import { rememberSetup } from '../controller/remembering.ts';
import { RomOffer } from '../controller/rom-offer.ts';
import { Files, STANDARD_INPUT } from '../host/files.ts';
import { Saves } from '../host/saves.ts';
import { conduct, dieOf } from './conduct.ts';
import type { screenOptions } from './options.ts';
import { keepRescue } from './rescue.ts';
import { reopen, start, type SessionArguments } from './start.ts';

export async function openScreen(
  given: SessionArguments & InferredOptionTypes<typeof screenOptions>,
  args: string[],
): Promise<void> {
  if (given.build !== undefined && !given.watch) throw new UserError('--build goes with --watch');
  const builder = given.build === undefined ? undefined : new Builder(given.build);
  const files = new Files(new Saves({ startsClean: given.fresh }));
  const { controller, scripts } = start(given, args, { isShown: true, files });
  const { target } = controller;
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('the debugger needs a terminal; in scripts and pipes, use "halfbrite run"');
  }
  if (!scripts.every((script) => script !== STANDARD_INPUT)) {
    throw new UserError('the screen takes its keys from stdin: give --script a file');
  }
  if (given.watch && given.audio !== undefined)
    throw new UserError('--audio records one run, so not with --watch');
  let options = given;
  const watcher = given.watch
    ? new Watcher(target, (next) => reopen(controller.target, options, next), builder)
    : undefined;
  const romOffer = new RomOffer(controller, (rom) => {
    const fresh = reopen(controller.target, { ...given, rom }, new Files(files.saves));
    if (fresh.os) throw new UserError(`${fresh.title} runs only with no ROM`);
    options = { ...given, rom };
    if (watcher) watcher.target = fresh;
    return fresh;
  });
  rememberSetup(controller, { isFresh: given.fresh });
  keepMap(controller);
  const { colors, cells, crop } = given;
  const rescues = keepRescue(controller);
  const signal = await conduct(controller, () =>
    runScreen(controller, {
      scripts,
      colors,
      cells,
      crop,
      watcher,
      rescues,
      romOffer,
      share: (own) => openDoor(controller, own),
    }),
  );
  if (signal) dieOf(signal);
}
