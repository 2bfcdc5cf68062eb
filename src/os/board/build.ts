/** Makes the file board's code, at build time. */
import type { FileSystem } from '../../asm/files.ts';
import { TEXT_BYTES } from '../layout.ts';
import { dosList } from '../libraries/dos/dos-list.ts';
import { handles } from '../libraries/dos/handles.ts';
import { assembleSystem, layOutRam } from '../rom.ts';
import { Offset, SizeOf } from '../structures.ts';
import type { StandInRom } from '../system.ts';
import { BOARD_CODE, MOST_MOUNTS, Mount } from './layout.ts';

const places = {
  ...handles.places,
  ...dosList.places,
  // What the stand-in's dos expects of its exec: a list of memory, a process and room for a refusal.
  exec_base: Offset.MemList + SizeOf.list,
  heapHeader: SizeOf.memHeader,
  process: SizeOf.process,
  refusal: TEXT_BYTES,
  mounts: MOST_MOUNTS * Mount.bytes + 4,
  bootName: TEXT_BYTES,
  romDosInfo: 4,
  floppyPort: 4,
};

export function assembleBoard(files: FileSystem): StandInRom {
  const constants = { ...Offset, BOARD_CODE, MOUNT_NODE: Mount.node, MOUNT_BYTES: Mount.bytes };
  const lines = ['  include "board/board.s"'];
  return assembleSystem(Object.entries(constants), layOutRam([], [{ places }]), lines, files);
}
