import { command, Status } from '../language/command.ts';
import { perform } from '../language/interpreter.ts';
import { file } from '../language/parameters.ts';
import { readUnpacked } from '../loading/roms.ts';
import { stopReport } from '../running/report.ts';
import { DONE } from '../running/stop-event.ts';
import { breakpointAdvice, missingBreakpoints } from '../states/breakpoints.ts';
import { loadState } from '../states/load.ts';
import { saveState } from '../states/save.ts';
import { counted } from '../text.ts';

/** A state may come from anywhere, so it gets no other command run. */
const SETS_A_STOP = /^(break( |$)|[ra]?watch$|log$|freeze\.)/;

export const stateCommands = [
  command({
    name: 'save',
    parameters: [file()],
    summary: "Save the machine's state, with its disks, the program's names and the breakpoints",
    details: '`load` and `halfbrite FILE` open it. A ROM is named by its hash, and is not in the file.',
    example: 'frame 100; save realm.state',
    run(session, file) {
      const { frame, cycle } = session.machine;
      saveState(session, file);
      return { data: { file, frame, cycle }, lines: [`wrote ${file}, the state at frame ${frame}`] };
    },
  }),
  command({
    name: 'load',
    parameters: [file()],
    summary: 'Go on from a saved state',
    details: 'Breakpoints stay. The history starts again from there.',
    example: 'frame 100; save realm.state; frame 50; load realm.state',
    run(session, file) {
      const lost = session.disks.unsaved.map(
        (disk) => `${disk} had unsaved writes; the state's disks take its place`,
      );
      loadState(session, file, readUnpacked(session.files, file));
      const { data, lines = [] } = stopReport(session, { ...DONE, cause: `loaded ${file}` });
      return {
        data: { file, ...data },
        lines: [...lines, ...lost, ...breakpointAdvice(session.breakpoints)],
      };
    },
  }),
  command({
    name: 'breaks restore',
    usesNoFiles: true,
    parameters: [],
    summary: 'Set the breakpoints that were saved with the state that was last loaded',
    example: 'break fill; save realm.state; delete; load realm.state; breaks restore',
    *run(session) {
      const { breakpoints } = session;
      const setters = session.commands.filter(({ name }) => SETS_A_STOP.test(name));
      const troubles = [];
      const missing = missingBreakpoints(breakpoints);
      for (const { command, enabled } of missing) {
        const { status, lines = [] } = yield* perform(session, command, 'dropped ', setters);
        if (status === Status.Mistake) troubles.push(lines.join(' '));
        else breakpoints.numbered(breakpoints.nextNumber - 1).enabled = enabled;
      }
      const count = missing.length - troubles.length;
      return { data: { count }, lines: [`set ${counted(count, 'breakpoint')}`, ...troubles] };
    },
  }),
];
