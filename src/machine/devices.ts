/** What is at an address, with no regard to time. Devices deal in words; a byte goes out on both halves of the bus. */
import { settleBlitterAt, settleBlitterForWrite, settleBookings } from '../chipset/blitter-owed.ts';
import {
  ciaA,
  ciaB,
  CiaRegister,
  cias,
  noteCiaRead,
  peekCia,
  peekPortA,
  portPins,
  resetCia,
  writeCia,
} from '../chipset/cia.ts';
import { isReadable, peekCustom, readCustom, resetCustom, writeCustom } from '../chipset/custom.ts';
import { keepDiskClock } from '../chipset/disk-controller.ts';
import { wakeDisk } from '../chipset/disk-hush.ts';
import { prepareChipWrite, storeWord } from '../chipset/dma-write.ts';
import { bytes, words } from '../chipset/dma.ts';
import { driveStatus, setDrivePins, stopDrives } from '../chipset/drives.ts';
import { pressedButtons } from '../chipset/game-ports.ts';
import { followHandshakeLine } from '../chipset/keyboard.ts';
import { leaveOnBus, wordOnBus } from '../chipset/open-bus.ts';
import { followParallelLines, groundedParallelLines } from '../chipset/parallel-port.ts';
import type { BusSize } from '../cpu/bus.ts';
import { Size } from '../cpu/operands.ts';
import { cpu } from '../cpu/state.ts';
import { changedBits, markAccess, writtenWords } from '../signals/marks.ts';
import { time } from '../signals/scheduler.ts';
import { clockChip, readClock, writeClock } from './clock-chip.ts';
import { expansion, readAutoconfig, writeAutoconfig } from './expansion.ts';
import { noteGayleRead, peekGayle, resetGayle, writeGayle } from './gayle.ts';
import { fitted, followOverlayPin, physical, regions, remapByGuest } from './memory-map.ts';
import { ADDRESS_MASK, bankOf, FAST_BASE, isMemory, isOnChipBus, Region } from './regions.ts';

/** Where a CIA is not selected, and for the debugger, the data bus is taken to hold the CPU's last prefetch. */
const floating = () => cpu.prefetched;

const EMPTY_CLOCK_SOCKET = 0x40;
/** What becomes of the word on the bus at an address where nothing answers, or only on one half. */
function overOpenBus(region: Region, address: number, word: number): number {
  'out of line';
  if (region === Region.Gayle) return (peekGayle(address) << 8) | (word & 0xff);
  if (region !== Region.ClockSocket) return word;
  return (word & 0xff00) | (clockChip.fitted ? readClock(address) : EMPTY_CLOCK_SOCKET);
}

const selectsCiaA = (address: number) => (address & 0x1000) === 0;
const selectsCiaB = (address: number) => (address & 0x2000) === 0;
const ciaRegisterAt = (address: number) => (address >> 8) & 15;

/** Of the address of a byte. */
export const selectsCia = (address: number) => (address & 1 ? selectsCiaA(address) : selectsCiaB(address));

/** The fire buttons and the drives' status, which change only between frames or when the CPU writes. */
export const isButtonPort = (address: number) =>
  (address & 1) === 1 && selectsCiaA(address) && ciaRegisterAt(address) === CiaRegister.PRA;
const groundedButtonPins = () => pressedButtons() | driveStatus();
export const peekButtonPort = () => peekPortA(ciaA, groundedButtonPins());

export const partOf = (word: number, size: BusSize, address: number) =>
  size === Size.Word ? word & 0xffff : address & 1 ? word & 0xff : word >> 8;

export const memoryWord = (address: number) => words[physical(address) >> 1];

export function peekWord(address: number): number {
  const region = regions[bankOf(address)];
  if (isMemory(region)) return memoryWord(address);
  if (region === Region.Custom) return peekCustom(address & 0x1fe);
  if (region === Region.Autoconfig) return readAutoconfig(address);
  if (region !== Region.Cia) return overOpenBus(region, address, floating());
  const low = selectsCiaA(address)
    ? peekCia(ciaA, ciaRegisterAt(address), groundedButtonPins())
    : floating() & 0xff;
  const high = selectsCiaB(address)
    ? peekCia(ciaB, ciaRegisterAt(address), groundedParallelLines())
    : floating() >> 8;
  return (high << 8) | low;
}

/** The custom chips cannot tell a read from a write, so a register that is for writing takes the word as well. */
function readOpenBus(region: Region, address: number): number {
  'out of line';
  const runsOnChipBus = isOnChipBus(regions[bankOf(cpu.pc)]);
  const word = overOpenBus(region, address, wordOnBus(runsOnChipBus ? cpu.prefetched : -1));
  leaveOnBus(word);
  if (region === Region.Custom) writeCustom(address & 0x1fe, word);
  if (region === Region.Gayle) noteGayleRead(address);
  return word;
}

export function readWord(address: number): number {
  'inline';
  const region = regions[bankOf(address)];
  if (region === Region.Chip) settleBlitterAt(address);
  if (isMemory(region)) return memoryWord(address);
  if (region === Region.Custom && isReadable(address & 0x1fe)) return readCustom(address & 0x1fe);
  if (region !== Region.Cia && region !== Region.Autoconfig) return readOpenBus(region, address);
  const word = peekWord(address);
  if (region === Region.Cia && selectsCiaA(address)) noteCiaRead(ciaA, ciaRegisterAt(address));
  if (region === Region.Cia && selectsCiaB(address)) noteCiaRead(ciaB, ciaRegisterAt(address));
  return word;
}

export function storeInRam(size: BusSize, at: number, value: number): void {
  if (size === Size.Byte) {
    changedBits[at >> 1] |= ((bytes[at ^ 1] ^ value) & 0xff) << ((~at & 1) << 3);
    markAccess(writtenWords, at, size);
    bytes[at ^ 1] = value;
  } else storeWord(at, value);
}

/** A ROM can put it elsewhere than where it is kept. Searches look for marks at the address that the CPU has used. */
function storeInFastRam(size: BusSize, address: number, value: number): void {
  const before = memoryWord(address);
  storeInRam(size, physical(address), value);
  changedBits[(address & ADDRESS_MASK) >> 1] |= before ^ memoryWord(address);
  markAccess(writtenWords, address & ADDRESS_MASK, size);
}

function followCiaPins(): void {
  wakeDisk(time.slot + 1);
  followOverlayPin();
  followHandshakeLine();
  followParallelLines();
  setDrivePins(portPins(ciaB, CiaRegister.PRB));
  keepDiskClock();
}

export function writeDevice(size: BusSize, address: number, value: number): void {
  'inline';
  const word = size === Size.Byte ? (value & 0xff) * 0x101 : value & 0xffff;
  const region = regions[bankOf(address)];
  if (!isMemory(region)) leaveOnBus(word);
  switch (region) {
    case Region.Chip:
      settleBlitterForWrite(physical(address));
      prepareChipWrite(physical(address));
      return storeInRam(size, physical(address), value);
    case Region.Slow:
      return storeInRam(size, physical(address), value);
    case Region.Fast:
      return storeInFastRam(size, address, value);
    case Region.Custom:
      settleBookings(time.slot);
      return writeCustom(address & 0x1fe, word);
    case Region.Cia:
      markAccess(writtenWords, address & ADDRESS_MASK, size);
      if (selectsCiaA(address)) writeCia(ciaA, ciaRegisterAt(address), word & 0xff);
      if (selectsCiaB(address)) writeCia(ciaB, ciaRegisterAt(address), word >> 8);
      return followCiaPins();
    case Region.Autoconfig:
      writeAutoconfig(address & 0xfffe, word);
      return remapByGuest();
    case Region.ClockSocket:
      if (clockChip.fitted && (size === Size.Word || address & 1)) writeClock(address, word);
      return;
    case Region.Gayle:
      return writeGayle(address, word >> 8);
    default:
      return markAccess(writtenWords, address & ADDRESS_MASK, size);
  }
}

/** The reset line. With no ROM to configure it, fast RAM goes straight to its usual place. */
export function resetDevices(): void {
  resetCustom();
  for (const cia of cias) resetCia(cia);
  followHandshakeLine();
  stopDrives();
  resetGayle();
  expansion.configured = !fitted.rom;
  expansion.base = fitted.rom ? 0 : FAST_BASE;
  fitted.overlay = true;
  remapByGuest();
}
