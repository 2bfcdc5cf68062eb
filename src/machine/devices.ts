/** What is at an address, with no regard to time. Devices deal in words; a byte goes out on both halves of the bus. */
import { catchUpBitplanes, isBeingFetched } from '../chipset/bitplanes.ts';
import {
  ciaA,
  ciaB,
  CiaRegister,
  cias,
  noteCiaRead,
  peekCia,
  portPins,
  resetCia,
  writeCia,
} from '../chipset/cia.ts';
import { peekCustom, readCustom, resetCustom, writeCustom } from '../chipset/custom.ts';
import { keepDiskClock } from '../chipset/disk-controller.ts';
import { bytes, words } from '../chipset/dma.ts';
import { driveStatus, setDrivePins, stopDrives } from '../chipset/drives.ts';
import { pressedButtons } from '../chipset/game-ports.ts';
import { followHandshakeLine } from '../chipset/keyboard.ts';
import type { BusSize } from '../cpu/bus.ts';
import { Size } from '../cpu/operands.ts';
import { cpu } from '../cpu/state.ts';
import { expansion, readAutoconfig, writeAutoconfig } from './expansion.ts';
import { fitted, followOverlayPin, physical, regions, remap } from './memory-map.ts';
import { bankOf, FAST_BASE, isMemory, Region } from './regions.ts';

/** With nothing driving it, the data bus still holds the last word that went over it: nearly always a prefetch. */
const floating = () => cpu.prefetched;

const selectsCiaA = (address: number) => (address & 0x1000) === 0;
const selectsCiaB = (address: number) => (address & 0x2000) === 0;
const ciaRegisterAt = (address: number) => (address >> 8) & 15;

const memoryWord = (address: number) => words[physical(address) >> 1];

export function peekWord(address: number): number {
  const region = regions[bankOf(address)];
  if (isMemory(region)) return memoryWord(address);
  if (region === Region.Custom) return peekCustom(address & 0x1fe);
  if (region === Region.Autoconfig) return readAutoconfig(address);
  if (region !== Region.Cia) return floating();
  const low = selectsCiaA(address)
    ? peekCia(ciaA, ciaRegisterAt(address), pressedButtons() | driveStatus())
    : floating() & 0xff;
  const high = selectsCiaB(address) ? peekCia(ciaB, ciaRegisterAt(address), 0) : floating() >> 8;
  return (high << 8) | low;
}

export function readWord(address: number): number {
  'inline';
  const region = regions[bankOf(address)];
  if (isMemory(region)) return memoryWord(address);
  if (region === Region.Custom) return readCustom(address & 0x1fe, floating());
  const word = peekWord(address);
  if (region === Region.Cia && selectsCiaA(address)) noteCiaRead(ciaA, ciaRegisterAt(address));
  if (region === Region.Cia && selectsCiaB(address)) noteCiaRead(ciaB, ciaRegisterAt(address));
  return word;
}

export function storeInRam(size: BusSize, at: number, value: number): void {
  if (size === Size.Byte) bytes[at ^ 1] = value;
  else words[at >> 1] = value;
}

function followCiaPins(): void {
  followOverlayPin();
  followHandshakeLine();
  setDrivePins(portPins(ciaB, CiaRegister.PRB));
  keepDiskClock();
}

export function writeDevice(size: BusSize, address: number, value: number): void {
  const word = size === Size.Byte ? (value & 0xff) * 0x101 : value & 0xffff;
  switch (regions[bankOf(address)]) {
    case Region.Chip:
    case Region.Slow:
    case Region.Fast:
      if (isBeingFetched(physical(address))) catchUpBitplanes();
      return storeInRam(size, physical(address), value);
    case Region.Custom:
      return writeCustom(address & 0x1fe, word);
    case Region.Cia:
      if (selectsCiaA(address)) writeCia(ciaA, ciaRegisterAt(address), word & 0xff);
      if (selectsCiaB(address)) writeCia(ciaB, ciaRegisterAt(address), word >> 8);
      return followCiaPins();
    case Region.Autoconfig:
      writeAutoconfig(address & 0xfffe, word);
      return remap();
  }
}

/** The reset line. With no ROM to configure it, fast RAM goes straight to its usual place. */
export function resetDevices(): void {
  resetCustom();
  for (const cia of cias) resetCia(cia);
  stopDrives();
  expansion.configured = !fitted.rom;
  expansion.base = fitted.rom ? 0 : FAST_BASE;
  fitted.overlay = true;
  remap();
}
