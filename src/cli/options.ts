/** The command line's options, with the checks that their values must pass. */
import type { Options } from 'yargs';
import { at, quote, UserError } from '../base/errors.ts';
import { inRange } from '../base/ranges.ts';
import { cellKinds } from '../commands/language/viewpoint.ts';
import { colourDepths } from '../formats/pictures/blocks.ts';
import { modelNames } from '../machine/models.ts';
import { chipSizes, fastSizes, slowSizes } from '../machine/ram-sizes.ts';
import { ADDRESS_MASK } from '../machine/regions.ts';
import { DEFAULT_BUDGET_MB } from '../target/history/recording.ts';
import { constant } from '../target/names/evaluation.ts';
import { DEFAULT_MAX_FRAMES } from '../target/running/runner.ts';
import { crops } from '../video/picture.ts';

type Given = string | string[];

/** Of an option that is given twice, the last counts. */
const single = <Value>(describe: string, read: (text: string) => Value) =>
  ({
    describe,
    type: 'string',
    requiresArg: true,
    coerce: (given: Given) => read([given].flat().pop() ?? ''),
  }) as const;

export const text = (describe: string) => single(describe, (given) => given);

const repeatable = (describe: string) =>
  ({ describe, type: 'string', requiresArg: true, coerce: (given: Given) => [given].flat() }) as const;

const flag = (describe: string) => ({ describe, type: 'boolean' }) as const;

export const integer = (name: string, describe: string, highest: number) =>
  single(describe, (given) => at(`--${name}`, () => inRange('it', constant(given), 0, highest)));

export const oneOf = <Value>(name: string, describe: string, values: readonly Value[]) =>
  single(`${describe}: ${values.join(', ')}`, (given) => {
    const value = values.find((candidate) => String(candidate) === given.toLowerCase());
    if (value === undefined)
      throw new UserError(`--${name}: ${quote(given)} is not one of ${values.join(', ')}`);
    return value;
  });

/** Under a heading in the help. */
function grouped<Group extends Record<string, Options>>(group: string, options: Group): Group {
  for (const option of Object.values(options)) option.group = group;
  return options;
}

export const sourceOptions = grouped('Assembler source:', {
  D: repeatable('NAME[=VALUE] to define'),
  I: repeatable('A folder in which to look for included files'),
  link: { ...repeatable('Further sources of the same program'), array: true },
});

const programOptions = grouped('The program:', {
  sample: text('A bundled sample: realm, city'),
  at: integer('at', 'Load FILE as raw bytes at this address, and start there', ADDRESS_MASK),
  hooks: repeatable('A file of names, besides PROGRAM.hooks; FILE@BASE adds BASE'),
  workbench: flag('Start the program as the Workbench does, and not as the shell does'),
  'no-names': flag("Leave out the program's own symbols and PROGRAM.hooks"),
});

const machineOptions = grouped('The machine:', {
  rom: text('A ROM\'s file, or a name that "halfbrite roms" lists; with none, the built-in OS stand-in'),
  ext: text('An extended ROM, at $E00000'),
  model: oneOf('model', 'Which Amiga', modelNames),
  chip: oneOf('chip', 'KiB of chip RAM', chipSizes),
  slow: oneOf('slow', 'KiB of slow RAM', slowSizes),
  fast: oneOf('fast', 'KiB of fast RAM', fastSizes),
  ntsc: flag('An NTSC machine, not a PAL one'),
  'random-ram': integer(
    'random-ram',
    'Start with RAM that is filled at random from this seed, not with zeros',
    2 ** 31 - 1,
  ),
  'render-all': flag('Draw the pixels of every frame, even if nobody looks'),
  history: integer('history', `MiB for going back in time (default ${DEFAULT_BUDGET_MB})`, 1 << 16),
});

const diskOptions = grouped('Disks:', {
  df0: text('A disk image for the first drive'),
  df1: text('A disk image for the second drive'),
  df2: text('A disk image for the third drive'),
  df3: text('A disk image for the fourth drive'),
  start: text("A program on the disk, with its arguments, to run in place of the disk's own start"),
  drives: oneOf('drives', 'How many drives to connect, even if empty', [1, 2, 3, 4]),
  'save-disks': flag("Save the guest's writes over the images, on ejecting and at the end"),
  drive: repeatable('NAME=PLACE: a folder, an archive or a hard disk file as a volume'),
  'save-files': flag("Save the guest's writes to a folder in that folder, at the end"),
  'write-protect': flag('Write-protect every disk'),
});

const scriptOptions = grouped('Commands and output:', {
  x: repeatable('Debugger commands: "CMD; CMD". The command "help" lists them'),
  script: repeatable('A file of debugger commands; - is stdin'),
  crop: oneOf('crop', 'What a dump shows', crops),
  serial: text('A file for what the guest sends to the serial port; - is stdout'),
  audio: text('A WAV file for what the guest plays'),
  'raw-audio': flag("Leave the Amiga's filters out of that file"),
});

export const sessionOptions = {
  ...programOptions,
  ...sourceOptions,
  ...machineOptions,
  ...diskOptions,
  ...scriptOptions,
};

export const screenOptions = grouped('The screen:', {
  watch: flag('Load the program again when it or one of its sources changes'),
  build: text('With --watch: a shell command to run first, and whenever a file under this folder changes'),
  fresh: flag("Start without what was kept from last time: the guest's saves, breakpoints and clocks"),
  colors: oneOf('colors', "The terminal's colours", colourDepths),
  cells: oneOf('cells', 'The block characters or the real pixels to draw with', cellKinds),
});

const to = () => text('The ID of the screen, if several are running');

export const attachOptions = grouped('The screen and its commands:', {
  to: to(),
  x: { ...scriptOptions.x },
  script: { ...scriptOptions.script },
  crop: { ...scriptOptions.crop },
  json: flag('Print one JSON object for each command'),
  audio: text("- streams the screen's sound to stdout, as WAV"),
});

export const gdbOptions = grouped('The connection:', {
  port: integer('port', 'Wait for gdb on this port of 127.0.0.1; 0 takes a free one', 0xffff),
  stdio: flag('Talk to gdb on stdin and stdout: target remote | halfbrite gdb FILE --stdio'),
  attach: flag('Debug the machine of a screen that is running'),
  to: to(),
});

export const mcpOptions = grouped('The connection:', {
  attach: flag('Work the machine of a screen that is running'),
  to: to(),
});

export const runOptions = grouped('The run:', {
  frames: integer('frames', 'How many frames to run after the commands', 2 ** 31 - 1),
  dump: text('A file for the last frame: .png, .ppm, .iff, .ans or .idx'),
  'max-frames': integer('max-frames', `The whole run's limit (default ${DEFAULT_MAX_FRAMES})`, 2 ** 31 - 1),
  json: flag('Print one JSON object for each command'),
  check: flag('Look for mistakes at the end, and exit with status 5 if there is one'),
  stats: flag('Report frames and speed on stderr'),
});
