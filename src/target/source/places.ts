/** `FILE:LINE`, as users type it and as it is shown to them. */
import path from 'node:path';
import { quote, UserError } from '../../base/errors.ts';
import type { Target } from '../target.ts';
import { scopesAt } from '../variables/debug-info.ts';
import type { LineSpan, SourcePlace } from './map.ts';

const SHOWN_FILES = 8;
const COMPILED = /\.([ch](pp|xx|\+\+)?|cc|hh|rs|zig)$/i;

const partsOf = (file: string) =>
  path.posix.normalize(file.replace(/[\\:]/g, '/')).split('/').filter(Boolean);

function endsWith(file: string, tail: string): boolean {
  const whole = (name: string) => `/${partsOf(name).join('/').toLowerCase()}`;
  return whole(file).endsWith(whole(tail));
}

export const isCompiled = (file: string) => COMPILED.test(file);

const sourceFiles = ({ lines, texts }: Target) => [...new Set([...lines.files, ...texts.assembledFiles])];

/** The shortest end of its path that no other file of the program has. */
export function shortName(target: Target, file: string): string {
  const others = sourceFiles(target).filter((other) => other !== file);
  const parts = partsOf(file);
  const tails = parts.map((_, index) => parts.slice(-1 - index).join('/'));
  return tails.find((tail) => !others.some((other) => endsWith(other, tail))) ?? file;
}

export const describePlace = (target: Target, { file, line }: SourcePlace) =>
  `${shortName(target, file)}:${line}`;

/** The file whose path ends in what was typed, or that is what was typed on this machine. */
export function findSourceFile(target: Target, typed: string): string {
  const files = sourceFiles(target);
  if (files.length === 0) throw new UserError('the program has no source lines');
  const tests = [
    (file: string) => file === typed,
    (file: string) => endsWith(file, typed),
    (file: string) => path.relative(target.texts.pathOf(file) ?? file, typed) === '',
    (file: string) => endsWith(typed, file),
  ];
  const found = tests.map((test) => files.filter(test)).find(({ length }) => length > 0);
  if (found?.length === 1) return found[0];
  const names = (found ?? files).slice(0, SHOWN_FILES).map((file) => shortName(target, file));
  const list = names.join(', ') + ((found ?? files).length > SHOWN_FILES ? ', ...' : '');
  throw new UserError(`${quote(typed)} ${found ? 'could be any of' : 'is none of the sources:'} ${list}`);
}

/** Where a breakpoint on a line goes: into every use of a macro, but only once into a compiled routine or an inlined copy of one. */
export function breakableSpans(target: Target, place: SourcePlace): LineSpan[] {
  const { lines, names } = target;
  const spans = lines.codeFrom(place);
  // Read now, so that after an edit the line can be found again by its text.
  target.texts.lines(place.file);
  if (spans.length === 0) throw new UserError(`there is no code at or after ${describePlace(target, place)}`);
  const routineOf = (span: LineSpan) =>
    scopesAt(target, span.start, span).at(0)?.routine ?? names.ownLabelBefore(span.start)?.value;
  const keys = spans.map((span) => (isCompiled(place.file) ? routineOf(span) : span.start));
  return spans.filter((_, index) => keys.indexOf(keys[index]) === index);
}

/** The line that the program stands on. Where several start at the PC, the one that stepping or a breakpoint chose. */
export function currentLine({ stop, lines, pc }: Target): LineSpan | undefined {
  return stop?.span?.start === pc ? stop.span : lines.lineAt(pc);
}
