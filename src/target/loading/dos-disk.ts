/** Runs a disk on the OS stand-in: its boot block or, if that only starts AmigaDOS, the programs that the shell would. */
import { at, attempt, UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { BOOT_BLOCK_BYTES, hasBootCode } from '../../formats/disks/boot-block.ts';
import { readDisk } from '../../formats/disks/mfm.ts';
import { Volume, type Entry } from '../../formats/disks/volume.ts';
import { decodeHunk } from '../../formats/programs/hunk-reader.ts';
import type { Program } from '../../formats/programs/program.ts';
import type { Files } from '../../host/files.ts';
import { commandLine } from '../../os/files/command-line.ts';
import { shownPath } from '../../os/files/paths.ts';
import { isProgram, Script } from '../../os/files/script.ts';
import { placeBootBlock, placeInTurn } from '../../os/placement.ts';
import type { Launch } from '../../os/stand-in.ts';
import { diskAsKept } from '../media/disks.ts';
import type { Target } from '../target.ts';
import { onStandIn, startBootBlock, type LaunchOptions } from './launch.ts';

const STARTUP_SEQUENCE = ['s', 'startup-sequence'];
/** A boot block that has not started AmigaDOS by then is the disk's program, or waits for the user. */
const BOOT_FRAMES = 500;
const MOST_NAMED = 40;

function some(names: Iterable<string>): string {
  const all = [...names];
  const more = all.length > MOST_NAMED ? [`and ${all.length - MOST_NAMED} more`] : [];
  return [...all.slice(0, MOST_NAMED), ...more].join(', ');
}

function advice(volume: Volume): string {
  const isSoundProgram = (entry: Entry) => attempt(() => isProgram(volume, entry)) === true;
  const programs = volume
    .list()
    .entries.filter(isSoundProgram)
    .map(({ path }) => shownPath(path));
  return programs.length > 0
    ? `--start takes one of its programs: ${some(programs)}`
    : 'the disk has no programs';
}

function whyNothingRuns({ missing, loadsWorkbench }: Script): string {
  if (loadsWorkbench) return 'loads the Workbench, which needs a Kickstart (use --rom)';
  return missing.size > 0 ? `names what is not on the disk: ${some(missing)}` : 'runs no program';
}

function readScript(volume: Volume, command?: string): Script {
  const script = new Script(volume);
  if (command === undefined) {
    const file = volume.find(STARTUP_SEQUENCE);
    if (!file) throw new UserError(`the disk has no ${shownPath(STARTUP_SEQUENCE)} (${advice(volume)})`);
    script.execute(file);
  } else {
    // The host's shell has taken the quotes off a name with spaces.
    script.follow([volume.find(command.split('/')) ? `"${command}"` : command]);
  }
  if (script.programs.length > 0) return script;
  const subject = command === undefined ? "the disk's startup-sequence" : '--start';
  throw new UserError(`${subject} ${whyNothingRuns(script)} (${advice(volume)})`);
}

function notesOn({ programs, passedOver, missing }: Script): string[] {
  const names = programs.map(({ file }) => shownPath(file.path));
  return [
    `running ${names.join(', then ')}${names.length > 1 ? '; --start NAME runs one alone' : ''}`,
    ...(passedOver.size > 0 ? [`passed over the shell's ${some(passedOver)}`] : []),
    ...(missing.size > 0 ? [`passed over what is not on the disk: ${some(missing)}`] : []),
  ];
}

function plan(disk: Disk, { start, args, sizes = {} }: LaunchOptions) {
  const volume = new Volume(disk);
  const script = readScript(volume, start);
  const executables = script.programs.map(({ file }) =>
    at(shownPath(file.path), () => decodeHunk(volume.read(file))),
  );
  const [first, ...later] = placeInTurn(executables, sizes).map((program, index) => {
    const { file, ...invocation } = script.programs[index];
    const given = index === executables.length - 1 ? commandLine(args) : '';
    const line = [invocation.arguments, given].filter(Boolean).join(' ');
    return {
      ...invocation,
      arguments: line,
      path: file.path,
      program,
      overlays: executables[index].overlays,
    };
  });
  const { path, ...command } = first;
  const launch = { ...command, kind: 'executable', disk: { path, later, assigns: script.assigns } } as const;
  return { launch, last: executables[executables.length - 1], notes: notesOn(script) };
}

/** Tries it out on `trial`, which is of no use afterwards. */
function onlyStartsDos(block: Buffer, trial: () => Target): boolean {
  if (!block.includes('dos.library')) return false;
  const target = trial();
  target.runner.frameLimit = BOOT_FRAMES;
  Array.from(target.runner.run());
  return target.pc === target.os?.standIn.rom.labels.host_start_dos;
}

/**
 * `program` is the last that will run, and the one whose sections the session knows. A disk with none to run still
 * opens at its boot block, if it has one, so that it can be looked at.
 */
export function startDisk(
  files: Files,
  file: string,
  options: LaunchOptions,
): { target: Target; program?: Program } {
  const open = (launch: Omit<Launch, 'name'>) =>
    onStandIn(files, file, launch, options, ({ disks }) => disks.insert(0, file));
  const bootBlock = { kind: 'boot block', program: placeBootBlock(options.sizes ?? {}) } as const;
  const disk = diskAsKept(files, file);
  const block = Buffer.from(readDisk(disk, 0, BOOT_BLOCK_BYTES) ?? []);
  const boots = options.start === undefined && hasBootCode(block);
  const trial = () => startBootBlock(files, file, disk, { ...options, args: [] });
  if (boots && !onlyStartsDos(block, trial)) return { target: open(bootBlock) };

  const planned = attempt(() => plan(disk, options));
  if (planned instanceof Error) {
    if (boots) return { target: open({ ...bootBlock, obstacle: planned.message }) };
    const lack = options.start === undefined ? 'has no boot block, and ' : '';
    throw new UserError(`${file}: ${lack}${planned.message}`);
  }
  const { launch, last, notes } = planned;
  const target = open(launch);
  target.layout.bases = (launch.disk.later.at(-1) ?? launch).program.segments.map(({ address }) => address);
  target.notes.push(...notes);
  return { target, program: last };
}
