/** The amounts of RAM that an A500 can have, in KiB. */
import type { MachineConfig } from './config.ts';

export type RamSizes = Pick<MachineConfig, 'chipKb' | 'slowKb' | 'fastKb'>;

export const chipSizes = [512, 1024];
export const slowSizes = [0, 256, 512, 768, 1024, 1280, 1536];
export const fastSizes = [0, 64, 128, 256, 512, 1024, 2048, 4096, 8192];

export const defaultSizes: RamSizes = { chipKb: 512, slowKb: 512, fastKb: 0 };
