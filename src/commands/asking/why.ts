/** The commands that follow a value back to where it came from. */
import { UserError } from '../../base/errors.ts';
import { counted, printable } from '../../base/text.ts';
import { SUPERVISOR } from '../../cpu/status.ts';
import { cpuRegister } from '../../machine/named-registers.ts';
import { findingsOf } from '../../questions/findings.ts';
import { registerNamed } from '../../questions/flow/flow.ts';
import type { Inquiry } from '../../questions/inquiry.ts';
import { explain, type Explanation, type Subject } from '../../questions/why/why.ts';
import { Rest } from '../../target/history/rest.ts';
import { withPauses, type Task } from '../../target/running/task.ts';
import { DONE, type StopEvent } from '../../target/stops/stop-event.ts';
import type { Target } from '../../target/target.ts';
import { caller, command, type Caller } from '../language/command.ts';
import { address, integer, optional, point, required } from '../language/parameters.ts';
import { withMore, type Report } from '../language/report.ts';
import { running } from '../running/stop-report.ts';
import { asking } from './asking.ts';
import { foundLine, SHOWN_STEPS, stepLine, whyReport } from './why-reports.ts';

const LONGEST = 0x1000;
/** So many frames are read instruction by instruction before the user is asked. A counter would take all there are. */
const FRAMES_A_GO = 3000;
/** A search that takes longer than this shows its steps as it finds them. */
const QUIET_MS = 500;

function registerSubject({ machine }: Target, name: string, bits: number): Subject {
  const stack = machine.register('sr') & SUPERVISOR ? 'ssp' : 'usp';
  const plain = name
    .toLowerCase()
    .replace(/\..$/, '')
    .replace(/^(a7|sp)$/, stack)
    .replace('ccr', 'sr');
  const place = registerNamed(plain);
  if (!place) throw new UserError('"bt" and "trace" tell how the PC got here');
  return { register: { ...place, size: Math.min(place.size, bits / 8) }, name };
}

const subject = required('X,Y|ADDR|REGISTER', (input, target): Subject => {
  const register = cpuRegister(target.machine, input.rest);
  if (register) return registerSubject(target, input.word(), register.bits);
  return input.rest.includes(',')
    ? { pixel: point.read(input, target) }
    : { address: address.read(input, target) };
});

function lastAskedOfWho(target: Target): Subject {
  const findings = findingsOf(target);
  if (findings.asked) return { pixel: findings.asked.place };
  if (!findings.answer) throw new UserError('give a pixel, an address or a register, or ask "who" first');
  const { bits, wholeAt } = findings.answer.question;
  return { address: bits[0].address, length: wholeAt === undefined ? bits.length : undefined };
}

function lastExplanation(target: Target): Explanation {
  const findings = findingsOf(target);
  findings.forgetWhatIsTooOld();
  if (!findings.why) throw new UserError('there is no chain to go on from; ask "why" first');
  return findings.why;
}

/** Does one go of a search. `quiet` began when the user asked. */
function* goOn(
  target: Target,
  inquiry: Inquiry,
  { search }: Explanation,
  { showInterim }: Caller,
  quiet: Rest,
): Task<void> {
  const { chain } = search;
  let shown = chain.linksAsFound.length;
  const most = shown + SHOWN_STEPS;
  yield* withPauses(search.run(inquiry, FRAMES_A_GO), () => {
    const found = showInterim && shown < most && quiet.isOver() ? chain.linksAsFound.slice(shown, most) : [];
    shown += found.length;
    if (found.length > 0) showInterim?.(found.map((link) => printable(foundLine(target, link))));
  });
}

function* goTo({ history }: Target, cycle: number): Task<StopEvent> {
  yield;
  history.moveTo(cycle);
  return DONE;
}

function* visit(target: Target, numberAfter: (visited: number) => number, repeat: string): Task<Report> {
  const explanation = lastExplanation(target);
  const { links } = explanation.search.chain;
  const number = numberAfter(explanation.visited);
  if (number < 1 || number > links.length)
    throw new UserError(`there is no step ${number}: the chain has ${counted(links.length, 'step')}`);
  explanation.visited = number;
  const link = links[number - 1];
  const report = yield* running(target, goTo(target, link.cycle), repeat);
  return withMore(report, {
    data: { step: number },
    lines: [stepLine(target, link, number - 1, links.length)],
  });
}

const EXAMPLE = 'frame 100; click 240,70; frame 20; why 240,60';

export const whyCommands = [
  command({
    name: 'why',
    usesNoFiles: true,
    parameters: [caller, optional(subject), optional(integer('LEN', 1, LONGEST))],
    summary: 'Follow a pixel, a value in memory or a register back to where it came from',
    details:
      'It lists the steps, newest first and with loops folded, and then the sources: constants, the loaded program, ' +
      'input, chip registers, and places on a disk or in a file. Alone, it asks about what `who` was last asked.',
    example: EXAMPLE,
    run(target, asker, given = lastAskedOfWho(target), length) {
      if (length && !('address' in given)) throw new UserError('only an address has a length');
      const findings = findingsOf(target);
      const quiet = Rest.of(QUIET_MS);
      return asking(
        target,
        function* (inquiry) {
          findings.why = undefined;
          const explanation = yield* explain(target, inquiry, length ? { ...given, length } : given);
          findings.why = explanation;
          yield* goOn(target, inquiry, explanation, asker, quiet);
          return explanation;
        },
        (explanation) => whyReport(target, explanation),
      );
    },
  }),
  command({
    name: 'why more',
    usesNoFiles: true,
    parameters: [caller],
    summary: 'Go on with a search that was stopped, or that has paused because it is long',
    example: `${EXAMPLE}; why more`,
    run(target, asker) {
      const explanation = lastExplanation(target);
      return asking(
        target,
        (inquiry) => goOn(target, inquiry, explanation, asker, Rest.of(QUIET_MS)),
        () => whyReport(target, explanation),
      );
    },
  }),
  command({
    name: 'why steps',
    usesNoFiles: true,
    parameters: [],
    summary: 'List the last chain again, with all of its steps',
    example: `${EXAMPLE}; why steps`,
    run: (target) => whyReport(target, lastExplanation(target), true),
  }),
  command({
    name: 'why go',
    usesNoFiles: true,
    parameters: [integer('STEP', 1, 2 ** 31 - 1)],
    summary: 'Go back to just before a step of the last chain',
    details: 'For a blit, that is the instruction that started it.',
    example: `${EXAMPLE}; why go 2; regs`,
    run: (target, number) => visit(target, () => number, 'why older'),
  }),
  command({
    name: 'why older',
    usesNoFiles: true,
    parameters: [],
    summary: 'Go to the next step of the chain, towards its sources',
    example: `${EXAMPLE}; why older; why older`,
    run: (target) => visit(target, (visited) => visited + 1, 'why older'),
  }),
  command({
    name: 'why newer',
    usesNoFiles: true,
    parameters: [],
    summary: 'Go to the step before, towards the value',
    example: `${EXAMPLE}; why go 2; why newer`,
    run: (target) => visit(target, (visited) => visited - 1, 'why newer'),
  }),
];
