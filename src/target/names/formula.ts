/** A condition as plain data, which any machine on any thread can work out. */
import { c } from '../../asm/dialects.ts';
import { unknownName } from '../../asm/errors.ts';
import { parseWholeExpression } from '../../asm/expression.ts';
import { attempt } from '../../base/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { REMAPPING, type Deed } from '../../machine/marks.ts';
import { compileWith, customOffset, machineName, type Evaluator, type Meanings } from './evaluation.ts';

export interface Formula {
  readonly text: string;
  /** Of its names that are not the machine's. */
  readonly values: ReadonlyMap<string, number>;
}

const RAM = ['chip', 'slow', 'fast'];

/** Is told of each thing that is looked at: some memory or, with no address, a register or a counter. */
type Witness = (address?: number, size?: number) => void;

function compileFormula({ text, values }: Formula, machine: Machine, witness?: Witness): Evaluator {
  const scope = (wantsAddress: boolean): Meanings => ({
    name(name) {
      const value = values.get(name);
      if (value !== undefined) return () => value;
      const read = machineName(machine, name, wantsAddress);
      if (!read) throw unknownName(name, 0);
      return () => {
        witness?.();
        return read();
      };
    },
    memory(expression, size) {
      const place = compileWith(expression, scope(true));
      return () => {
        const address = place();
        witness?.(address, size);
        return machine.peek(address, size);
      };
    },
    customOffset: (name) => customOffset(machine, name),
  });
  return compileWith(parseWholeExpression(text, c), scope(false));
}

/** A condition that fails counts as true, since it stops the program. */
export function testOf(formula: Formula, machine: Machine): () => boolean {
  const evaluate = compileFormula(formula, machine);
  return () => attempt(evaluate) !== 0;
}

/** If it is false now because of RAM alone: the deeds without which it stays so. */
export function groundsOfFalsity(formula: Formula, machine: Machine): Deed[] | undefined {
  const grounds = [REMAPPING];
  let isOfMemory = true;
  const witness: Witness = (address, size = 0) => {
    if (address === undefined) return void (isOfMemory = false);
    for (let at = address; at < address + size; at++) {
      isOfMemory &&= RAM.includes(machine.regionAt(at));
      grounds.push({ kind: 'changed', address: at, mask: 0xff });
    }
  };
  const isFalse = attempt(compileFormula(formula, machine, witness)) === 0;
  return isFalse && isOfMemory ? grounds : undefined;
}
