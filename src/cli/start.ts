/** What the screen, `run` and `gdb` all begin with: a session, and the commands that the command line gives it. */
import { parseArgs } from 'node:util';
import type { InferredOptionTypes } from 'yargs';
import { readScript } from '../debugger/commands/files.ts';
import { driveNames } from '../debugger/host/disks.ts';
import { STANDARD_INPUT, type Files } from '../debugger/host/files.ts';
import type { Execution } from '../debugger/language/command.ts';
import { executeLines } from '../debugger/language/interpreter.ts';
import { openSession, type OpenOptions } from '../debugger/loading/open.ts';
import type { Session } from '../debugger/session.ts';
import { splitLines } from '../formats/lines.ts';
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
function scriptsInOrder(session: Session, args: string[]): CommandSource[] {
  const options = { x: { type: 'string', short: 'x' }, script: { type: 'string' } } as const;
  return parseArgs({ args, options, strict: false, tokens: true }).tokens.flatMap(
    (token): CommandSource[] => {
      if (token.kind !== 'option' || token.value === undefined) return [];
      const { name, value } = token;
      if (name === 'x') return [executeLines(session, splitLines(value))];
      if (name !== 'script') return [];
      if (value !== STANDARD_INPUT) return [executeLines(session, readScript(session, value), value)];
      session.files.noteInput(process.stdin.fd);
      return [value];
    },
  );
}

export function open(given: SessionArguments, files?: Files): Session {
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
  const session = openSession(options, files);
  session.runner.drawsAll = given['render-all'] ?? false;
  if (given.history !== undefined) session.history.recording.budget = given.history * 2 ** 20;
  session.crop = given.crop ?? session.crop;
  return session;
}

export function start(
  given: SessionArguments,
  args: string[],
): { session: Session; scripts: CommandSource[] } {
  checkDistinct({ '--serial': given.serial, '--audio': given.audio, '--dump': given.dump });
  const session = open(given);
  return { session, scripts: scriptsInOrder(session, args) };
}
