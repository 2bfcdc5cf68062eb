/** Gives a session what a hook file declares: all of it or, after a mistake, none. */
import { quote } from '../asm/errors.ts';
import { at, UserError } from '../formats/errors.ts';
import { parseHooks, type HookDirective } from '../formats/hooks.ts';
import { readLines } from '../formats/lines.ts';
import { constant } from './expressions.ts';
import { Names } from './names.ts';
import { parseSize } from './parameters.ts';
import type { Session } from './session.ts';
import { hex } from './text.ts';
import { ADDRESS_MASK } from './traps.ts';

const MAX_CONTOUR_SIDE = 2048;

/** Checks a directive, and returns the function that puts it into effect. */
function prepare(session: Session, { kind, operands }: HookDirective, resolve: (text: string) => number) {
  const even = (text: string) => {
    const address = resolve(text);
    if (address & 1) throw new UserError(`${quote(text)} is an odd address`);
    return address;
  };
  switch (kind) {
    case 'clock': {
      const address = even(operands[1]);
      return () => session.clocks.add(operands[0], address);
    }
    case 'fill': {
      const address = even(operands[0]);
      return () => session.setFill(address);
    }
    case 'pointer': {
      const [x, y] = operands.map(even);
      return () => (session.pointer.words = { x, y });
    }
    case 'contour': {
      const address = resolve(operands[0]);
      const { width, height } = parseSize(operands[1], MAX_CONTOUR_SIDE);
      return () => session.setContour(address, width, height);
    }
  }
}

export function loadHooks(session: Session, file: string): { names: number; directives: number } {
  const { names, directives } = parseHooks(readLines(session.files.read(file), file), file);
  const declared = new Names();

  const resolve = (text: string) => {
    const value = constant(text, (name) => (declared.find(name) ?? session.names.find(name))?.value);
    if (value < 0 || value > ADDRESS_MASK) throw new UserError(`${quote(text)} is not a 24-bit address`);
    return value;
  };

  for (const {
    line,
    name,
    address,
    comment,
    description: { text },
  } of names) {
    at(`${file}:${line}`, () => {
      const [value, earlier] = [resolve(address), declared.find(name)];
      if (earlier?.name === name && earlier.value !== value) {
        throw new UserError(`${quote(name)} is already ${hex(earlier.value)}`);
      }
      declared.add({
        name,
        value,
        isLabel: true,
        comment: comment && text ? `${comment} ${text}` : comment || text || undefined,
      });
    });
  }
  const effects = directives.map((entry) =>
    at(`${file}:${entry.line}`, () => prepare(session, entry, resolve)),
  );

  for (const name of declared.all) session.names.add(name);
  for (const effect of effects) effect();
  if (!session.hookFiles.includes(file)) session.hookFiles.push(file);
  return { names: names.length, directives: directives.length };
}
