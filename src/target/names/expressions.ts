/** What the names in an expression mean in one target. */
import { unknownName } from '../../asm/errors.ts';
import type { Expression } from '../../asm/expression.ts';
import { quote, UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import { cpuRegister, customRegister } from '../../machine/named-registers.ts';
import { customRegisters } from '../../signals/registers.ts';
import type { Target } from '../target.ts';
import type { Datum } from '../variables/datum.ts';
import { debugInfoOf } from '../variables/debug-info.ts';
import { Operands, wholeNumberOf } from '../variables/operands.ts';
import {
  compileWith,
  counters,
  customOffset,
  machineName,
  type Evaluator,
  type Meanings,
} from './evaluation.ts';
import type { Place } from './layout.ts';
import type { Name } from './names.ts';
import { fieldSizes, fullName, type Field, type Records } from './records.ts';

function fieldNamed(records: Records, name: string): Field | undefined {
  const fields = records.named(name);
  const [first] = fields;
  if (fields.some(({ offset, unit }) => offset !== first.offset || unit !== first.unit))
    throw new UserError(`several records have ${quote(name)}; write ${fields.map(fullName).join(' or ')}`);
  return fields.at(0);
}

/**
 * Where an address is wanted, a label may be called `frame`. A program's constants come last, since many a source has
 * `COLOR00 equ $180`.
 */
function targetScope(target: Target, wantsAddress: boolean, depth: number): Meanings {
  const { machine, names, layout } = target;
  const valueOf = ({ value, place }: Pick<Name, 'value' | 'place'>) =>
    place === undefined ? () => value : () => layout.demand(place);
  return {
    name(name) {
      const known = names.findAnywhere(name);
      const isLabel = known?.isLabel && known.name === name;
      const isFirst = isLabel && !cpuRegister(machine, name) && (wantsAddress || !counters.has(name));
      const ofMachine = isFirst ? undefined : machineName(machine, name, wantsAddress);
      if (ofMachine) return ofMachine;
      if (known) return valueOf(known);
      const hunk = layout.hunkNamed(name);
      if (hunk !== undefined) return () => layout.demand(hunk);
      const field = fieldNamed(names.records, name);
      if (field) return () => field.offset;
      const all = [...names.everywhere, ...names.records.fields.values(), ...customRegisters].map(
        (entry) => entry.name,
      );
      const locals = debugInfoOf(target)?.scopes.localNames ?? [];
      throw unknownName(name, 0, didYouMean(name, [...all, ...counters.keys(), ...locals]));
    },
    field(name, expression) {
      const field = fieldNamed(names.records, name);
      const all = Array.from(names.records.fields.values(), (each) => each.name);
      const advice = names.findAnywhere(name)
        ? `, so it has no size; write such as [a0+${name}].w`
        : didYouMean(name, all);
      if (!field) throw new UserError(`${quote(name)} is no field of a record${advice}`);
      const base = compileFor(expression, target, true, depth);
      const address = () => base() + field.offset;
      return wantsAddress ? address : () => machine.peek(address(), fieldSizes[field.unit]);
    },
    customOffset(name) {
      const known = names.find(name);
      return known?.isLabel && known.name === name ? undefined : customOffset(machine, name);
    },
    memory(expression, size) {
      const address = compileFor(expression, target, true, depth);
      return () => machine.peek(address(), size);
    },
  };
}

/** For the frame of `bt` that has the number `depth`. */
export function operandsOf(target: Target, depth = 0, wantsAddress = false): Operands {
  return new Operands(target, (plain) => compileWith(plain, targetScope(target, wantsAddress, depth)), depth);
}

function compileFor(expression: Expression, target: Target, wantsAddress: boolean, depth = 0): Evaluator {
  const operands = operandsOf(target, depth, wantsAddress);
  if (!operands.needsTypes(expression))
    return compileWith(expression, targetScope(target, wantsAddress, depth));
  const operand = operands.compile(expression);
  return () => wholeNumberOf(operand());
}

export const compile = (expression: Expression, target: Target) => compileFor(expression, target, false);

export const compileAddress = (expression: Expression, target: Target) =>
  compileFor(expression, target, true);

/** The C value that an expression comes to, if it has a type. Here a global's bare name is the variable too. */
export function variableIn(expression: Expression, target: Target, depth = 0): Datum | undefined {
  const operands = operandsOf(target, depth);
  const isGlobal = expression.kind === 'name' && debugInfoOf(target)?.scopes.globals.has(expression.name);
  const value = isGlobal || operands.needsTypes(expression) ? operands.compile(expression, isGlobal)() : 0;
  return typeof value === 'number' ? undefined : value;
}

/** Of a name that is in a hunk, with anything added or taken off. The hunk need not be loaded. */
export function hunkPlaceOf(expression: Expression, target: Target): Place | undefined {
  const { names, layout, machine } = target;
  if (expression.kind === 'name') {
    const { name } = expression;
    if (operandsOf(target).isLocal(name)) return undefined;
    const known = names.findAnywhere(name);
    const isOther =
      cpuRegister(machine, name) ??
      (known?.name === name ? undefined : (counters.get(name) ?? customRegister(machine, name)));
    return isOther ? undefined : known ? known.place : layout.hunkNamed(name);
  }
  if (expression.kind !== 'binary' || !['+', '-'].includes(expression.operator)) return undefined;
  const start = hunkPlaceOf(expression.left, target);
  if (start === undefined) return undefined;
  if (layout.addressOf(start) === undefined) {
    const place = expression.apply(start, compileAddress(expression.right, target)());
    return layout.isSound(place) ? place : undefined;
  }
  const place = layout.placeOf(compileAddress(expression, target)());
  return layout.isSound(place) && layout.addressOf(place) !== undefined ? place : undefined;
}
