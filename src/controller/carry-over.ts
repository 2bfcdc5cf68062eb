/** Takes the breakpoints and names of a session over to the program's next build. */
import { c } from '../asm/dialects.ts';
import { parseWholeExpression } from '../asm/expression.ts';
import { isMistake, UserError } from '../base/errors.ts';
import { Interpreter } from '../commands/interpreter.ts';
import { Status } from '../commands/language/report.ts';
import { compile } from '../target/names/expressions.ts';
import { hookAddress } from '../target/names/hooks.ts';
import { loadNameFile } from '../target/names/name-files.ts';
import { followLine } from '../target/source/edits.ts';
import type { SourcePlace } from '../target/source/map.ts';
import { breakableSpans, findSourceFile } from '../target/source/places.ts';
import { canBeSetAgain } from '../target/states/breakpoints.ts';
import type { Breakpoint } from '../target/stops/breakpoints.ts';
import type { Target } from '../target/target.ts';

function movedLine(old: Target, fresh: Target, place: SourcePlace) {
  const file = findSourceFile(fresh, place.file);
  const [before, after] = [old.texts.lines(place.file), fresh.texts.lines(file)];
  const line = before && after ? followLine(before, after, place.line - 1) + 1 : place.line;
  return breakableSpans(fresh, { file, line });
}

/** One that was set by address goes by its name, else by its line, else by the name before it. */
function movedAddress(old: Target, fresh: Target, address: number) {
  const label = old.names.labelBefore(address);
  const span = old.lines.codeAt(address).find(({ start }) => start === address);
  if (span && span.depth === 0 && label?.value !== address) return movedLine(old, fresh, span);
  return label ? hookAddress(fresh, `${label.name}+${address - label.value}`) : address;
}

function carryBreakpoint(old: Target, fresh: Target, breakpoint: Breakpoint): void {
  const { number, address, spans, command = '', enabled } = breakpoint;
  if (!canBeSetAgain(breakpoint)) throw new UserError('it is a disabled freeze');
  fresh.breakpoints.nextNumber = number;
  if (address === undefined) {
    const outcomes = [...new Interpreter({ target: fresh, speed: 'real' }).execute(command)];
    const mistake = outcomes.find((outcome) => outcome?.status === Status.Mistake);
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
export function carryOver(old: Target, fresh: Target): void {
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
}
