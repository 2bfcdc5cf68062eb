import { command } from '../language/command.ts';
import { file } from '../language/parameters.ts';
import { readUnpacked } from '../loading/roms.ts';
import { DONE } from '../running/traps.ts';
import { loadState } from '../states/load.ts';
import { saveState } from '../states/save.ts';
import { stopReport } from './run.ts';

export const stateCommands = [
  command({
    name: 'save',
    parameters: [file()],
    summary: "Save the machine's state, with its disks and the program's names",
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
      return { data: { file, ...data }, lines: [...lines, ...lost] };
    },
  }),
];
