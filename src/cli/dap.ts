/** `halfbrite dap`: a session that an editor starts and drives, or a screen that it joins. */
import * as v from 'valibot';
import { UserError } from '../base/errors.ts';
import { RemoteService } from '../clients/attach/remote-service.ts';
import { Adapter, type Opener } from '../clients/dap/adapter.ts';
import { Debugging } from '../clients/dap/debugging.ts';
import { checked, wholeNumber } from '../clients/service.ts';
import { onHost } from '../host/io.ts';
import { modelNames } from '../machine/models.ts';
import { chipSizes, fastSizes, slowSizes } from '../machine/ram-sizes.ts';
import { ADDRESS_MASK } from '../machine/regions.ts';
import { conduct, statusAfter } from './conduct.ts';
import { start, type SessionArguments } from './start.ts';

const text = v.string();
const texts = v.array(text);

/** The library's options, and those that editors are used to. */
const launchShape = v.partial(
  v.object({
    program: text,
    cwd: text,
    file: text,
    sample: text,
    rom: text,
    ext: text,
    disks: v.pipe(v.array(v.nullish(text)), v.maxLength(4)),
    at: wholeNumber(0, ADDRESS_MASK),
    model: v.picklist(modelNames),
    chip: v.picklist(chipSizes),
    slow: v.picklist(slowSizes),
    fast: v.picklist(fastSizes),
    ntsc: v.boolean(),
    ramSeed: wholeNumber(0, 2 ** 31 - 1),
    hooks: texts,
    defines: texts,
    includeDirs: texts,
    args: texts,
    link: texts,
    maxFrames: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  }),
);
const attachShape = v.object({ to: v.optional(v.union([text, v.number()])) });

function startAsAsked(args: unknown) {
  const {
    program,
    cwd,
    disks = [],
    defines,
    includeDirs,
    ramSeed,
    maxFrames,
    ...same
  } = checked(launchShape, args);
  const file = program ?? same.file;
  if ((file ?? same.sample ?? same.rom ?? disks.at(0)) === undefined)
    throw new UserError('the launch configuration needs a "program"');
  if (cwd !== undefined) onHost('enter', cwd, () => process.chdir(cwd));
  const drives = Object.fromEntries(disks.map((disk, drive) => [`df${drive}`, disk ?? undefined]));
  const { controller } = start(
    { ...same, ...drives, file, D: defines, I: includeDirs, 'random-ram': ramSeed } as SessionArguments,
    [],
  );
  controller.target.runner.frameLimit = maxFrames ?? Infinity;
  return controller;
}

export async function dap(): Promise<void> {
  let conducted: Promise<NodeJS.Signals | undefined> | undefined;
  const opener: Opener = {
    launch(args, options) {
      const controller = startAsAsked(args);
      conducted = conduct(controller, () => adapter.left).finally(() => adapter.shutdown());
      void controller.ended.then(() => adapter.shutdown());
      return new Debugging(controller, options);
    },
    async attach(args, { emit }) {
      const screen = await RemoteService.join('dap', checked(attachShape, args).to?.toString(), emit);
      void screen.gone.then(() => emit('terminated'));
      return screen;
    },
  };
  const adapter: Adapter = new Adapter(opener, process.stdin, process.stdout);
  await adapter.left;
  process.stdin.destroy();
  const signal = await conducted;
  if (signal) process.exitCode = statusAfter(signal);
}
