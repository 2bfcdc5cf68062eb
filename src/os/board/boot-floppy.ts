/** The floppy that a real ROM boots, only to hand over to a drive of the file board. */
import { encodeOfs, type Folder } from '../../formats/disks/ofs.ts';
import { encodeHunk } from '../../formats/programs/hunk.ts';
import { routine } from '../boot-disk.ts';
import type { StandInRom } from '../system.ts';
import { BOOT_ASSIGNS } from './system-volume.ts';

export const TAKE_OVER = 'take-over';
const JMP_ABSOLUTE = 0x4ef9;

const nested = ([name, ...rest]: readonly string[]): Folder => (name ? { [name]: nested(rest) } : {});

/** The shell runs `line` afterwards. The empty folders have the ROM make all its assigns. */
export function bootFloppy(standIn: StandInRom, board: StandInRom, line = ''): Uint8Array {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt16BE(JMP_ABSOLUTE);
  bytes.writeUInt32BE(board.labels.take_over, 2);
  const jump = { name: '', kind: 'code', memory: 'any', bytes, size: bytes.length, relocations: [] } as const;
  const files: Folder = {
    ...Object.fromEntries(Object.values(BOOT_ASSIGNS).flatMap((path) => Object.entries(nested(path)))),
    s: { 'startup-sequence': Buffer.from(`${TAKE_OVER}\n${line}\n`, 'latin1') },
    [TAKE_OVER]: encodeHunk({ sections: [jump], symbols: [], lines: [] }),
  };
  return encodeOfs('halfbrite boot', files, routine(standIn, 'dos_boot_code'));
}
