/** Takes what the user has set up over to the program's next build. Breakpoints travel as plain data, so they can be stored too. */
import * as v from 'valibot';
import { UserError } from '../base/errors.ts';
import { addFreeze } from '../commands/stops/freeze.ts';
import { Interpreter } from '../commands/interpreter.ts';
import { commandsOf } from '../commands/language/command.ts';
import { Status } from '../commands/language/report.ts';
import { SETS_A_STOP } from '../commands/files/states.ts';
import { cpuRegister } from '../machine/named-registers.ts';
import type { Unit } from '../target/changes.ts';
import {
  anchorOf,
  anchorShape,
  findAnchor,
  findPlace,
  lineAnchor,
  type Sources,
} from '../target/names/anchors.ts';
import { conditionOf } from '../target/names/conditions.ts';
import { carry, takeUnfiled } from '../target/names/unfiled.ts';
import type { Breakpoint } from '../target/stops/breakpoints.ts';
import type { Target } from '../target/target.ts';

export const carriedShape = v.object({
  number: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(2 ** 31)),
  enabled: v.boolean(),
  place: v.optional(anchorShape),
  condition: v.optional(v.string()),
  /** Of all but a plain breakpoint. With a place, that takes the place of its first address. */
  command: v.optional(v.string()),
  /** The same as it was typed, if it has only names and numbers, since a name's value may change. */
  typed: v.optional(v.string()),
});
export type Carried = v.InferOutput<typeof carriedShape>;

const FREEZE = /^freeze\.([bwl]) \S+ (-?\d+)$/;
const LOG_ON_LINE = /^(log (["']).*?:)\d+(?=\2)/;
export const isFreeze = ({ command = '' }: Carried) => FREEZE.test(command);

/** Not so `watch a0` or `watch [list].l`, which would be somewhere else at another moment, nor `watch $c01000`. */
function goesByName({ names, machine }: Target, typed: string): boolean {
  const [operands] = typed.replace(/^(b\w* +copper|\S+)\s*/i, '').split(/["']|\sif\s/i);
  const words = operands.match(/(?<![\w$])[a-z_.@][\w.@$?]*/gi) ?? [];
  const isName = (word: string) => names.findAnywhere(word) && !cpuRegister(machine, word);
  return (
    words.length > 0 && operands.startsWith(words[0] ?? '') && !operands.includes('[') && words.every(isName)
  );
}

export function carriedForm(target: Target, breakpoint: Breakpoint, sources: Sources): Carried {
  const { number, enabled, trigger, spans = trigger?.spans, command: typed } = breakpoint;
  const address = breakpoint.address ?? trigger?.fields.address;
  const common = { number, enabled, condition: breakpoint.condition?.text, command: trigger?.command };
  if (spans) return { ...common, place: lineAnchor(target, spans[0], sources) };
  if (typeof address !== 'number') return common;
  const place = anchorOf(target, address, sources);
  return { ...common, place, typed: typed && goesByName(target, typed) ? typed : undefined };
}

/** The text may come from a file, so it gets no command run but one that sets a stop. */
function runSetter(target: Target, text: string, mayPoke: boolean): void {
  const interpreter = new Interpreter({ target, speed: 'real', hurries: false });
  const setters = commandsOf(interpreter.groups).filter(
    ({ name }) => SETS_A_STOP.test(name) && (mayPoke || !name.startsWith('freeze')),
  );
  const work = interpreter.perform(text, '', setters);
  let step = work.next();
  while (!step.done) step = work.next();
  if (step.value.status === Status.Mistake) throw new UserError(step.value.lines?.[0]);
}

/** The command with another place for its first address, or for the source line of a log. */
function movedTo({ layout }: Target, command: string, place: ReturnType<typeof findAnchor>): string {
  if (typeof place !== 'number' && LOG_ON_LINE.test(command))
    return command.replace(LOG_ON_LINE, (_, before: string) => before + place[0].line);
  return command.replace(/\$\w+/, () => layout.written(typeof place === 'number' ? place : place[0].start));
}

/** Only an enabled freeze writes to memory. */
export function setCarried(target: Target, carried: Carried, sources: Sources): Breakpoint {
  const { number, enabled, place, condition, command, typed } = carried;
  const { breakpoints } = target;
  const freeze = FREEZE.exec(command ?? '');
  breakpoints.nextNumber = number;
  if (place && freeze && !enabled) {
    addFreeze(target, freeze[1] as Unit, findPlace(target, place, sources), Number(freeze[2]), typed);
  } else if (command !== undefined) {
    const placed = () => (place ? movedTo(target, command, findAnchor(target, place, sources)) : command);
    runSetter(target, typed ?? placed() + (condition ? ` if ${condition}` : ''), freeze !== null && enabled);
  } else if (place) {
    breakpoints.add(
      findAnchor(target, place, sources),
      condition ? conditionOf(condition, target) : undefined,
    );
  }
  return Object.assign(breakpoints.numbered(number), { enabled });
}

/** Says what could not be kept. */
export function carryOver(old: Target, fresh: Target): void {
  takeUnfiled(old)(fresh);
  fresh.fills.overlay = old.fills.overlay;
  const sources: Sources = {};
  for (const entry of old.breakpoints.usersOwn) {
    carry(fresh, `breakpoint ${entry.number}`, () =>
      setCarried(fresh, carriedForm(old, entry, sources), sources),
    );
  }
  fresh.breakpoints.nextNumber = old.breakpoints.nextNumber;
  fresh.breakpoints.saved = old.breakpoints.saved;
}

/** A target cannot be replaced while that would lose what the guest has written. */
export function checkDisksKept({ disks }: Pick<Target, 'disks'>): void {
  if (disks.secure().length > 0) throw new UserError('a disk has unsaved writes, which "disk save" keeps');
}
