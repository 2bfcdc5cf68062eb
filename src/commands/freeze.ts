import { hex } from '../base/numbers.ts';
import { checkAligned, checkRam } from '../machine/ram.ts';
import { units, type Unit } from '../target/changes.ts';
import type { Trigger } from '../target/stops/breakpoints.ts';
import { WRITES } from '../target/stops/triggers.ts';
import type { Target } from '../target/target.ts';
import { asTyped, command } from './language/command.ts';
import { address, valueOfSize } from './language/parameters.ts';
import { breakpointReport } from './stop.ts';

/** Each repair is a poke like any other, so history and replay scripts need to know nothing of the freeze. */
export function addFreeze(target: Target, unit: Unit, at: number, value: number, typed?: string) {
  const { size, noun } = units[unit];
  const { machine, history, script, names, breakpoints } = target;
  checkAligned(at, size, noun);
  const operands = `${unit} ${hex(at)} ${value}`;
  const poke = () => script.notingInstead(`poke.${operands}`, () => machine.poke(at, size, value));
  const trigger: Trigger = {
    noun: 'freeze',
    text: `of the ${noun} at ${names.describe(at)} to ${value}`,
    command: `freeze.${operands}`,
    fields: { kind: 'freeze', address: at, length: size, value },
    arm: (traps) =>
      traps.watch(at, size, WRITES, () => {
        const hasChanged = (machine.peek(at, size) - value) % 256 ** size !== 0;
        if (hasChanged && !history.repeating && entry.enabled) {
          poke();
          entry.hits++;
        }
        return undefined;
      }),
  };
  const entry = breakpoints.addTrigger(trigger, typed);
  return { entry, poke };
}

export function freezeCommand(unit: Unit, example: string) {
  const { size, noun } = units[unit];
  return command({
    name: `freeze.${unit}`,
    usesNoFiles: true,
    parameters: [asTyped, address, valueOfSize(size)],
    summary: `Write a ${noun} to RAM, and again whenever the program changes it`,
    details: 'It has a number, for `delete`, `disable` and `enable`.',
    example,
    run(target, typed, at, value) {
      checkRam(target.machine, at, size);
      const { entry, poke } = addFreeze(target, unit, at, value, typed);
      poke();
      return breakpointReport(target, entry);
    },
  });
}
