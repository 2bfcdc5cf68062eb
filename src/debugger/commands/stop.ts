import { UserError } from '../../formats/errors.ts';
import type { Breakpoint, Condition } from '../breakpoints.ts';
import { command, type Report } from '../command.ts';
import { codeAddress, condition, count, optional, required } from '../parameters.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';

const breakpoint = required('N', (input, session) =>
  session.breakpoints.numbered(count('N').read(input, session)),
);

function fields({ names }: Session, { number, address, condition, enabled, hits }: Breakpoint) {
  const symbol = names.symbol(address) ?? null;
  return { number, address, symbol, condition: condition?.text ?? null, enabled, hits };
}

function report(session: Session, subject: Breakpoint, verb = ''): Report {
  const { number, address, condition } = subject;
  const place = session.names.describe(address) + (condition ? ` if ${condition.text}` : '');
  return { data: fields(session, subject), lines: [`${verb}breakpoint ${number} at ${place}`] };
}

const add = (session: Session, address: number, condition?: Condition) =>
  report(session, session.breakpoints.add(address, condition));

const switchCommand = (name: string, enabled: boolean, summary: string) =>
  command({
    name,
    parameters: [breakpoint],
    summary,
    example: `break main_loop; ${name} 1`,
    run(session, subject) {
      subject.enabled = enabled;
      return report(session, subject, `${name}d `);
    },
  });

export const stopCommands = [
  command({
    name: 'break',
    aliases: ['b'],
    parameters: [codeAddress, optional(condition)],
    summary: 'Stop before the instruction at an address',
    details: 'With a condition, only when it is not zero. Breakpoints change neither memory nor timing.',
    example: 'break main_loop if frame >= 50; continue',
    run: add,
  }),
  command({
    name: 'break fill',
    parameters: [optional(condition)],
    summary: 'Stop at the routine that the hook file names as `fill`',
    example: 'break fill if d0.w == 2',
    run(session, condition) {
      const address = session.fill?.address ?? session.names.find('fill')?.value;
      if (address === undefined) throw new UserError('no hook file has a "fill ADDR" line');
      return add(session, address, condition);
    },
  }),
  command({
    name: 'breaks',
    parameters: [],
    summary: 'List the breakpoints',
    example: 'break fill; breaks',
    run(session) {
      const breakpoints = session.breakpoints.all.map((entry) => fields(session, entry));
      if (breakpoints.length === 0) return { data: { breakpoints }, lines: ['no breakpoints'] };
      const rows = breakpoints.map(({ number, address, enabled, hits, condition }) =>
        [number, session.names.describe(address), enabled ? 'yes' : 'no', hits, condition ?? ''].map(String),
      );
      return { data: { breakpoints }, table: [['N', 'address', 'enabled', 'hits', 'condition'], ...rows] };
    },
  }),
  command({
    name: 'delete',
    parameters: [optional(breakpoint)],
    summary: 'Delete breakpoint N, or all of them',
    example: 'break main_loop; delete 1',
    run(session, subject) {
      const doomed = subject ? [subject] : session.breakpoints.all;
      for (const entry of doomed) session.breakpoints.delete(entry);
      if (subject) return report(session, subject, 'deleted ');
      return { data: { count: doomed.length }, lines: [`deleted ${counted(doomed.length, 'breakpoint')}`] };
    },
  }),
  switchCommand('enable', true, 'Let a disabled breakpoint stop the program again'),
  switchCommand('disable', false, 'Keep a breakpoint, but pass over it'),
];
