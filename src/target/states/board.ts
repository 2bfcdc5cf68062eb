/** The file board's part of a saved state. Its code is in its RAM, so the state holds that very build. */
import * as v from 'valibot';
import type { Files } from '../../host/files.ts';
import type { Machine } from '../../machine/machine.ts';
import { FileBoard, type BootDrive } from '../../os/board/board.ts';
import type { StandInRom } from '../../os/system.ts';
import { reopenPlaces, savedFiles, type SavedFiles } from '../media/guest-files.ts';
import { GuestHost } from '../media/guest-host.ts';
import { withCommand, type MadeCommand } from '../media/made-command.ts';
import type { Mounted } from '../running/rom-link.ts';
import { buildShape, filesShape } from './stand-in.ts';

export interface SavedBoard extends SavedFiles {
  readonly rom: StandInRom;
  readonly boot?: BootDrive;
  readonly made?: MadeCommand;
}

type Rename = (file: string) => string;

/** Those that are looked up outside a call. */
const ESSENTIAL = ['host_power_on', 'host_start_handler', 'host_packet', 'host_take_over', 'floppyPort'];

export const boardShape = v.object({
  ...filesShape,
  rom: v.pipe(
    buildShape,
    v.check(({ labels }) => ESSENTIAL.every((name) => name in labels)),
  ),
  boot: v.optional(v.object({ name: v.string(), hasScript: v.boolean() })),
  made: v.optional(v.object({ name: v.string(), bytes: v.instance(Uint8Array) })),
});

export const savedBoard = ({ board, host, made }: Mounted, machine: Machine, rename: Rename): SavedBoard => ({
  ...savedFiles(host, machine, rename),
  rom: board.rom,
  boot: board.boot,
  made,
});

export function reopenBoard(files: Files, machine: Machine, saved: SavedBoard, rename: Rename): Mounted {
  const { rom, boot, made, written } = saved;
  const host = withCommand(new GuestHost(reopenPlaces(files, saved, rename), written), boot?.name, made);
  return { board: new FileBoard(machine, rom, host, boot), host, made };
}
