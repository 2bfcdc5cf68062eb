/** VPOSW and VHPOSW: a program moves the beam to another line, and all that compares lines looks again. */
import { beam, lineAsRead, moveToLine, Vpos } from '../signals/beam.ts';
import { alertCpu } from '../signals/scheduler.ts';
import { compareWindowLines } from './bitplanes.ts';
import { compareCopperLine } from './copper.ts';
import { compareSpriteLines } from './sprite-dma.ts';

function writeLine(line: number): void {
  'out of line';
  if (line === lineAsRead()) return;
  moveToLine(line);
  compareWindowLines();
  compareSpriteLines();
  compareCopperLine();
  // The frame may now end sooner than the CPU was told.
  alertCpu();
}

export function writeVposw(value: number): void {
  writeLine(((value & Vpos.V8) << 8) | (lineAsRead() & 0xff));
  beam.longFrame = (value & Vpos.LOF) !== 0;
}

const BEAMCON0_PAL = 0x20;

export function writeBeamcon0(value: number): void {
  beam.wantsNtsc = (value & BEAMCON0_PAL) === 0;
}

export function resetBeamcon0(): void {
  beam.wantsNtsc = (beam.agnusId & Vpos.NTSC) !== 0;
}

export function writeVhposw(value: number): void {
  writeLine((lineAsRead() & 0x100) | (value >> 8));
}
