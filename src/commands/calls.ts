/** The commands that show how the program got here, and where it goes next. */
import { counted } from '../base/text.ts';
import { trace } from '../questions/views/trace.ts';
import { backtrace } from '../target/stops/accesses.ts';
import { command } from './language/command.ts';
import { file, integer } from './language/parameters.ts';
import { running } from './stop-report.ts';

const MOST_TRACED = 1_000_000;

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
    *run(target, file, count) {
      target.files.checkWritable(file);
      const lines: string[] = [];
      const report = yield* running(
        target,
        trace(target, count, (line) => lines.push(`${line}\n`)),
      );
      target.files.write(file, lines.join(''));
      return {
        ...report,
        data: { ...report.data, file, instructions: lines.length },
        lines: [...(report.lines ?? []), `wrote ${file}, ${counted(lines.length, 'instruction')}`],
      };
    },
  }),
];
