/** Starts a program, or a volume's startup-sequence, under a real ROM. Its files are a drive of the file board. */
import path from 'node:path';
import { at, UserError } from '../../base/errors.ts';
import { decodeAdf } from '../../formats/disks/adf.ts';
import { encodeHunk } from '../../formats/programs/hunk.ts';
import type { Executable } from '../../formats/programs/hunk-reader.ts';
import { identifyRom } from '../../formats/rom.ts';
import { isFolder, itemAt } from '../../formats/tree.ts';
import { boardRom, createMachine, standInRom } from '../../host/core.ts';
import type { Files } from '../../host/files.ts';
import type { MachineConfig } from '../../machine/config.ts';
import { completeSizes, type RamSizes } from '../../machine/ram-sizes.ts';
import { FileBoard, type BootDrive } from '../../os/board/board.ts';
import { bootFloppy } from '../../os/board/boot-floppy.ts';
import { MOST_MOUNTS } from '../../os/board/layout.ts';
import { rehearse, type Awaited } from '../../os/board/rehearsal.ts';
import { hunksOf, isFixed } from '../../os/boot-disk.ts';
import { commandLine } from '../../os/files/command-line.ts';
import { openHost, volumeOf } from '../media/guest-files.ts';
import { withCommand, type MadeCommand } from '../media/made-command.ts';
import { Target } from '../target.ts';
import { lastProgramIn, STARTUP_SEQUENCE } from './dos-disk.ts';
import type { RomOptions } from './found-roms.ts';
import { canReadItself, refuseArguments, type LaunchOptions } from './launch.ts';
import { fillRam } from './random-ram.ts';
import { readRom, romAdvice } from './roms.ts';

export interface RomLaunch {
  readonly files: Files;
  /** What was opened. */
  readonly file: string;
  readonly rom: Uint8Array;
  readonly options: LaunchOptions & RomOptions;
  /** What a ROM allocates while it boots depends on the drives and the disks in them, so this must fit them all. */
  readonly fitDisks: (target: Target) => void;
}

interface Boot extends BootDrive {
  /** For the shell. */
  readonly line?: string;
  readonly made?: MadeCommand;
}

/** What to try for the RAM sizes that are not given. AROS leaves a program little of the default. */
const GROWTH = [{}, { chipKb: 1024 }, { chipKb: 1024, fastKb: 8192 }];
/** Earlier ROMs do not know every kind of relocation. */
const FIRST_WHOLE_LOADER = 39;
/** It means the same to every shell. */
const PLAIN_NAME = /^[\w.,! -]{1,30}$/;
/** Not executable, not readable, or a script. */
const NOT_A_COMMAND = 0x4a;

function configOf({ files, rom, options }: RomLaunch, least?: Partial<RamSizes>): MachineConfig {
  const { ext, sizes, leastSizes, ntsc = false } = options;
  const extendedRom = ext === undefined ? undefined : readRom(files, ext);
  return { ...completeSizes(sizes, { ...leastSizes, ...least }), ntsc, rom, extendedRom };
}

/** With a file board if there is a drive for it, and with the boot floppy if one of those is to be booted. */
function targetOf(launch: RomLaunch, boot?: Boot, least?: Partial<RamSizes>): Target {
  const { files, file, options } = launch;
  const config = configOf(launch, least);
  const machine = createMachine(options.volumes?.length ? { ...config, hasFileBoard: true } : config);
  fillRam(machine, options.ramSeed);
  const target = new Target(machine, path.basename(file), files);
  if (!options.volumes?.length) return target;
  const opened = openHost(files, undefined, options);
  if (opened.host.places.size > MOST_MOUNTS) throw new UserError(`a ROM gets at most ${MOST_MOUNTS} drives`);
  const host = withCommand(opened.host, boot?.name, boot?.made);
  const drive = boot && { name: boot.name, hasScript: boot.hasScript };
  const board = new FileBoard(target.machine, boardRom(), host, drive);
  board.fit();
  target.romLink.mount({ board, host, made: boot?.made });
  target.notes.push(...opened.notes);
  if (boot) target.disks.insertMade(0, decodeAdf(bootFloppy(standInRom(), board.rom, boot.line)));
  return target;
}

/** It boots whatever is put in df0. */
export function openRom(launch: RomLaunch): Target {
  refuseArguments(`${launch.file}: what a ROM boots`, launch.options.args);
  return targetOf(launch);
}

/** The session begins at power-on, and already knows what a spare machine has found at the awaited command. */
function rehearsed(launch: RomLaunch, boot: Boot, awaited?: Awaited, growth = GROWTH) {
  for (const sizes of growth) {
    const spare = targetOf(launch, boot, sizes);
    launch.fitDisks(spare);
    const { board } = spare.romLink.mounted ?? {};
    const rehearsal = board && rehearse(spare.machine, board, awaited);
    if (!rehearsal) continue;
    const target = targetOf(launch, boot, sizes);
    const { chipKb, fastKb } = target.machine.config;
    if (sizes !== GROWTH[0])
      target.notes.push(
        `the ROM needs more RAM to load ${launch.file}: using --chip ${chipKb} --fast ${fastKb}`,
      );
    return { target, ...rehearsal };
  }
  const [cause = 'it is no Kickstart from 1.2 on, or lacks --ext or RAM'] = romAdvice(launch.rom);
  throw new UserError(`${launch.file}: the ROM did not load it: ${cause}`);
}

/** `place` becomes DH0, or the first such name that is free. */
function withBootDrive(launch: RomLaunch, place: string): [RomLaunch, name: string] {
  const { volumes = [] } = launch.options;
  const taken = volumes.map((volume) => volumeOf(volume)[0]);
  let unit = 0;
  while (taken.includes(`dh${unit}`)) unit++;
  const options = { ...launch.options, volumes: [`dh${unit}=${place}`, ...volumes] };
  return [{ ...launch, options }, `dh${unit}`];
}

/** If so, it keeps its name and can read its own file. */
function loadsAsItIs({ files, file, rom }: RomLaunch, { overlays }: Executable): boolean {
  const name = path.basename(file);
  const { protection = 0 } = itemAt(files.folder(path.dirname(file)), [name]) ?? {};
  const hasLoader = overlays !== undefined || (identifyRom(rom)?.version ?? 0) >= FIRST_WHOLE_LOADER;
  return hasLoader && PLAIN_NAME.test(name) && !(protection & NOT_A_COMMAND) && canReadItself(files, file);
}

export function bootProgram(given: RomLaunch, program: Executable): Target {
  const { file, options } = given;
  const [launch, name] = withBootDrive(given, path.dirname(file));
  const sections = at(file, () => hunksOf(program, standInRom()));
  const isAsItIs = sections.length === program.sections.length && loadsAsItIs(launch, program);
  if (program.overlays && !isAsItIs)
    throw new UserError(`${file}: has overlays, so the ROM needs it unpacked, and with a plain name`);
  const command = isAsItIs
    ? path.basename(file)
    : `${path
        .parse(file)
        .base.replace(/[^\w.]/g, '_')
        .slice(0, 26)}.exe`;
  const made = isAsItIs
    ? undefined
    : { name: command, bytes: encodeHunk({ sections, symbols: [], lines: [] }) };
  const line = commandLine([`${name.toUpperCase()}:${command}`, ...(options.args ?? [])]);
  // Only fast RAM keeps the ROM's OS and the hunks clear of fixed addresses.
  const growth = program.sections.some(isFixed) ? GROWTH.slice(-1) : GROWTH;
  const boot = { name, hasScript: false, line, made };
  const { target, hunks, landmarks } = rehearsed(
    launch,
    boot,
    { command, hunkCount: sections.length },
    growth,
  );
  target.layout.bases = hunks
    .slice(-program.sections.length)
    .map((hunk, index) => program.sections[index].origin ?? hunk);
  const kind = program.entry ? 'executable' : 'source';
  target.romLink.use({ kind, command, program: { entry: hunks[0] }, landmarks });
  return target;
}

/** The run ends with the last program of the script, as it does with no ROM. */
function bootScript(launch: RomLaunch, name: string, place: string): Target {
  refuseArguments(`${place}: a startup-sequence under a ROM`, launch.options.args);
  const { target, hunks, landmarks } = rehearsed(launch, { name, hasScript: true });
  const last = lastProgramIn(() => launch.files.folder(place));
  const command = last?.isEnd ? last.name : undefined;
  target.romLink.use({ kind: 'executable', command, program: { entry: hunks[0] }, landmarks });
  return target;
}

export const bootVolume = (given: RomLaunch) => bootScript(...withBootDrive(given, given.file), given.file);

function hasScript(files: Files, place: string): boolean {
  const script = itemAt(files.folder(place), STARTUP_SEQUENCE);
  return script !== undefined && !isFolder(script);
}

/** For a ROM that has nothing else to boot: from the first `--drive` that has a startup-sequence, if any has. */
export function bootDrives(launch: RomLaunch): Target {
  const first = launch.options.volumes?.map(volumeOf).find(([, place]) => hasScript(launch.files, place));
  return first ? bootScript(launch, ...first) : openRom(launch);
}
