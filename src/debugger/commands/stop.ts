import { UserError } from '../../formats/errors.ts';
import { command, type Report } from '../language/command.ts';
import { codeAddress, condition, count, optional, required } from '../language/parameters.ts';
import type { Breakpoint, BreakCondition } from '../running/breakpoints.ts';
import type { Session } from '../session.ts';
import type { SourcePlace } from '../source/map.ts';
import { breakableSpans, describePlace, placeOr } from '../source/places.ts';
import { counted } from '../text.ts';

const breakpoint = required('N', (input, session) =>
  session.breakpoints.numbered(count('N').read(input, session)),
);

function fields(
  { names }: Session,
  { number, address, trigger, spans, condition, enabled, hits }: Breakpoint,
) {
  const symbol = address === undefined ? undefined : (names.symbol(address) ?? null);
  const source = spans && {
    file: spans[0].file,
    line: spans[0].line,
    addresses: spans.map(({ start }) => start),
  };
  return {
    number,
    address,
    symbol,
    ...source,
    ...trigger?.fields,
    condition: condition?.text ?? null,
    enabled,
    hits,
  };
}

export function placeOf(session: Session, { address = 0, trigger, spans }: Breakpoint): string {
  if (trigger) return trigger.text;
  const first = session.names.describe(address);
  if (!spans) return first;
  const others = spans.length > 1 ? ` and ${counted(spans.length - 1, 'more place')}` : '';
  return `${describePlace(session, spans[0])}, ${first}${others}`;
}

export function breakpointReport(session: Session, subject: Breakpoint, verb = ''): Report {
  const { number, trigger, condition } = subject;
  const place =
    (trigger ? '' : 'at ') + placeOf(session, subject) + (condition ? ` if ${condition.text}` : '');
  return {
    data: fields(session, subject),
    lines: [`${verb}${trigger?.noun ?? 'breakpoint'} ${number} ${place}`],
  };
}

function add(session: Session, place: number | SourcePlace, condition?: BreakCondition): Report {
  const where = typeof place === 'number' ? place : breakableSpans(session, place);
  return breakpointReport(session, session.breakpoints.add(where, condition));
}

const switchCommand = (name: string, enabled: boolean, summary: string) =>
  command({
    name,
    usesNoFiles: true,
    parameters: [breakpoint],
    summary,
    example: `break main_loop; ${name} 1`,
    run(session, subject) {
      subject.enabled = enabled;
      return breakpointReport(session, subject, `${name}d `);
    },
  });

export const stopCommands = [
  command({
    name: 'break',
    usesNoFiles: true,
    aliases: ['b'],
    parameters: [placeOr(codeAddress), optional(condition)],
    summary: 'Stop before the instruction at an address, or before a source line',
    details:
      'With a condition, only when it is not zero. A line with no code stands for the next that has some, and a ' +
      'line of a macro for every use of it. Breakpoints change neither memory nor timing.',
    example: 'break main_loop if frame >= 50; continue',
    run: add,
  }),
  command({
    name: 'break fill',
    usesNoFiles: true,
    parameters: [optional(condition)],
    summary: 'Stop at the routine that the hook file names as `fill`',
    example: 'break fill if d0.w == 2',
    run(session, condition) {
      const address = session.fills.routine?.address ?? session.names.find('fill')?.value;
      if (address === undefined) throw new UserError('no hook file has a "fill ADDR" line');
      return add(session, address, condition);
    },
  }),
  command({
    name: 'breaks',
    usesNoFiles: true,
    parameters: [],
    summary: 'List the breakpoints',
    example: 'break fill; breaks',
    run(session) {
      const breakpoints = session.breakpoints.all.map((entry) => fields(session, entry));
      if (breakpoints.length === 0) return { data: { breakpoints }, lines: ['no breakpoints'] };
      const rows = session.breakpoints.all.map((entry) => {
        const { number, enabled, hits, condition } = entry;
        return [number, placeOf(session, entry), enabled ? 'yes' : 'no', hits, condition?.text ?? ''].map(
          String,
        );
      });
      return { data: { breakpoints }, table: [['N', 'where', 'enabled', 'hits', 'condition'], ...rows] };
    },
  }),
  command({
    name: 'delete',
    usesNoFiles: true,
    parameters: [optional(breakpoint)],
    summary: 'Delete breakpoint N, or all of them',
    example: 'break main_loop; delete 1',
    run(session, subject) {
      const doomed = subject ? [subject] : session.breakpoints.all;
      for (const entry of doomed) session.breakpoints.delete(entry);
      if (subject) return breakpointReport(session, subject, 'deleted ');
      return { data: { count: doomed.length }, lines: [`deleted ${counted(doomed.length, 'breakpoint')}`] };
    },
  }),
  switchCommand('enable', true, 'Let a disabled breakpoint stop the program again'),
  switchCommand('disable', false, 'Keep a breakpoint, but pass over it'),
];
