/** Gives a session what a hook file declares: all of it or, after a mistake, none. */
import { UnknownName } from '../../asm/errors.ts';
import { at, attempt, quote, UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { inRange, parseSize } from '../../base/ranges.ts';
import { isFontKind } from '../../formats/names/font-lines.ts';
import { nameSubject, statementsOf, type Meaning } from '../../formats/names/hook-edit.ts';
import { parseHooks, type HookDirective } from '../../formats/names/hooks.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { knownFontsOf } from '../fonts/known-fonts.ts';
import { MAX_CONTOUR_SIDE } from '../pictures/contour.ts';
import type { Target } from '../target.ts';
import { constant } from './expressions.ts';
import { Names } from './names.ts';
import { doubtsAmong, withHexMarked, withoutPadding } from './padded-numbers.ts';

const MAX_STARTS = 256;

/** Checks a directive, and returns the function that puts it into effect. */
function prepare(
  target: Target,
  { kind, operands, comment }: HookDirective,
  resolve: (text: string) => number,
) {
  const even = (text: string) => {
    const address = resolve(text);
    if (address & 1) throw new UserError(`${quote(text)} is an odd address`);
    return address;
  };
  switch (kind) {
    case 'clock': {
      const address = even(operands[1]);
      return () => target.clocks.add(operands[0], address);
    }
    case 'fill': {
      const address = even(operands[0]);
      return () => target.fills.setRoutine(address);
    }
    case 'pointer': {
      const [x, y] = operands.map(even);
      return () => (target.pointer.words = { x, y });
    }
    case 'comment': {
      const address = resolve(operands[0]);
      return () => target.names.comments.set(address, comment);
    }
    case 'starts': {
      const address = even(operands[0]);
      const count = inRange('COUNT', hookAddress(target, withoutPadding(operands[1])), 1, MAX_STARTS);
      return () => (target.fills.starts = { address, count });
    }
    case 'font':
    case 'typeface':
    case 'letter':
      return knownFontsOf(target).prepare({ kind, operands, comment }, resolve);
    case 'contour': {
      const address = resolve(operands[0]);
      const size = parseSize(operands[1], MAX_CONTOUR_SIDE);
      return () => target.fills.setContour(address, size);
    }
  }
}

/** `hunk0` and so on are where the sections start. `base` is added to an address that uses no name. */
export function hookAddress({ names, layout }: Target, text: string, declared?: Names, base = 0): number {
  let usesName = false;
  const plain = constant(withHexMarked(text), (name) => {
    usesName = true;
    const hunk = /^hunk(\d+)$/i.exec(name)?.[1];
    return (
      (declared?.find(name) ?? names.find(name))?.value ??
      (hunk ? layout.address(Number(hunk), 0) : undefined)
    );
  });
  const value = usesName ? plain : plain + base;
  if (value < 0 || value > ADDRESS_MASK) throw new UserError(`${quote(text)} is not a 24-bit address`);
  return value;
}

/** What is no address stands for itself. */
export const meaningIn =
  (target: Target, base?: number): Meaning =>
  (text) => {
    const address = attempt(() => hookAddress(target, text, undefined, base));
    return address instanceof Error ? text : address;
  };

export interface HookOptions {
  readonly base?: number;
  /** Is told of each line that uses an unknown name, which is then left out and is no mistake. */
  readonly onStale?: (message: string) => void;
}

export function loadHooks(
  target: Target,
  lines: readonly string[],
  file: string,
  { base, onStale }: HookOptions = {},
) {
  const { names, directives } = parseHooks(lines, file);
  const declared = new Names();
  const doubtAbout = doubtsAmong([
    ...names.map(({ address }) => address),
    ...directives.flatMap(({ kind, operands }) => (isFontKind(kind) ? operands.slice(0, 1) : operands)),
  ]);
  const doubts: string[] = [];
  const resolve = (text: string, line: number) => {
    const doubt = doubtAbout(text);
    if (doubt) doubts.push(`${file}:${line}: ${doubt}`);
    return hookAddress(target, text, declared, base);
  };
  const atLine = <Result>(line: number, action: () => Result) =>
    at(`${file}:${line}`, () => {
      try {
        return action();
      } catch (error) {
        if (!onStale || !(error instanceof UnknownName)) throw error;
        return void onStale(`${file}:${line}: ${error.message}; the line is left out`);
      }
    });

  for (const { line, name, address, comment, description } of names) {
    atLine(line, () => {
      const value = resolve(address, line);
      const earlier = declared.find(name);
      const known = target.names.find(name);
      if (earlier?.name === name && earlier.value !== value) {
        throw new UserError(`${quote(name)} is already ${hex(earlier.value)}`);
      }
      declared.add({
        name,
        value,
        isLabel: true,
        isOwn: known?.isOwn && known.value === value,
        comment: [comment, description.text].filter(Boolean).join(' ') || undefined,
      });
    });
  }
  const effects = directives.flatMap(
    (entry) => atLine(entry.line, () => prepare(target, entry, (text) => resolve(text, entry.line))) ?? [],
  );

  for (const name of declared.all) target.names.add(name);
  for (const effect of effects) effect();
  const statements = statementsOf({ directives }, meaningIn(target, base));
  for (const { name, value } of declared.all) statements.set(nameSubject(name), String(value));
  return { names: names.length, hooks: directives.length, statements, doubts };
}
