/** The name files that a session opens with. */
import fs from 'node:fs';
import path from 'node:path';
import { at } from '../../base/errors.ts';
import { archiveAround } from '../../host/places.ts';
import { isInSamples } from '../../host/samples.ts';
import type { Target } from '../target.ts';
import { constant } from './evaluation.ts';
import type { HookOptions } from './hooks.ts';
import { describeImport, firstRemarks, loadNameFile } from './name-files.ts';
import { warnOfChanges } from './notes.ts';

/** `game/` and `.` have their hook files beside them, by their own names. */
const FOLDER_ENDING = /(^|[/\\])\.{0,2}$/;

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

/** What is inside an archive has the archive's. */
function hookFileBeside(file: string): string {
  const candidates = hookFileNames(
    archiveAround(file) ?? (FOLDER_ENDING.test(file) ? path.resolve(file) : file),
  );
  return candidates.find((candidate) => fs.existsSync(candidate)) ?? candidates[candidates.length - 1];
}

/** For new names. A sample's is in the current folder. A state shares its program's, if that is still there. */
export function hookFileFor({ origin, files }: Target, opened: string): string {
  const beside = hookFileBeside(files.exists(origin.program) ? origin.program : opened);
  return isInSamples(beside) ? path.basename(beside) : beside;
}

/** Loads the hook file beside what was opened, the one for new names, and `given`. */
export function loadStartingNames(
  target: Target,
  opened: string,
  given: readonly string[],
  onlyGiven = false,
): void {
  target.newHookFile = hookFileFor(target, opened);
  const found = [...new Set([hookFileBeside(opened), target.newHookFile])].filter(
    (file) => !onlyGiven && fs.existsSync(file),
  );
  const load = (file: string, base?: number, onStale?: HookOptions['onStale']) => {
    const imported = loadNameFile(target, file, base, onStale);
    if (imported.format !== 'hook file') target.notes.push(describeImport(file, imported));
    target.notes.push(...firstRemarks(imported.doubts));
  };
  // A label that is renamed in the source must not keep the program from opening.
  const stale: string[] = [];
  for (const file of found) load(file, undefined, (message) => stale.push(message));
  target.notes.push(...firstRemarks(stale));
  for (const [file, base] of given.map(splitBase)) load(file, base);
  const isLoaded = target.layout.address(0, 0) !== undefined;
  warnOfChanges(target, (line) => (isLoaded ? target.notes.push(line) : target.history.tell(line)));
}
