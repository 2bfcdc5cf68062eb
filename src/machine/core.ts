/** All that runs in emulated time, and the part of it that `Machine` may touch. The build compiles this module. */
import { catchUp } from '../chipset/agnus.ts';
import { stampAllPages } from '../chipset/bitplanes.ts';
import { cias, updateCia } from '../chipset/cia.ts';
import { restartCopper } from '../chipset/copper.ts';
import { latchCustom } from '../chipset/custom.ts';
import { deliverDelayed, LONGEST_DELAY } from '../chipset/delays.ts';
import { settleHeads } from '../chipset/drives.ts';
import { holdsResetLine, restartKeyboard } from '../chipset/keyboard.ts';
import { beginLine } from '../chipset/line.ts';
import { tabulatePlan } from '../chipset/waits.ts';
import { scratch } from '../core/declare.ts';
import { connect, type BusSize } from '../cpu/bus.ts';
import { Size } from '../cpu/operands.ts';
import { resetProcessor } from '../cpu/processor.ts';
import { cpu } from '../cpu/state.ts';
import { forgetBounds, lowerHorizon, time } from '../signals/scheduler.ts';
import { beginField } from '../video/denise.ts';
import { forgetCallers } from './calls.ts';
import { cpuBus } from './cpu-bus.ts';
import { peekWord, resetDevices, writeDevice } from './devices.ts';
import { fitted, regions } from './memory-map.ts';
import { ADDRESS_MASK, bankOf, isMemory } from './regions.ts';

export { beam } from '../signals/beam.ts';
export { ecs } from '../signals/revisions.ts';
export { voices } from '../chipset/audio.ts';
export { planePointers } from '../chipset/bitplanes.ts';
export { channels as blitterChannels } from '../chipset/blitter-logic.ts';
export { blitter } from '../chipset/blitter-steps.ts';
export { ciaChips, ciaTimers, ciaTods } from '../chipset/cia.ts';
export { copper, lists as copperLists } from '../chipset/copper-state.ts';
export { peekCustom } from '../chipset/custom.ts';
export { disk } from '../chipset/disk-controller.ts';
export { bytes, dma, slotTable } from '../chipset/dma.ts';
export { cable, drives } from '../chipset/drives.ts';
export { gamePorts, setPaddles } from '../chipset/game-ports.ts';
export { allMarks, changedBits, codeMarks, firstMarked, steps, takeMarks } from '../signals/marks.ts';
export {
  holdsResetLine,
  isPoweringUp,
  keyboard,
  keyRoom,
  keysDown,
  setKey,
  unsentKeyCodes,
} from '../chipset/keyboard.ts';
export { mixer, stepLevels, stepSlots, stepsLit } from '../chipset/mixer.ts';
export { log, probes, watchedBanks, watchedBytes } from '../signals/probes.ts';
export { time } from '../signals/scheduler.ts';
export { incoming, incomingBytes, queueIncomingByte, sent, sentBytes } from '../chipset/serial.ts';
export { channels as spriteChannels } from '../chipset/sprite-channels.ts';
export { cellTimes, surfaces, trackBits, trackKinds, weakBytes } from '../chipset/surfaces.ts';
export { lastException } from '../cpu/exceptions.ts';
export { cpu, registers, setStatusRegister, statusRegister } from '../cpu/state.ts';
export { colourRegisters, colours, fields, hiresRows, raster } from '../video/raster.ts';
export { sprites } from '../video/sprites.ts';
export {
  callEntries,
  callerOf,
  callLevels,
  callSerials,
  callSites,
  callTops,
  callVectors,
  innermostCall,
  latestSerial,
  routineCalls,
  routineEntries,
} from './calls.ts';
export { clockChip } from './clock-chip.ts';
export { gayle } from './gayle.ts';
export { peekWord } from './devices.ts';
export { expansion } from './expansion.ts';
export { fitted, mainAddress, regions, remap } from './memory-map.ts';
export { limit, run } from './run.ts';
export { stepRows, tracedSteps } from './tracer.ts';

connect(cpuBus);

export function powerOn(): void {
  beginField();
  restartCopper();
  beginLine();
}

/** Works out again what the chips keep beside their state, which has just been replaced. */
export function followState(): void {
  tabulatePlan(0);
  stampAllPages();
  forgetBounds();
}

/** What the debugger does takes no time, so it cannot wait for writes to arrive or for a drive's head. */
function settle(): void {
  deliverDelayed(latchCustom, LONGEST_DELAY);
  settleHeads();
  // They may have set the blitter going, which only running the chips takes note of.
  lowerHorizon(time.slot + 1);
}

export function reset(): void {
  resetDevices();
  // With no ROM, the system is taken to have booted long ago.
  restartKeyboard(fitted.rom && !holdsResetLine());
  settle();
  resetProcessor();
  // With all interrupts masked, it does nothing until the next reset.
  cpu.waiting = holdsResetLine();
  forgetCallers();
  catchUp();
}

function poke(size: BusSize, address: number, value: number): void {
  writeDevice(size, address, value);
  if (!isMemory(regions[bankOf(address)])) settle();
}

/** Bytes on their way from or to the host, since a call for each word would take several times as long. */
export const parcel = scratch(new Uint8Array(0x1000));

export function peekBytes(address: number, length: number): void {
  for (let offset = 0; offset < length;) {
    const at = (address + offset) & ADDRESS_MASK;
    const word = peekWord(at & ~1);
    if (!(at & 1)) {
      parcel[offset] = word >> 8;
      offset++;
    }
    if (offset < length) parcel[offset] = word;
    offset++;
  }
}

/** In words, where they are whole. */
export function pokeBytes(address: number, length: number): void {
  for (let offset = 0; offset < length;) {
    const at = (address + offset) & ADDRESS_MASK;
    const size = at & 1 || offset + 1 === length ? Size.Byte : Size.Word;
    poke(size, at, size === Size.Byte ? parcel[offset] : (parcel[offset] << 8) | parcel[offset + 1]);
    offset += size;
  }
}

export function updateCias(): void {
  for (const cia of cias) updateCia(cia);
}
