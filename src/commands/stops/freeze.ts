import { hex } from '../../base/numbers.ts';
import { checkAligned, checkRam } from '../../machine/ram.ts';
import { units, type Unit } from '../../target/changes.ts';
import type { Place } from '../../target/names/layout.ts';
import type { Trigger } from '../../target/stops/breakpoints.ts';
import { WRITES } from '../../target/stops/traps.ts';
import type { Target } from '../../target/target.ts';
import { asTyped, command } from '../language/command.ts';
import { place, valueOfSize } from '../language/parameters.ts';
import { breakpointReport } from './breakpoints.ts';

/** Each repair is a poke like any other, so history and replay scripts need to know nothing of the freeze. */
export function addFreeze(target: Target, unit: Unit, place: Place, value: number, typed?: string) {
  const { size, noun } = units[unit];
  const { machine, history, script, names, breakpoints, layout } = target;
  checkAligned(layout.resolve(place), size, noun);
  const operands = (at: number) => `${unit} ${hex(at)} ${value}`;
  const poke = (at: number) =>
    script.notingInstead(`poke.${operands(at)}`, () => machine.poke(at, size, value));
  const triggerAt = (at: number): Trigger => ({
    noun: 'freeze',
    text: `of the ${noun} at ${names.describe(at)} to ${value}`,
    command: `freeze.${operands(at)}`,
    fields: { kind: 'freeze', address: at, length: size, value },
    arm: (traps) =>
      traps.watch(at, size, WRITES, () => {
        const hasChanged = (machine.peek(at, size) - value) % 256 ** size !== 0;
        if (hasChanged && !history.repeating && entry.enabled) {
          poke(at);
          entry.hits++;
        }
        return undefined;
      }),
  });
  const entry = breakpoints.addTriggerAt(place, triggerAt, typed);
  return { entry, poke };
}

export function freezeCommand(unit: Unit, example: string) {
  const { size, noun } = units[unit];
  return command({
    name: `freeze.${unit}`,
    usesNoFiles: true,
    parameters: [asTyped, place, valueOfSize(size)],
    summary: `Write a ${noun} to RAM, and again whenever the program changes it`,
    details: 'It has a number, for `delete`, `disable` and `enable`.',
    example,
    run(target, typed, place, value) {
      const at = target.layout.addressOf(place);
      if (at !== undefined) checkRam(target.machine, at, size);
      const { entry, poke } = addFreeze(target, unit, place, value, typed);
      if (at !== undefined) poke(at);
      return breakpointReport(target, entry);
    },
  });
}
