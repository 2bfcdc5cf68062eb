/** The CPU's view of the address space, in banks of 64 KiB. */
import { ciaA, CiaRegister, portPins } from '../chipset/cia.ts';
import { dma } from '../chipset/dma.ts';
import { Timing } from '../chipset/waits.ts';
import { scratch, state } from '../core/declare.ts';
import { changedBits } from '../signals/marks.ts';
import { Watch } from '../signals/notes.ts';
import { probes, watchedBanks } from '../signals/probes.ts';
import { CUSTOM_BASE } from '../signals/registers.ts';
import { expansion } from './expansion.ts';
import { gayle, GAYLE_BASE, GAYLE_ID_BASE } from './gayle.ts';
import {
  ADDRESS_MASK,
  BANK_SIZE,
  bankOf,
  EXTENDED_ROM_BASE,
  FAST_BASE,
  FILE_BOARD_SIZE,
  isMemory,
  isOnChipBus,
  Region,
  ROM_BASE,
  ROM_SIZE,
  SLOW_BASE,
  SYSTEM_RAM_BASE,
  SYSTEM_RAM_SIZE,
} from './regions.ts';

export const fitted = state('memoryMap.fitted', {
  slowSize: 0,
  rom: false,
  extendedRom: false,
  overlay: false,
  fileBoard: false,
});

export const regions = scratch(new Uint8Array(256));
const bases = scratch(new Int32Array(256));

/** Each bank's row of `clockAfter`. A mirror takes the slow way, and so does data in a bank with a watch in it. */
export const [fetchTimings, readTimings, writeTimings] = [0, 1, 2].map(() => scratch(new Uint16Array(256)));

export const physical = (address: number) => bases[bankOf(address)] | (address & 0xffff);

/** Where a mirror leads, since that is where watches are. */
export function mainAddress(address: number): number {
  const region = regions[bankOf(address)];
  if (region === Region.Custom) return CUSTOM_BASE | (address & 0x1ff);
  return region === Region.Chip ? physical(address) : address & ADDRESS_MASK;
}

/** The memory repeats if it is smaller than the range. */
function map(region: Region, start: number, end: number, base: number, mask: number): void {
  'out of line';
  const timing = !isMemory(region) ? Timing.Untabled : isOnChipBus(region) ? Timing.Shared : Timing.Private;
  for (let address = start; address < end; address += 0x10000) {
    const bank = bankOf(address);
    regions[bank] = region;
    bases[bank] = base + ((address - start) & mask);
    fetchTimings[bank] = bases[bank] === address && !probes.timing ? timing : Timing.Untabled;
    readTimings[bank] = watchedBanks[bank] & Watch.CpuRead ? Timing.Untabled : fetchTimings[bank];
    writeTimings[bank] =
      region === Region.Rom || watchedBanks[bank] & Watch.CpuWrite ? Timing.Untabled : fetchTimings[bank];
  }
}

const GAYLE_BANKS = [GAYLE_BASE, GAYLE_ID_BASE];

export function remap(): void {
  map(Region.Unmapped, 0, 0x1000000, 0, 0);
  map(Region.Chip, 0, 0x200000, 0, dma.chipMask);
  map(Region.Cia, 0xa00000, 0xc00000, 0, 0);
  // Kickstart finds the end of slow RAM by meeting the custom chips again.
  map(Region.Custom, 0xc00000, 0xdc0000, 0, 0);
  map(Region.ClockSocket, 0xdc0000, 0xdd0000, 0, 0);
  map(Region.Custom, 0xde0000, 0xe00000, 0, 0);
  if (gayle.fitted) for (const base of GAYLE_BANKS) map(Region.Gayle, base, base + BANK_SIZE, 0, 0);
  map(Region.Slow, SLOW_BASE, SLOW_BASE + fitted.slowSize, SLOW_BASE, -1);
  map(Region.Autoconfig, 0xe80000, 0xe90000, 0, 0);
  if (expansion.base !== 0)
    map(Region.Fast, expansion.base, Math.min(expansion.base + expansion.size, 0xf00000), FAST_BASE, -1);
  if (fitted.fileBoard)
    map(Region.Fast, SYSTEM_RAM_BASE, SYSTEM_RAM_BASE + FILE_BOARD_SIZE, SYSTEM_RAM_BASE, -1);
  if (!fitted.rom && !fitted.extendedRom) return;
  if (fitted.rom) map(Region.Rom, ROM_BASE, ROM_BASE + ROM_SIZE, ROM_BASE, -1);
  else map(Region.Fast, SYSTEM_RAM_BASE, SYSTEM_RAM_BASE + SYSTEM_RAM_SIZE, SYSTEM_RAM_BASE, -1);
  map(
    Region.Rom,
    EXTENDED_ROM_BASE,
    EXTENDED_ROM_BASE + ROM_SIZE,
    fitted.extendedRom ? EXTENDED_ROM_BASE : ROM_BASE,
    -1,
  );
  if (fitted.rom && fitted.overlay) map(Region.Rom, 0, ROM_SIZE, ROM_BASE, -1);
}

/** The guest has changed what lies where. That is marked as a change of the ROM's first word, which has no other. */
export function remapByGuest(): void {
  changedBits[ROM_BASE >> 1] = -1;
  remap();
}

/** A pin of CIA A lays the ROM over the bottom of memory, where the CPU looks after a reset. */
export function followOverlayPin(): void {
  const overlay = (portPins(ciaA, CiaRegister.PRA) & 1) !== 0;
  if (overlay === fitted.overlay) return;
  fitted.overlay = overlay;
  remapByGuest();
}
