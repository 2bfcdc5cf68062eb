/** Starts a WHDLoad install through its slave, on the OS stand-in. */
import path from 'node:path';
import { at, attempt, UserError } from '../../base/errors.ts';
import { decodeIcon } from '../../formats/icon.ts';
import type { Program } from '../../formats/programs/program.ts';
import { decodeSlave, offeredOptions, SlaveFlag, type Slave } from '../../formats/programs/slave.ts';
import { isFolder } from '../../formats/tree.ts';
import type { Files } from '../../host/files.ts';
import { printable } from '../../os/files/paths.ts';
import { needsKickstart } from '../../os/libraries/whdload/abort.ts';
import { isHeeded, parseSlaveOptions } from '../../os/libraries/whdload/options.ts';
import { placeSlave } from '../../os/libraries/whdload/placement.ts';
import type { Target } from '../target.ts';
import { onStandIn, type LaunchOptions } from './launch.ts';

function refuseOtherMachines({ flags, kickstart }: Slave): void {
  const lacking = [
    ...(flags & SlaveFlag.needs68020 ? ['a 68020'] : []),
    ...(flags & SlaveFlag.needsAga ? ['the AGA chips'] : []),
  ];
  if (lacking.length > 0) throw new UserError(`needs ${lacking.join(' and ')}, which no 68000 Amiga has`);
  if (kickstart) throw new UserError(needsKickstart(kickstart));
}

/** Those of the icon beside the slave that starts it. Of several such icons, none is meant more than the others. */
function iconOptions(files: Files, file: string): string[] {
  const naming = `slave=${path.basename(file).toLowerCase()}`;
  const icons = files
    .folder(path.dirname(file))
    .list()
    .flatMap((item) =>
      isFolder(item) || !/\.info$/i.test(item.name) ? [] : [attempt(() => decodeIcon(item.read()))],
    )
    .flatMap((icon) => (icon instanceof Error ? [] : [icon.toolTypes]))
    .filter((toolTypes) => toolTypes.some((toolType) => toolType.toLowerCase() === naming));
  return icons.length === 1 ? icons[0].filter(isHeeded) : [];
}

/** What WHDLoad's splash window would show, and the RAM that was chosen. */
function notesOn(slave: Slave, { machine }: Target): string[] {
  const { chipKb, slowKb, fastKb } = machine.config;
  const about = [slave.name, slave.copyright, ...slave.info.split(/[\n\xff]/)].map((line) => line.trim());
  const options = offeredOptions(slave);
  return [
    about.filter(Boolean).join('; '),
    `for the WHDLoad slave, using --chip ${chipKb} --slow ${slowKb} --fast ${fastKb}`,
    options.length > 0 ? `after --, the slave takes ${options.join(', ')}` : '',
  ]
    .filter(Boolean)
    .map(printable);
}

export function startInstall(
  files: Files,
  file: string,
  program: Program,
  options: LaunchOptions & { readonly rom?: string },
): Target {
  const slave = at(file, () => decodeSlave(program.sections[0].bytes));
  at(file, () => refuseOtherMachines(slave));
  const placed = at(file, () => placeSlave(program, slave, options.sizes ?? {}));
  const fromIcon = iconOptions(files, file);
  const slaveOptions = parseSlaveOptions([...fromIcon, ...(options.args ?? [])]);
  const launch = { kind: 'slave', program: placed, slaveOptions } as const;
  const target = onStandIn(files, file, launch, {
    ...options,
    ext: undefined,
    ntsc: options.ntsc === true || slaveOptions.ntsc,
  });
  target.layout.bases = [placed.segments[0].address];
  target.notes.push(...notesOn(slave, target));
  if (fromIcon.length > 0) target.notes.push(printable(`its icon sets ${fromIcon.join(' ')}`));
  if (options.rom !== undefined) target.notes.push('a WHDLoad slave runs with no ROM, so --rom is not used');
  return target;
}
