/** Where things are on the file board. Its places are in its first 64 KiB, and its code and its heap follow. */
import { FILE_BOARD_SIZE, SYSTEM_RAM_BASE, SYSTEM_RAM_SIZE } from '../../machine/regions.ts';

export const BOARD_CODE = SYSTEM_RAM_BASE + SYSTEM_RAM_SIZE;
export const BOARD_END = SYSTEM_RAM_BASE + FILE_BOARD_SIZE;

export const MOST_MOUNTS = 16;

/** A drive's record. It begins as the parameters of MakeDosNode. */
export const Mount = { name: 0, driver: 4, unit: 8, geometry: 16, node: 84, text: 88, bytes: 120 };
