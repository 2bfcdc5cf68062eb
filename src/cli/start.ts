/** What the screen, `run` and `gdb` all begin with: a session, and the commands that the command line gives it. */
import { parseArgs } from 'node:util';
import type { InferredOptionTypes } from 'yargs';
import { readScript } from '../commands/files.ts';
import { executeLines } from '../commands/interpreter.ts';
import type { Execution } from '../commands/language/command.ts';
import { splitLines } from '../formats/lines.ts';
import { STANDARD_INPUT, type Files } from '../host/files.ts';
import { openTarget, type OpenOptions } from '../target/loading/open.ts';
import { driveNames } from '../target/media/disks.ts';
import type { Target } from '../target/target.ts';
import type { sessionOptions } from './options.ts';
import { checkDistinct } from './outputs.ts';

export type SessionArguments = InferredOptionTypes<typeof sessionOptions> & {
  file?: string;
  asLinked?: boolean;
  dump?: string;
};

/** Commands not yet started, or standard input, which is read as it comes. */
export type CommandSource = Execution | typeof STANDARD_INPUT;

/** yargs keeps each option's values apart, and so loses the order of `-x` and `--script` among each other. */
function scriptsInOrder(target: Target, args: string[]): CommandSource[] {
  const options = { x: { type: 'string', short: 'x' }, script: { type: 'string' } } as const;
  return parseArgs({ args, options, strict: false, tokens: true }).tokens.flatMap(
    (token): CommandSource[] => {
      if (token.kind !== 'option' || token.value === undefined) return [];
      const { name, value } = token;
      if (name === 'x') return [executeLines(target, splitLines(value))];
      if (name !== 'script') return [];
      if (value !== STANDARD_INPUT) return [executeLines(target, readScript(target, value), value)];
      target.files.noteInput(process.stdin.fd);
      return [value];
    },
  );
}

export function open(given: SessionArguments, files?: Files): Target {
  const options: OpenOptions = {
    file: given.file,
    sample: given.sample,
    rom: given.rom,
    ext: given.ext,
    at: given.at,
    asLinked: given.asLinked,
    sizes: { chipKb: given.chip, slowKb: given.slow, fastKb: given.fast },
    ntsc: given.ntsc,
    hooks: given.hooks,
    noNames: given['no-names'],
    defines: given.D,
    includeDirs: given.I,
    link: given.link,
    disks: driveNames.map((name) => given[name]),
    start: given.start,
    drives: given.drives,
    saveDisks: given['save-disks'],
    writeProtect: given['write-protect'],
  };
  const target = openTarget(options, files);
  target.runner.drawsAll = given['render-all'] ?? false;
  if (given.history !== undefined) target.history.recording.budget = given.history * 2 ** 20;
  target.crop = given.crop ?? target.crop;
  return target;
}

export function start(given: SessionArguments, args: string[]): { target: Target; scripts: CommandSource[] } {
  checkDistinct({ '--serial': given.serial, '--audio': given.audio, '--dump': given.dump });
  const target = open(given);
  return { target, scripts: scriptsInOrder(target, args) };
}
