/** The comments of an exported source: the user's own, and what running has shown. */
import type { Remark } from '../../asm/recovery/recover.ts';
import { counted } from '../../base/text.ts';
import { ciaRegisterAt, customRegisterAt } from '../../machine/named-registers.ts';
import { describeVector } from '../../target/stops/vectors.ts';
import type { Target } from '../../target/target.ts';
import type { Reference } from '../map/links.ts';
import type { ProgramMap } from '../map/program-map.ts';
import { regionsOf } from '../map/regions.ts';
import type { Routine } from '../map/routines.ts';
import type { Subject } from './subject.ts';

/** By address. */
export function commentsOf({ names }: Target): Map<number, string> {
  const addresses = [...names.comments.keys(), ...names.labels.map(({ value }) => value)];
  return new Map(
    addresses.map((address) => [address, names.commentAt(address) ?? ''] as const).filter(([, text]) => text),
  );
}

function routineRemark(map: ProgramMap, routine: Routine): string {
  const { calls, vectors } = routine;
  const callers = map.callersOf(routine);
  const from = callers.length > 0 ? ` from ${counted(callers.length, 'place')}` : '';
  const indirect = callers.some(({ isIndirect }) => isIndirect) ? ['also through a pointer'] : [];
  return [`entered ${counted(calls, 'time')}${from}`, ...indirect, ...vectors.map(describeVector)].join(', ');
}

/** What an operand such as `$96(a6)` was seen to reach, if that was one place and has a name. */
function reached({ names }: Target, { to, isIndirect, stride, kind }: Reference): string | undefined {
  if (stride !== undefined) return undefined;
  if (!isIndirect) return kind === 'read' || kind === 'write' ? ciaRegisterAt(to) : undefined;
  const symbol = names.symbol(to);
  return customRegisterAt(to & ~1) ?? ciaRegisterAt(to) ?? (symbol?.includes('+') ? undefined : symbol);
}

export function remarksOf(target: Target, map: ProgramMap, subject: Subject): Remark[] {
  const at = (address: number, text: string, isHeading = false) =>
    subject.spotsAt(address).map((spot) => ({ ...spot, text, isHeading }));
  const hints = map.instructions.flatMap(({ address }) => {
    const places = new Set(
      map.referencesFrom(address).flatMap((reference) => reached(target, reference) ?? []),
    );
    return places.size > 0 ? at(address, [...places].join(', ')) : [];
  });
  return [
    ...map.routines.flatMap((routine) =>
      routine.calls > 0 ? at(routine.entry, routineRemark(map, routine), true) : [],
    ),
    ...regionsOf(target, map).flatMap(({ start, end, use }) =>
      use === 'code' || use === 'data'
        ? []
        : at(start, `${counted(end - start, 'byte')} used as ${use}`, true),
    ),
    ...hints,
    ...[...commentsOf(target)].flatMap(([address, text]) => at(address, text)),
  ];
}
