/** Gives a session what a hook file declares: all of it or, after a mistake, none. */
import { UnknownName } from '../../asm/errors.ts';
import { at, attempt, quote, UserError } from '../../base/errors.ts';
import { signedWord } from '../../base/numbers.ts';
import { inRange, parseSize } from '../../base/ranges.ts';
import { isFontKind } from '../../formats/names/font-lines.ts';
import { nameSubject, statementsOf, type Meaning } from '../../formats/names/hook-edit.ts';
import { parseHooks, type HookDirective } from '../../formats/names/hooks.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { knownFontsOf } from '../fonts/known-fonts.ts';
import { MAX_CONTOUR_SIDE } from '../pictures/contour.ts';
import type { Target } from '../target.ts';
import { parseMistakeKind } from './excuses.ts';
import { constant } from './evaluation.ts';
import { isInHunk, type Place } from './layout.ts';
import { Names } from './names.ts';
import { doubtsAmong, withHexMarked, withoutPadding } from './padded-numbers.ts';
import { OFFSET_RANGE, type FieldUnit } from './records.ts';

const MAX_STARTS = 256;

/** Checks a directive, and returns the function that puts it into effect. A hook waits until its hunk is loaded. */
function prepare(
  target: Target,
  { kind, operands, comment }: HookDirective,
  resolve: (text: string) => Place,
) {
  const { layout, names } = target;
  const even = (text: string) => {
    const place = resolve(text);
    if (place & 1) throw new UserError(`${quote(text)} is an odd address`);
    return place;
  };
  const once = (places: Place[], act: (addresses: number[]) => unknown) => {
    const addresses = places.map((place) => layout.written(place));
    const written = operands.toSpliced(kind === 'clock' ? 1 : 0, places.length, ...addresses);
    return () => layout.whenLoaded(places, act, { kind, operands: written, comment: '' });
  };
  switch (kind) {
    case 'clock':
      return once([even(operands[1])], ([address]) => target.clocks.add(operands[0], address));
    case 'fill':
      return once([even(operands[0])], ([address]) => target.fills.setRoutine(address));
    case 'pointer':
      return once(operands.map(even), ([x, y]) => (target.pointer.words = { x, y }));
    case 'comment': {
      const place = resolve(operands[0]);
      return () => names.comments.set(place, comment);
    }
    case 'excuse': {
      const place = even(operands[0]);
      const kindAsWritten = operands.at(1);
      const excused = kindAsWritten === undefined ? undefined : parseMistakeKind(kindAsWritten);
      return () => names.excuses.add({ place, kind: excused, kindAsWritten });
    }
    case 'code': {
      const place = even(operands[0]);
      return () => names.codes.set(place, operands[1]);
    }
    case 'starts': {
      const place = even(operands[0]);
      const count = inRange('COUNT', hookPlace(target, withoutPadding(operands[1])), 1, MAX_STARTS);
      return once([place], ([address]) => (target.fills.starts = { address, count }));
    }
    case 'font': {
      const place = resolve(operands[0]);
      const prepareAt = (address: number) =>
        knownFontsOf(target).prepare({ kind, operands, comment }, () => address);
      // A mistake in it has to show now.
      prepareAt(0);
      return once([place], ([address]) => prepareAt(address)());
    }
    case 'typeface':
    case 'letter':
      return knownFontsOf(target).prepare({ kind, operands, comment }, resolve);
    case 'contour': {
      const place = resolve(operands[0]);
      const size = parseSize(operands[1], MAX_CONTOUR_SIDE);
      return once([place], ([address]) => target.fills.setContour(address, size));
    }
    case 'field': {
      const [record, name] = operands[0].split('.');
      const given = constant(withoutPadding(operands[1]), (word) => names.find(word)?.value);
      const offset = signedWord(inRange('OFFSET', given, OFFSET_RANGE[0], 0xffff));
      const unit = (operands.at(2)?.toLowerCase() ?? 'w') as FieldUnit;
      return () => names.records.addField({ record, name, offset, unit });
    }
    case 'using': {
      const [record, register, ...ends] = operands;
      const [from, to] = ends.map(resolve);
      const stretch = ends.length > 0 ? { from, to } : undefined;
      return () => names.records.use({ record, register: register.toLowerCase(), stretch });
    }
  }
}

/**
 * `hunk0` and so on are where the sections start. What counts from a hunk, or from a name in one, stays with that hunk.
 * `base` is added to an address that uses no name.
 */
export function hookPlace({ names, layout }: Target, text: string, declared?: Names, base = 0): Place {
  const anchors: (Place | undefined)[] = [];
  const plain = constant(withHexMarked(text), (word) => {
    const name = declared?.findAnywhere(word) ?? names.findAnywhere(word);
    const hunk = name ? undefined : layout.hunkNamed(word);
    anchors.push(name?.place ?? hunk);
    return hunk === undefined ? name?.value : layout.resolve(hunk);
  });
  const value = anchors.length > 0 ? plain : plain + base;
  const anchor = anchors.find((place) => place !== undefined);
  if (anchor !== undefined && layout.isSound(value)) return value;
  if (value < 0 || value > ADDRESS_MASK) throw new UserError(`${quote(text)} is not a 24-bit address`);
  return anchor === undefined ? value : layout.placeNear(anchor, value);
}

/** The same for a place wherever and whether its hunk is loaded. */
export function meaningOf({ layout }: Pick<Target, 'layout'>, given: Place): number | string {
  const place = layout.placeOf(layout.resolve(given));
  return isInHunk(place) ? layout.written(place) : place;
}

/** What is no address stands for itself. */
export const meaningIn =
  (target: Target, base?: number): Meaning =>
  (text) => {
    const place = attempt(() => hookPlace(target, text, undefined, base));
    return place instanceof Error ? text : meaningOf(target, place);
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
  const declared = new Names(target.layout);
  const doubtAbout = doubtsAmong([
    ...names.map(({ address }) => address),
    ...directives.flatMap(({ kind, operands }) =>
      isFontKind(kind) || kind === 'code' ? operands.slice(0, 1) : operands,
    ),
  ]);
  const doubts: string[] = [];
  const resolve = (text: string, line: number) => {
    const doubt = doubtAbout(text);
    if (doubt) doubts.push(`${file}:${line}: ${doubt}`);
    return hookPlace(target, text, declared, base);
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
      const place = resolve(address, line);
      const value = target.layout.resolve(place);
      const earlier = declared.findExactly(name);
      const known = target.names.findAnywhere(name);
      if (earlier && earlier.value !== value) {
        throw new UserError(`${quote(name)} is already ${target.layout.written(earlier.value)}`);
      }
      declared.add({
        name,
        value: place,
        isLabel: true,
        isOwn: known?.isOwn && known.value === value,
        comment: [comment, description.text].filter(Boolean).join(' ') || undefined,
      });
    });
  }
  const effects = directives.flatMap(
    (entry) => atLine(entry.line, () => prepare(target, entry, (text) => resolve(text, entry.line))) ?? [],
  );

  for (const name of declared.everywhere) target.names.add({ ...name, value: name.place ?? name.value });
  for (const effect of effects) effect();
  const statements = statementsOf({ directives }, meaningIn(target, base));
  for (const { name, value } of declared.everywhere)
    statements.set(nameSubject(name), String(meaningOf(target, value)));
  const hooks = directives.filter(({ kind }) => kind !== 'code').length;
  return { names: names.length, hooks, statements, doubts };
}
