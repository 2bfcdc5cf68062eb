/** The command table. Parsing, completion, `help` and the manual's reference page all come from it. */
import { backCommands } from './back.ts';
import { busCommands } from './bus.ts';
import { callCommands } from './calls.ts';
import { changeCommands } from './change.ts';
import { breakCheckCommand, checkCommands } from './check.ts';
import { chipCommands } from './chips.ts';
import { clockScanCommand } from './clock-scan.ts';
import { clockCommands } from './clocks.ts';
import { contourCommands } from './contour.ts';
import { coverCommands } from './cover.ts';
import { diskContentCommands } from './disk-contents.ts';
import { diskCommands } from './disks.ts';
import { eventCommands } from './events.ts';
import { expectCommands } from './expect.ts';
import { exportCommand } from './export.ts';
import { fileCommands } from './files.ts';
import { joystickCommands } from './joystick.ts';
import { keyCommands } from './keys.ts';
import type { CommandGroup } from './language/command.ts';
import { callStopCommands, pastCallsCommand } from './library-calls.ts';
import { lookCommands } from './look.ts';
import { mapCommands } from './map.ts';
import { mouseCommands } from './mouse.ts';
import { nameCommands } from './names.ts';
import { overrunsCommand } from './overruns.ts';
import { patchCommands } from './patches.ts';
import { pictureCommands } from './pictures.ts';
import { playingCommands } from './playing.ts';
import { profileCommands } from './profile.ts';
import { readsCommands } from './reads.ts';
import { recordCommand } from './record.ts';
import { recordCommands } from './records.ts';
import { rescueCommands } from './rescues.ts';
import { ripCommand } from './rip.ts';
import { runCommands } from './run.ts';
import { screenCommands } from './screen.ts';
import { searchCommands } from './search.ts';
import { breakLoadCommand, segmentsCommand } from './segments.ts';
import { serialCommands } from './serial.ts';
import { sessionCommands } from './session.ts';
import { sourceCommands } from './source.ts';
import { stateCommands } from './states.ts';
import { stopCommands } from './stop.ts';
import { expectTextCommand, textCommands } from './text.ts';
import { whoCommands } from './who.ts';
import { whyCommands } from './why.ts';
import { wireCommands } from './wires.ts';

export const commandGroups: readonly CommandGroup[] = [
  { title: 'Run', commands: runCommands },
  { title: 'Back', commands: backCommands },
  {
    title: 'Stop',
    commands: [...stopCommands, ...eventCommands, breakLoadCommand, ...callStopCommands, breakCheckCommand],
  },
  { title: 'Look', commands: [...lookCommands, ...callCommands, segmentsCommand] },
  {
    title: 'Ask',
    commands: [
      ...whoCommands,
      ...whyCommands,
      ...readsCommands,
      ...coverCommands,
      pastCallsCommand,
      clockScanCommand,
      ...profileCommands,
      ...busCommands,
      overrunsCommand,
    ],
  },
  { title: 'Map', commands: [...mapCommands, exportCommand] },
  { title: 'Search', commands: searchCommands },
  { title: 'Chips', commands: chipCommands },
  { title: 'Pictures', commands: [...pictureCommands, ripCommand] },
  { title: 'Text', commands: textCommands },
  { title: 'Source', commands: sourceCommands },
  { title: 'Contour', commands: contourCommands },
  { title: 'Clocks', commands: clockCommands },
  { title: 'Names', commands: [...nameCommands, ...recordCommands] },
  { title: 'Change', commands: [...changeCommands, ...patchCommands] },
  {
    title: 'Input',
    commands: [...mouseCommands, ...keyCommands, ...joystickCommands, ...serialCommands, ...wireCommands],
  },
  { title: 'Disks', commands: [...diskCommands, ...diskContentCommands] },
  { title: 'Files', commands: [...fileCommands, recordCommand, ...stateCommands] },
  { title: 'Check', commands: [...checkCommands, ...expectCommands, expectTextCommand] },
  { title: 'Screen', commands: screenCommands },
  { title: 'Play', commands: playingCommands },
  { title: 'Session', commands: [...rescueCommands, ...sessionCommands] },
];
