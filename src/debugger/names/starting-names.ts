/** The name files that a session opens with. */
import fs from 'node:fs';
import path from 'node:path';
import { at } from '../../formats/errors.ts';
import { constant } from '../language/expressions.ts';
import { isInSamples } from '../samples.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';
import type { HookOptions } from './hooks.ts';
import { describeImport, loadNameFile } from './name-files.ts';

const STALE_SHOWN = 5;

/** For `game.rom.gz`: `game.rom.gz.hooks`, `game.rom.hooks` and `game.hooks`. */
function hookFileNames(program: string): string[] {
  const extension = path.extname(program);
  return [`${program}.hooks`, ...(extension ? hookFileNames(program.slice(0, -extension.length)) : [])];
}

/** `FILE@BASE`, unless a file has that very name. */
function splitBase(given: string): [file: string, base?: number] {
  const match = /^(.+)@(-?[$\d]\w*)$/s.exec(given);
  return match && !fs.existsSync(given) ? [match[1], at(given, () => constant(match[2]))] : [given];
}

function hookFileBeside(file: string): string {
  const candidates = hookFileNames(file);
  return candidates.find((candidate) => fs.existsSync(candidate)) ?? candidates[candidates.length - 1];
}

/** For new names. A sample's is in the current folder. A state shares its program's, if that is still there. */
export function hookFileFor({ origin }: Session, opened: string): string {
  const beside = hookFileBeside(fs.existsSync(origin.program) ? origin.program : opened);
  return isInSamples(beside) ? path.basename(beside) : beside;
}

/** Loads the hook file beside what was opened, the one for new names, and `given`. */
export function loadStartingNames(
  session: Session,
  opened: string,
  given: readonly string[],
  onlyGiven = false,
): void {
  session.newHookFile = hookFileFor(session, opened);
  const found = [...new Set([hookFileBeside(opened), session.newHookFile])].filter(
    (file) => !onlyGiven && fs.existsSync(file),
  );
  const load = (file: string, base?: number, onStale?: HookOptions['onStale']) => {
    const imported = loadNameFile(session, file, base, onStale);
    if (imported.format !== 'hook file') session.notes.push(describeImport(file, imported));
  };
  // A label that is renamed in the source must not keep the program from opening.
  const stale: string[] = [];
  for (const file of found) load(file, undefined, (message) => stale.push(message));
  session.notes.push(...stale.slice(0, STALE_SHOWN));
  if (stale.length > STALE_SHOWN)
    session.notes.push(`and ${counted(stale.length - STALE_SHOWN, 'more line')}`);
  for (const [file, base] of given.map(splitBase)) load(file, base);
}
