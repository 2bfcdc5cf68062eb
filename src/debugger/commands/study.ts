/** The commands that show what a hook file declares. */
import { command } from '../command.ts';

export const studyCommands = [
  command({
    name: 'clocks',
    parameters: [],
    summary: 'Show how often each declared clock has ticked, and its intervals in emulated ms',
    example: 'frame 100; clocks',
    run(session) {
      const clocks = session.clocks.readings();
      if (clocks.length === 0)
        return { data: { clocks }, lines: ['no hook file has a "clock NAME ADDR" line'] };
      const rows = clocks.map(({ name, count, lastMs, minMs, medianMs, maxMs }) => [
        name,
        String(count),
        ...[lastMs, minMs, medianMs, maxMs].map((ms) => ms?.toFixed(2) ?? '-'),
      ]);
      return { data: { clocks }, table: [['clock', 'count', 'last ms', 'min', 'median', 'max'], ...rows] };
    },
  }),
  command({
    name: 'clocks reset',
    parameters: [],
    summary: 'Start counting and measuring afresh',
    example: 'frame 100; clocks reset; frame 50; clocks',
    run(session) {
      session.clocks.reset();
      return { data: { clocks: session.clocks.readings() }, lines: ['clocks reset'] };
    },
  }),
];
