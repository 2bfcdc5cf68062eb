export enum Region {
  Unmapped,
  Chip,
  Slow,
  Fast,
  Rom,
  Custom,
  Cia,
  Autoconfig,
  ClockSocket,
  Gayle,
}

export const regionNames = {
  [Region.Unmapped]: 'none',
  [Region.Chip]: 'chip',
  [Region.Slow]: 'slow',
  [Region.Fast]: 'fast',
  [Region.Rom]: 'rom',
  [Region.Custom]: 'custom',
  [Region.Cia]: 'cia',
  [Region.Autoconfig]: 'none',
  [Region.ClockSocket]: 'none',
  [Region.Gayle]: 'none',
} as const;

/** Where each memory lies in the core's 16 MiB, whatever addresses it answers to. */
export const [FAST_BASE, SLOW_BASE, EXTENDED_ROM_BASE, ROM_BASE] = [0x200000, 0xc00000, 0xe00000, 0xf80000];
export const ROM_SIZE = 0x80000;
/** An extended ROM with no main one is the OS stand-in, which brings RAM of its own as an expansion board would. */
export const SYSTEM_RAM_BASE = 0xef0000;
export const SYSTEM_RAM_SIZE = 0x10000;
/** Beside a real ROM, that place may have the file board, which reaches into where the ROM looks for modules. */
export const FILE_BOARD_SIZE = 0x90000;

export const ADDRESS_MASK = 0xffffff;
/** Every region is made of whole banks. */
export const BANK_SIZE = 0x10000;
export const bankOf = (address: number) => (address >> 16) & 0xff;
export const isMemory = (region: Region) => region >= Region.Chip && region <= Region.Rom;
export const isOnChipBus = (region: Region) =>
  region === Region.Chip || region === Region.Slow || region === Region.Custom;
