/** Opens a session on a ROM, a disk, a source, raw bytes or a bundled sample. */
import { at, attempt, UserError } from '../../base/errors.ts';
import { foreignArchive } from '../../formats/archives/foreign.ts';
import { decodeAdf, isAdfName } from '../../formats/disks/adf.ts';
import { isDiskImage } from '../../formats/disks/image.ts';
import { decodeExecutable } from '../../formats/programs/executables.ts';
import { isHunkFile } from '../../formats/programs/hunk-reader.ts';
import { rawProgram, type Program } from '../../formats/programs/program.ts';
import { isSlave } from '../../formats/programs/slave.ts';
import { isRom } from '../../formats/rom.ts';
import { isStateFile } from '../../formats/state-file.ts';
import { Files } from '../../host/files.ts';
import { sampleSource } from '../../host/samples.ts';
import { otherPartitions } from '../media/contents.ts';
import { driveNames } from '../media/disks.ts';
import { volumeOf } from '../media/guest-files.ts';
import { fileKey } from '../names/layout.ts';
import { loadStartingNames } from '../names/starting-names.ts';
import { openState } from '../states/load.ts';
import type { Target } from '../target.ts';
import { assembleFile, LINK_ORDER, type SourceOptions } from './assembly.ts';
import { choose } from './choice.ts';
import { beginsWithBootBlock, diskImageOf } from './disk-image.ts';
import {
  lastProgramIn,
  programOnDisk,
  runsPrograms,
  startDisk,
  startFolder,
  type LastProgram,
} from './dos-disk.ts';
import { insertLaterDisks } from './later-disks.ts';
import { withRomFiles, type RomOptions } from './found-roms.ts';
import { refuseArguments, startBootBlock, startProgram, type LaunchOptions } from './launch.ts';
import { bootDrives, bootProgram, bootVolume, openRom, type RomLaunch } from './rom-launch.ts';
import { readRom, readUnpacked, romAdvice } from './roms.ts';
import { startInstall } from './slave.ts';

const DEFAULT_SAMPLE = 'realm';
const SOURCE_NAME = /\.(s|asm)$/i;

export interface OpenOptions extends SourceOptions, LaunchOptions, RomOptions {
  readonly file?: string;
  readonly sample?: string;
  /** Takes `file` as raw bytes for this address. */
  readonly at?: number;
  readonly hooks?: readonly string[];
  /** The program's own names and source lines are left out, and so is the hook file beside it. */
  readonly noNames?: boolean;
  /** Image files, by drive. */
  readonly disks?: readonly (string | undefined)[];
  readonly drives?: number;
  readonly saveDisks?: boolean;
}

const romLaunch = (files: Files, file: string, rom: Uint8Array, options: OpenOptions): RomLaunch => ({
  files,
  file,
  rom,
  options,
  fitDisks: (target) => fitDisks(target, options),
});

/** For what starts from the boot floppy. */
function bootLaunch(files: Files, file: string, rom: string, options: OpenOptions): RomLaunch {
  if (options.disks?.[0] !== undefined)
    throw new UserError(`with --rom, ${file} boots from df0: give the disk as --df1`);
  return romLaunch(files, file, readRom(files, rom), options);
}

function openRomAlone(files: Files, file: string, rom: Uint8Array, options: OpenOptions): Target {
  return (options.disks?.[0] === undefined ? bootDrives : openRom)(romLaunch(files, file, rom, options));
}

function launchBootBlock(files: Files, file: string, program: Program, options: OpenOptions): Target {
  if (options.disks?.[0] !== undefined) throw new UserError(`${file} boots from df0: give the disk as --df1`);
  const disk = decodeAdf(diskImageOf(files, file, program).adf);
  if (options.rom === undefined) return startBootBlock(files, file, disk, options);
  const target = openRom(romLaunch(files, file, readRom(files, options.rom), options));
  target.disks.insertMade(0, disk);
  return target;
}

function launchProgram(files: Files, file: string, program: Program, options: OpenOptions): Target {
  const { rom } = options;
  if (isSlave(program)) return startInstall(files, file, program, options);
  if (rom === undefined) return startProgram(files, file, program, options);
  return bootProgram(bootLaunch(files, file, rom, options), program);
}

function withNames(target: Target, file: string, program: Program, options: OpenOptions): Target {
  const stripped = {
    ...program,
    symbols: [],
    lines: [],
    instructionLines: undefined,
    sources: undefined,
    debugTables: undefined,
  };
  target.learn(options.noNames ? stripped : program, file, options.includeDirs);
  return target;
}

/** They have addresses once the ROM has loaded the program. */
function withLaterNames(
  target: Target,
  file: string,
  found: LastProgram | undefined,
  options: OpenOptions,
): Target {
  if (!found) return target;
  target.layout.file = fileKey(found.name);
  return withNames(target, file, { ...found.program, messages: [] }, options);
}

function openProgram(files: Files, file: string, program: Program, options: OpenOptions): Target {
  if (program.sections.every(({ bytes }) => bytes.length === 0)) throw new UserError(`${file}: has no code`);
  const launch = SOURCE_NAME.test(file) && beginsWithBootBlock(program) ? launchBootBlock : launchProgram;
  const target = launch(files, file, program, options);
  return withNames(target, file, program, options);
}

function openDisk(files: Files, file: string, options: OpenOptions): Target {
  const { rom, disks = [] } = options;
  if ((disks[0] ?? file) !== file) throw new UserError(`${file} is a disk for df0, and so is --df0`);
  if (rom === undefined) {
    const { target, program } = startDisk(files, file, options);
    return program ? withNames(target, file, program, options) : target;
  }
  const target = openRom(romLaunch(files, file, readRom(files, rom), options));
  target.disks.insert(0, file);
  return withLaterNames(target, file, programOnDisk(target.disks.diskIn(0)), options);
}

function openVolume(files: Files, place: string, options: OpenOptions): Target {
  if (options.rom !== undefined) {
    const target = bootVolume(bootLaunch(files, place, options.rom, options));
    return withLaterNames(
      target,
      place,
      lastProgramIn(() => files.folder(place)),
      options,
    );
  }
  const { target, program } = startFolder(files, place, options);
  return withNames(target, place, program, options);
}

function openFile(files: Files, file: string, options: OpenOptions): Target {
  const bytes = readUnpacked(files, file);
  if (options.at !== undefined && SOURCE_NAME.test(file)) {
    throw new UserError(`${file}: --at is for raw bytes; a source gives its address with org`);
  }
  if (options.link && !SOURCE_NAME.test(file))
    throw new UserError(`${file}: is no source, so it takes no --link`);
  if (options.at !== undefined) return openProgram(files, file, rawProgram(bytes, options.at), options);
  if (isStateFile(bytes)) {
    if (options.ntsc || Object.values(options.sizes ?? {}).some((size) => size !== undefined))
      throw new UserError(`${file}: a saved state has its own model, RAM sizes and video standard`);
    refuseArguments(`${file}: a saved state`, options.args);
    return openState(files, file, bytes, options);
  }
  const executable = at(file, () => decodeExecutable(bytes));
  if (executable) return openProgram(files, file, executable, options);
  if (isRom(bytes) && options.rom !== undefined) throw new UserError(`${file} is a ROM, and so is --rom`);
  if (isRom(bytes)) return openRomAlone(files, file, readRom(files, file, bytes), options);
  const foreign = foreignArchive(bytes);
  if (foreign) throw new UserError(`${file}: ${foreign}`);
  if (SOURCE_NAME.test(file)) return openProgram(files, file, assembleFile(files, file, options), options);
  if (isDiskImage(bytes) || isAdfName(file)) return openDisk(files, file, options);
  throw new UserError(`${file}: is no ROM, disk or source (.s, .asm); for raw bytes, add --at ADDR`);
}

/** `first` is the file that df0's disk came from. Drives that the user has arranged are left as they are. */
function fitDisks(target: Target, options: OpenOptions, first?: string): void {
  const { machine, disks } = target;
  machine.drives.connect(options.drives ?? 1);
  for (const [drive, file] of options.disks?.entries() ?? []) {
    if (file !== undefined && disks.fileIn(drive) === undefined) disks.insert(drive, file);
  }
  const isArranged =
    options.drives !== undefined || options.disks?.slice(1).some((file) => file !== undefined);
  if (first !== undefined && !isArranged && disks.fileIn(0) !== undefined)
    target.notes.push(...insertLaterDisks(target, first));
  const twice = driveNames.find(
    (name, drive) => target.romLink.mounted?.host.places.has(name) && machine.drives.status(drive).connected,
  );
  if (twice) throw new UserError(`with --rom, --drive cannot take the place of the floppy drive ${twice}`);
  if (options.writeProtect) disks.protectAll();
  if (options.saveDisks) disks.saveAll();
}

const fileToOpen = ({ file, sample, rom, disks }: OpenOptions) =>
  file ?? ((sample ?? rom) === undefined ? disks?.[0] : undefined);

const openings = new WeakMap<Target, { options: OpenOptions; main: string; open: typeof openFile }>();

/**
 * A new session like this one at its start, with `file` in the place of what was opened. It keeps nothing, and has no
 * names. For a saved state, only the machine is known.
 */
export function openAgain(target: Target, files: Files, file = target.origin.program): Target {
  const { origin, machine } = target;
  const known = openings.get(target);
  const { chipKb, slowKb, fastKb, model, ntsc } = machine.config;
  const isSame = known?.main === origin.program;
  const options = isSame
    ? known.options
    : { rom: origin.rom, ext: origin.extendedRom, sizes: { chipKb, slowKb, fastKb, model }, ntsc };
  const disks = isSame
    ? known.options.disks?.map((disk) => (disk === origin.program ? undefined : disk))
    : [];
  const plain = { ...options, disks, sample: undefined, hooks: [], saveDisks: false, withKeptFiles: false };
  const again = { ...plain, file, ...(file === origin.program ? {} : { link: undefined }) };
  return isSame ? openChosen(again, files, known.open) : openTarget(again, files);
}

function openChosen(given: OpenOptions, files: Files, open = openFile): Target {
  const options = withRomFiles(given);
  const { sample, rom, hooks = [] } = options;
  if (sample !== undefined && options.file !== undefined)
    throw new UserError('give only one of FILE and --sample');
  if (options.at !== undefined && options.file === undefined)
    throw new UserError('--at needs a FILE to load');
  if (options.link && (options.file ?? sample) === undefined) throw new UserError(LINK_ORDER);
  const file = fileToOpen(options);
  const main = file ?? (sample === undefined ? rom : undefined) ?? sampleSource(sample ?? DEFAULT_SAMPLE);
  const target =
    main === rom ? openRomAlone(files, rom, readRom(files, rom), options) : open(files, main, options);
  if (options.start !== undefined && (!target.os?.standIn.launch.disk || target.stateFiles.size > 0))
    throw new UserError('--start is for a folder, an archive, or a disk image with no --rom');
  if (options.fromWorkbench && (!target.os || target.stateFiles.size > 0))
    throw new UserError('--workbench is for a program that starts with no --rom');
  if (options.volumes?.length && target.stateFiles.size > 0)
    throw new UserError('a saved state has its own drives, so it takes no --drive');
  if (target.stateFiles.size === 0) {
    const mainRom = target.os ? undefined : (rom ?? main);
    target.origin = { program: main, rom: mainRom, extendedRom: options.ext };
  }
  if (target.stateFiles.size === 0) openings.set(target, { options: given, main, open });
  fitDisks(target, options, target.stateFiles.size === 0 ? (options.disks?.[0] ?? main) : undefined);
  target.notes.push(...romAdvice(target.machine.config.rom));
  loadStartingNames(target, main === rom ? (given.rom ?? main) : main, hooks, options.noNames);
  return target;
}

/** Arguments are taken to be for a self-extractor itself, unless `--start` names something in it. */
const isForExtractor = (files: Files, place: string, { args = [], start }: OpenOptions) =>
  args.length > 0 && start === undefined && attempt(() => isHunkFile(files.read(place))) === true;

/** A ROM keeps its own `LIBS:`, and so does a user who has named one. */
function withLibraries(options: OpenOptions, folder?: string): OpenOptions {
  const { rom, volumes = [] } = options;
  const hasOwn = rom !== undefined || volumes.some((volume) => volumeOf(volume)[0] === 'libs');
  return folder === undefined || hasOwn ? options : { ...options, volumes: [...volumes, `LIBS=${folder}`] };
}

/** A folder or an archive stands for what is chosen in it. */
export function openTarget(options: OpenOptions, files = new Files()): Target {
  const place = fileToOpen(options);
  if (place === undefined || options.at !== undefined || !files.contentsOf(place))
    return openChosen(options, files);
  if (isForExtractor(files, place, options)) return openChosen(options, files);
  const canRun = (volume: string) => options.rom !== undefined || runsPrograms(files.folder(volume));
  const { file, start, args, notes, isVolume, libraries } = choose(files, place, options.start, canRun);
  const disks = options.disks?.map((disk, drive) => (drive === 0 && disk === place ? undefined : disk));
  const chosen = { ...options, file, start, disks, args: [...args, ...(options.args ?? [])] };
  const volumes = isVolume ? [...otherPartitions(files, file), ...(options.volumes ?? [])] : undefined;
  const target = volumes
    ? openChosen({ ...chosen, volumes }, files, openVolume)
    : openTarget(withLibraries(chosen, libraries), files);
  target.notes.unshift(...notes);
  return target;
}
