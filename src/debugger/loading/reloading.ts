/** `--watch`: opens the program again when a file that it was made of has changed. */
import path from 'node:path';
import { c } from '../../asm/dialects.ts';
import { parseWholeExpression } from '../../asm/expression.ts';
import { isMistake, UserError } from '../../formats/errors.ts';
import { Files, versionOf } from '../host/files.ts';
import { Status } from '../language/command.ts';
import { compile } from '../language/expressions.ts';
import { execute } from '../language/interpreter.ts';
import { hookAddress } from '../names/hooks.ts';
import { loadNameFile } from '../names/name-files.ts';
import type { Breakpoint } from '../running/breakpoints.ts';
import type { Session } from '../session.ts';
import type { SourcePlace } from '../source/map.ts';
import { breakableSpans, findSourceFile } from '../source/places.ts';

const MAX_EDITED_LINES = 20;

/** Where a line has gone in an edit. Both count from 0. */
export function followLine(before: readonly string[], after: readonly string[], line: number): number {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (line < head) return line;
  if (line >= before.length - tail) return line + after.length - before.length;

  const twins = (lines: readonly string[], text: string) =>
    [...lines.keys()].slice(head, lines.length - tail).filter((index) => lines[index].trim() === text);
  // A line that was itself edited stays as far below the nearest one above it that was not.
  for (let above = line; above >= Math.max(head, line - MAX_EDITED_LINES); above--) {
    const [old, now] = [before, after].map((lines) => twins(lines, before[above].trim()));
    const nearest = now.toSorted((a, b) => Math.abs(a - above) - Math.abs(b - above)).at(0);
    const found = old.length === now.length ? now[old.indexOf(above)] : nearest;
    if (found !== undefined) return Math.min(found + line - above, after.length - tail);
  }
  return Math.min(line, after.length - tail);
}

function movedLine(old: Session, fresh: Session, place: SourcePlace) {
  const file = findSourceFile(fresh, place.file);
  const [before, after] = [old.texts.lines(place.file), fresh.texts.lines(file)];
  const line = before && after ? followLine(before, after, place.line - 1) + 1 : place.line;
  return breakableSpans(fresh, { file, line });
}

/** One that was set by address goes by its name, else by its line, else by the name before it. */
function movedAddress(old: Session, fresh: Session, address: number) {
  const label = old.names.labelBefore(address);
  const span = old.lines.codeAt(address).find(({ start }) => start === address);
  if (span && span.depth === 0 && label?.value !== address) return movedLine(old, fresh, span);
  return label ? hookAddress(fresh, `${label.name}+${address - label.value}`) : address;
}

function carryBreakpoint(old: Session, fresh: Session, breakpoint: Breakpoint): void {
  const { number, address, spans, command = '', enabled } = breakpoint;
  fresh.breakpoints.nextNumber = number;
  if (address === undefined) {
    const mistake = [...execute(fresh, command)].find((outcome) => outcome?.status === Status.Mistake);
    if (mistake) throw new UserError(mistake.lines?.[0]);
  } else {
    const text = breakpoint.condition?.text;
    const condition = text ? { text, value: compile(parseWholeExpression(text, c), fresh) } : undefined;
    fresh.breakpoints.add(
      spans ? movedLine(old, fresh, spans[0]) : movedAddress(old, fresh, address),
      condition,
    );
  }
  fresh.breakpoints.numbered(number).enabled = enabled;
}

/** Says what could not be kept. */
function carryOver(old: Session, fresh: Session): void {
  const attempt = (lost: string, carry: () => void) => {
    try {
      carry();
    } catch (error) {
      if (!isMistake(error)) throw error;
      fresh.notes.push(`dropped ${lost}: ${error.message}`);
    }
  };
  for (const [file, { base }] of old.nameFiles) {
    if (!fresh.nameFiles.has(file)) attempt(`the names of ${file}`, () => loadNameFile(fresh, file, base));
  }
  for (const entry of old.breakpoints.all) {
    attempt(`breakpoint ${entry.number}`, () => carryBreakpoint(old, fresh, entry));
  }
  fresh.breakpoints.nextNumber = old.breakpoints.nextNumber;
  fresh.speed = old.speed;
}

export class Watcher {
  /** Each file's version when it was read. */
  private versions: Map<string, string>;
  private lastSeen = '';
  private lastTrouble = '';

  constructor(
    public session: Session,
    private readonly open: (files: Files) => Session,
  ) {
    this.versions = this.programFiles();
  }

  /**
   * Once the files have changed and then stood still from one call to the next, replaces `session` and returns true.
   * Throws what is wrong with the new program, once, and then the session stays.
   */
  poll(): boolean {
    const now = new Map([...this.versions.keys()].map((file) => [file, versionOf(file)]));
    const seen = [...now.values()].join();
    const isSettled = seen === this.lastSeen;
    this.lastSeen = seen;
    if (!isSettled || seen === [...this.versions.values()].join()) return false;

    const [old, files] = [this.session, new Files()];
    try {
      if (old.disks.unsaved.length > 0)
        throw new UserError('a disk has unsaved writes, which "disk save" keeps');
      this.session = this.open(files);
    } catch (error) {
      // An include that is missing shows only in its folder, when it comes.
      const folders = [...files.versions.keys()].map((file) => path.dirname(file));
      this.versions = new Map([
        ...now,
        ...folders.map((folder) => [folder, versionOf(folder)] as const),
        ...files.versions,
      ]);
      const trouble = [error, ...files.versions.values()].join();
      if (trouble === this.lastTrouble) return false;
      this.lastTrouble = trouble;
      throw error;
    }
    [this.versions, this.lastTrouble] = [this.programFiles(), ''];
    carryOver(old, this.session);
    return true;
  }

  /** Hook files are left out, or `label` would start the program again. */
  private programFiles(): Map<string, string> {
    const { files, nameFiles } = this.session;
    return new Map([...files.versions].filter(([file]) => !nameFiles.get(file)?.isHookFile));
  }
}
