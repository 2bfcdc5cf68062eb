/** The commands that show how the program got here, and where it goes next. */
import { hex } from '../../cpu/numbers.ts';
import { command, type Task } from '../language/command.ts';
import { file, integer } from '../language/parameters.ts';
import { backtrace } from '../probes/accesses.ts';
import { describeVector } from '../probes/vectors.ts';
import { addressRegisters, dataRegisters } from '../registers.ts';
import { running } from '../running/report.ts';
import { step } from '../running/stepping.ts';
import { DONE, type StopEvent } from '../running/stop-event.ts';
import type { Session } from '../session.ts';
import { counted, printable } from '../text.ts';
import { instructionText, listingRow } from '../views/listing.ts';

const MOST_TRACED = 1_000_000;
const traced = [...dataRegisters, ...addressRegisters, 'sr'] as const;

function* trace(session: Session, count: number, lines: string[]): Task<StopEvent> {
  const { machine, names } = session;
  let stop = DONE;
  while (lines.length < count && stop === DONE) {
    const { frame, beam, cycle } = machine;
    const [row, before] = [listingRow(session, session.pc), traced.map((name) => machine.register(name))];
    const caller = machine.probes.calls.at(0);
    stop = yield* step(session, 1);
    if (machine.cycle === cycle) break;
    const entered = machine.probes.calls.find(({ serial }) => serial > (caller?.serial ?? 0));
    const changes = traced.flatMap((name, index) =>
      machine.register(name) === before[index]
        ? []
        : `${name}=${hex(machine.register(name), name === 'sr' ? 4 : 8)}`,
    );
    const cause = entered?.vector ? describeVector(entered.vector) : undefined;
    const what = cause?.endsWith('interrupt') ? `(${cause})` : instructionText(row);
    const when = `${frame} ${String(beam.vpos).padStart(3)},${String(beam.hpos).padEnd(3)}`;
    lines.push(
      `${when} ${names.describe(row.address).padEnd(32)} ${what.padEnd(36)} ${changes.join(' ')}`.trimEnd(),
    );
  }
  return stop;
}

export const callCommands = [
  command({
    name: 'bt',
    usesNoFiles: true,
    parameters: [],
    summary: 'Show the calls and exceptions that led here',
    details:
      'Calls are tracked as they are made, so it needs neither symbols nor frame pointers, and it follows task ' +
      'switches. A routine that is reached by a jump counts as part of the one that jumped.',
    example: 'until read_mouse; bt',
    run({ machine, names, pc }) {
      const { calls } = machine.probes;
      const frames = calls.map(({ entry, site, vector }) => ({
        entry,
        symbol: names.symbol(entry) ?? null,
        site,
        vector,
      }));
      return {
        data: { pc, stack: calls.map(({ entry }) => entry), frames },
        lines: backtrace(names, pc, calls),
      };
    },
  }),
  command({
    name: 'trace',
    parameters: [file(), integer('N', 1, MOST_TRACED)],
    summary: 'Run N instructions and write a line for each',
    details:
      'A line has the frame, the beam, the address, the instruction and the registers that it changed.',
    example: 'frame 100; trace steps.txt 1000',
    *run(session, file, count) {
      session.files.checkWritable(file);
      const lines: string[] = [];
      const report = yield* running(session, trace(session, count, lines));
      session.files.write(file, printable(lines.map((line) => `${line}\n`).join('')));
      return {
        ...report,
        data: { ...report.data, file, instructions: lines.length },
        lines: [...(report.lines ?? []), `wrote ${file}, ${counted(lines.length, 'instruction')}`],
      };
    },
  }),
];
