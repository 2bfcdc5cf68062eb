/** The comments of an exported source: the user's own, and what running has shown. */
import type { Remark } from '../../asm/recovery/recover.ts';
import { counted } from '../../base/text.ts';
import { Mode } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';
import { ciaRegisterAt, customRegisterAt } from '../../machine/named-registers.ts';
import { describeVector } from '../../target/stops/vectors.ts';
import type { Target } from '../../target/target.ts';
import type { MappedInstruction } from '../map/code.ts';
import { isFlow } from '../map/links.ts';
import type { ProgramMap } from '../map/program-map.ts';
import { regionsOf } from '../map/regions.ts';
import type { Routine } from '../map/routines.ts';
import type { Subject } from './subject.ts';

/** By address. */
function commentsOf({ names }: Target): Map<number, string> {
  const addresses = [...names.comments.keys(), ...names.labels.map(({ value }) => value)];
  return new Map(
    addresses.map((address) => [address, names.commentAt(address) ?? ''] as const).filter(([, text]) => text),
  );
}

function routineRemark(map: ProgramMap, routine: Routine): string[] {
  const { calls, vectors } = routine;
  const callers = map.callersOf(routine);
  const from = callers.length > 0 ? ` from ${counted(callers.length, 'place')}` : '';
  const indirect = callers.some(({ isIndirect }) => isIndirect) ? ['through a pointer'] : [];
  return [`entered ${counted(calls, 'time')}${from}`, ...indirect, ...vectors.map(describeVector)];
}

/** An instruction with more places than this is a dispatcher, and `map uses` lists them. */
const MOST_PLACES = 8;
const STACK_POINTER = 7;

/** It has an operand such as `$20(a4)`, as a program has that keeps its variables at one register. */
function isBased({ ran }: MappedInstruction): boolean {
  const opcode = ran?.words[0] ?? 0;
  return (decode(opcode)?.operands ?? []).some(
    ({ mode, shift, mask }) => mode === Mode.Displacement && ((opcode >> shift) & mask) !== STACK_POINTER,
  );
}

/** The places that it was seen to reach and that its operands do not show. */
function placesOf({ names }: Target, map: ProgramMap, subject: Subject, instruction: MappedInstruction) {
  const references = map.referencesFrom(instruction.address).filter(({ stride }) => stride === undefined);
  const byPlace = new Map(references.map((reference) => [reference.to, reference]));
  return [...byPlace.values()].flatMap((reference): Remark['parts'] => {
    const { to, isIndirect, kind } = reference;
    const cia = kind === 'address' ? undefined : ciaRegisterAt(to);
    if (cia || !isIndirect) return cia ? [cia] : [];
    const spots = subject.spotsAt(to);
    if (spots.length > 0) return isFlow(reference) || isBased(instruction) || names.labelAt(to) ? spots : [];
    const name = customRegisterAt(to & ~1) ?? names.symbol(to);
    return name === undefined || name.includes('+') ? [] : [name];
  });
}

export function remarksOf(target: Target, map: ProgramMap, subject: Subject): Remark[] {
  const at = (address: number, parts: Remark['parts'], isHeading = false) =>
    subject.spotsAt(address).map((spot) => ({ ...spot, parts, isHeading }));
  const entries = map.routines
    .filter(({ calls }) => calls > 0)
    .flatMap((routine) => at(routine.entry, routineRemark(map, routine), true));
  const regions = regionsOf(target, map)
    .filter(({ use }) => use !== 'code' && use !== 'data')
    .flatMap(({ start, end, use }) => at(start, [`${counted(end - start, 'byte')} used as ${use}`], true));
  const hints = map.instructions.flatMap((instruction) => {
    const places = placesOf(target, map, subject, instruction);
    return places.length > 0 && places.length <= MOST_PLACES ? at(instruction.address, places) : [];
  });
  const comments = [...commentsOf(target)].flatMap(([address, text]) => at(address, [text]));
  return [...entries, ...regions, ...hints, ...comments];
}
