import type { Model } from './models.ts';

export interface MachineConfig {
  /** An A500, unless given. */
  readonly model?: Model;
  /** 512, 1024 or 2048. */
  readonly chipKb: number;
  /** 0 to 1536 in steps of 256, at $C00000. */
  readonly slowKb: number;
  /** 0, or a power of two from 64 to 8192, at $200000. */
  readonly fastKb: number;
  readonly ntsc: boolean;
  /** 256 or 512 KiB, big-endian. Without one, the overlay starts off and fast RAM is already in place. */
  readonly rom?: Uint8Array;
  /** 256 or 512 KiB at $E00000. */
  readonly extendedRom?: Uint8Array;
  /** RAM from $EF0000 to $F7FFFF, for the driver that gives the host's files to a real ROM. */
  readonly hasFileBoard?: boolean;
}
