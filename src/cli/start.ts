/** What the screen and `run` both begin with: a session, and the commands that the command line gives it. */
import { parseArgs } from 'node:util';
import type { InferredOptionTypes } from 'yargs';
import type { Execution } from '../debugger/command.ts';
import { readScript } from '../debugger/commands/files.ts';
import { executeLines } from '../debugger/interpreter.ts';
import { openSession } from '../debugger/open.ts';
import type { Session } from '../debugger/session.ts';
import { splitLines } from '../formats/lines.ts';
import type { sessionOptions } from './options.ts';

export type SessionArguments = InferredOptionTypes<typeof sessionOptions> & { file?: string };

interface Script {
  readonly lines: readonly string[];
  readonly file?: string;
}

/** yargs keeps each option's values apart, and so loses the order of `-x` and `--script` among each other. */
function scriptsInOrder(session: Session, args: string[]): Script[] {
  const options = { x: { type: 'string', short: 'x' }, script: { type: 'string' } } as const;
  return parseArgs({ args, options, strict: false, tokens: true }).tokens.flatMap((token): Script[] => {
    if (token.kind !== 'option' || token.value === undefined) return [];
    if (token.name === 'x') return [{ lines: splitLines(token.value) }];
    return token.name === 'script' ? [{ lines: readScript(session, token.value), file: token.value }] : [];
  });
}

function* executeAll(session: Session, scripts: readonly Script[]): Execution {
  for (const { lines, file } of scripts) if (!(yield* executeLines(session, lines, file))) return false;
  return true;
}

export function start(given: SessionArguments, args: string[]): { session: Session; commands: Execution } {
  const { file, sample, rom, ext, at, ntsc, hooks, D: defines, I: includeDirs } = given;
  const sizes = { chipKb: given.chip, slowKb: given.slow, fastKb: given.fast };
  const session = openSession({ file, sample, rom, ext, at, sizes, ntsc, hooks, defines, includeDirs });
  session.crop = given.crop ?? session.crop;
  return { session, commands: executeAll(session, scriptsInOrder(session, args)) };
}
