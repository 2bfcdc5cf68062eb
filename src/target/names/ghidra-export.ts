/** The session's names as Ghidra would have them. */
import { hexDigits } from '../../base/numbers.ts';
import { disassemble } from '../../cpu/disassembler.ts';
import { decode } from '../../cpu/variants.ts';
import { GHIDRA_BASE } from '../../formats/names/ghidra.ts';
import type { Target } from '../target.ts';
import { typable } from './name-files.ts';
import { listedStarts } from './rebase.ts';

/** Whatever any word of the program's code would call. Ghidra makes code of a function, so data must not pass for one. */
function calledAddresses({ machine, layout }: Target): Set<number | undefined> {
  const word = (address: number) => machine.peek(address, 2);
  const called = new Set<number | undefined>();
  layout.bases.forEach((base, index) => {
    const { kind, bytes } = layout.sections[index];
    for (let at = base; kind === 'code' && at < base + bytes.length; at += 2) {
      const operation = decode(word(at))?.operation;
      if (operation === 'bsr' || operation === 'jsr') called.add(disassemble(at, word).target);
    }
  });
  return called;
}

/**
 * `base` is taken from every address. With none, a program that could be put anywhere is where Ghidra would put it.
 * Each of the `routines`, and each comment, gets a name if it has none.
 */
export function ghidraNames(target: Target, routines: ReadonlySet<number>, base?: number) {
  const { layout, names } = target;
  const starts = listedStarts(layout.sections, GHIDRA_BASE);
  const addressOf = (value: number) => {
    const place = base === undefined && layout.isMovable ? layout.locate(value) : undefined;
    if (!place) return value - (base ?? 0);
    return starts[place.section] + place.offset;
  };
  const called = calledAddresses(target);
  const unnamed = [...new Set([...routines, ...names.comments.keys()])]
    .filter((value) => !names.labelAt(value) && (routines.has(value) || names.commentAt(value)))
    .map((value) => ({
      name: `${routines.has(value) ? 'sub' : 'note'}_${hexDigits(addressOf(value), 6)}`,
      value,
      isFunction: false,
    }));
  return [...names.labels, ...unnamed]
    .map(({ name, value, isFunction }) => ({
      name: typable(name),
      value: addressOf(value),
      isFunction: isFunction || routines.has(value) || called.has(value),
      comment: (names.labelAt(value)?.name ?? name) === name ? names.commentAt(value) : undefined,
    }))
    .filter(({ value }) => value >= 0);
}
