/** The ways to get a program going: on the OS stand-in, or from a disk under a real ROM. */
import path from 'node:path';
import type { Program } from '../../asm/program.ts';
import { at, UserError } from '../../formats/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { asLinked } from '../../os/as-linked.ts';
import { bootDisk, fitsDisk, isFixed, rehearseBoot } from '../../os/boot-disk.ts';
import { placeBootBlock, placeProgram } from '../../os/placement.ts';
import { defaultSizes, type RamSizes } from '../../os/ram.ts';
import { romImage, StandIn, type Launch } from '../../os/stand-in.ts';
import { createMachine, standInRom } from '../core.ts';
import type { Files } from '../host/files.ts';
import { GuestHost } from '../host/guest-host.ts';
import { Session } from '../session.ts';

interface Options {
  readonly ext?: string;
  readonly sizes?: Partial<RamSizes>;
  readonly asLinked?: boolean;
  readonly ntsc?: boolean;
}

function onStandIn(
  files: Files,
  file: string,
  launch: Omit<Launch, 'name'>,
  { ext, ntsc = false }: Options,
): Session {
  if (ext !== undefined) throw new UserError('--ext needs a main ROM too');
  const [rom, host, name] = [standInRom(), new GuestHost(files, file), path.basename(file)];
  const machine = createMachine({ ...launch.program.sizes, ntsc, extendedRom: romImage(rom) });
  const standIn = new StandIn(machine, rom, host, { ...launch, name });
  const session = new Session(machine, name, files, { standIn, host });
  if (launch.kind === 'boot block') session.disks.insert(0, file);
  at(file, () => standIn.start());
  return session;
}

export function startProgram(files: Files, file: string, program: Program, options: Options): Session {
  const { sizes = {} } = options;
  const placed = at(file, () => placeProgram(options.asLinked ? asLinked(program, sizes) : program, sizes));
  if (placed.entry & 1) throw new UserError(`${file}: cannot start at an odd address`);
  const session = onStandIn(
    files,
    file,
    { kind: program.entry ? 'executable' : 'source', program: placed },
    options,
  );
  session.layout.bases = placed.segments.map(({ address }) => address);
  return session;
}

export function startDisk(files: Files, file: string, options: Options): Session {
  return onStandIn(
    files,
    file,
    { kind: 'boot block', program: placeBootBlock(options.sizes ?? {}) },
    options,
  );
}

/** What to try for the RAM sizes that are not given. AROS leaves a program little of the default. */
const growth = [{}, { chipKb: 1024 }, { chipKb: 1024, fastKb: 8192 }].map((more) => ({
  ...defaultSizes,
  ...more,
}));

/** The session begins at power-on, and already knows where the program will be. */
export function bootProgram(
  files: Files,
  file: string,
  program: Program,
  newMachine: (unlessGiven: RamSizes) => Machine,
): Session {
  const rom = standInRom();
  const text = Buffer.concat(program.sections.map(({ bytes }) => bytes)).toString('latin1');
  const data = new GuestHost(files, file).mentionedIn(text.toLowerCase());
  const whole = { ...program, data };
  const load = fitsDisk(whole, rom) ? whole : program;
  const disk = at(file, () => bootDisk(load, rom));
  // Only fast RAM keeps the ROM's OS and the hunks clear of fixed addresses.
  for (const sizes of program.sections.some(isFixed) ? growth.slice(-1) : growth) {
    const bases = rehearseBoot(newMachine(sizes), load, rom);
    if (!bases) continue;
    const session = new Session(newMachine(sizes), path.basename(file), files);
    const { chipKb, fastKb } = session.machine.config;
    if (sizes !== growth[0])
      session.notes.push(`the ROM needs more RAM to load ${file}: using --chip ${chipKb} --fast ${fastKb}`);
    if (load !== whole)
      session.notes.push(`the files that ${file} names do not fit on its disk: give them in --df1`);
    session.machine.drives.insert(0, disk);
    session.layout.bases = bases;
    return session;
  }
  throw new UserError(`${file}: the ROM did not load it: it is no Kickstart, or lacks --ext or RAM`);
}
