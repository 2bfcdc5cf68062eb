import { command } from '../language/command.ts';
import { choice, codeAddress, count, optional } from '../language/parameters.ts';
import { running, stopReport } from '../running/report.ts';
import { finish, frames, lines, step, stepOver, until } from '../running/stepping.ts';
import { DONE } from '../running/stop-event.ts';
import { untilUnpacked } from '../running/unpacking.ts';

export const runCommands = [
  command({
    name: 'continue',
    usesNoFiles: true,
    aliases: ['c', 'g'],
    parameters: [],
    summary: 'Run until something stops the program',
    example: 'break main_loop; continue',
    run: (session) => running(session, session.runner.run()),
  }),
  command({
    name: 'pause',
    usesNoFiles: true,
    parameters: [],
    summary: 'Stop a running program where it is',
    details: '`halfbrite -x pause` opens the screen at the first instruction.',
    example: 'pause',
    run: (session) => running(session, frames(session, 0)),
  }),
  command({
    name: 'step',
    usesNoFiles: true,
    aliases: ['s'],
    parameters: [optional(count('N'))],
    summary: 'Run one instruction, or N',
    details: 'Entering an interrupt counts as a step.',
    example: 'step 10',
    run: (session, n = 1) => running(session, step(session, n), `step ${n}`),
  }),
  command({
    name: 'next',
    usesNoFiles: true,
    aliases: ['n'],
    parameters: [],
    summary: 'Run one instruction, with any routine or trap that it calls',
    details: 'Interrupts run unseen. A breakpoint on the way still stops it.',
    example: 'until main_loop; next',
    run: (session) => running(session, stepOver(session), 'next'),
  }),
  command({
    name: 'finish',
    usesNoFiles: true,
    parameters: [],
    summary: 'Run until this routine or interrupt handler has returned',
    example: 'until read_mouse; finish',
    run: (session) => running(session, finish(session)),
  }),
  command({
    name: 'until',
    usesNoFiles: true,
    parameters: [codeAddress],
    summary: 'Run until the CPU next arrives at an address',
    example: 'until main_loop',
    run: (session, address) => running(session, until(session, address)),
  }),
  command({
    name: 'unpack',
    usesNoFiles: true,
    parameters: [],
    summary: 'Run until the CPU arrives at code that is not in memory now',
    details:
      "That is a crunched program's real entry, or that of the next part from a loader. Give it again after a cruncher " +
      'that first moves itself. It passes over code that is left again within a frame.',
    example: 'break main_loop; unpack',
    run: (session) => running(session, untilUnpacked(session)),
  }),
  command({
    name: 'frame',
    usesNoFiles: true,
    parameters: [optional(count('N'))],
    summary: 'Run to the start of the next frame, or of the Nth from here',
    example: 'frame 100',
    run: (session, n = 1) => running(session, frames(session, n), `frame ${n}`),
  }),
  command({
    name: 'line',
    usesNoFiles: true,
    parameters: [optional(count('N'))],
    summary: 'Run to the start of the next beam line, or of the Nth from here',
    example: 'frame; line 44; print vpos',
    run: (session, n = 1) => running(session, lines(session, n), `line ${n}`),
  }),
  command({
    name: 'reset',
    usesNoFiles: true,
    parameters: [],
    summary: 'Reset the machine',
    details:
      'A program that runs with no ROM is loaded again and waits at its entry. Breakpoints and names stay, ' +
      'and `frame` and `cycle` count on.',
    example: 'frame 10; reset',
    run(session) {
      session.reset();
      return stopReport(session, { ...DONE, cause: 'reset' });
    },
  }),
  command({
    name: 'speed',
    usesNoFiles: true,
    parameters: [optional(choice(['real', 'warp']))],
    summary: "Keep the Amiga's own pace, or go as fast as possible",
    details: '`halfbrite run` always goes as fast as possible. The guest cannot tell the difference.',
    example: 'speed warp',
    run(session, speed = session.speed) {
      session.speed = speed;
      return { data: { speed }, lines: [`speed ${speed}`] };
    },
  }),
];
