/** The four floppy drives: motor, head and status lines, all worked through CIA B's port B. */
import { scratch, several, state } from '../core/declare.ts';
import { beam } from './beam.ts';
import { CYLINDERS, MAX_TRACK_BYTES, STANDARD_TRACK_BITS, TRACKS } from './disk.ts';
import { time } from './scheduler.ts';

export const SLOTS_PER_BIT = 7;
const SPIN_UP_FRAMES = 18;

export const drives = state(
  'drives',
  several(4, (index) => ({
    index,
    connected: index === 0,
    inserted: false,
    /** The host's number for the disk, or 0. It is state so that it goes back in time with the disk. */
    label: 0,
    writeProtected: false,
    /** The guest has written to the disk. */
    modified: false,
    /** Set from an eject until a step with a disk in. */
    changed: true,
    /** While it counts, and the guest has not yet stepped the empty drive, a step leaves `changed` set. */
    framesToSwap: 0,
    motor: false,
    framesToSpeed: 0,
    cylinder: 0,
    /** The bit under the head, and when it was there. */
    position: 0,
    positionTime: 0,
  })),
);
export type Drive = (typeof drives)[number];

/** Snapshots copy those of the disks that are in. */
export const surfaces = scratch(new Uint8Array(4 * TRACKS * MAX_TRACK_BYTES));
export const trackBits = state('drives.trackBits', new Int32Array(4 * TRACKS).fill(STANDARD_TRACK_BITS));

/** All are active low. */
enum Control {
  Step = 0x01,
  Inwards = 0x02,
  UpperSide = 0x04,
  Select0 = 0x08,
  Motor = 0x80,
}
enum Status {
  Changed = 0x04,
  Protected = 0x08,
  Cylinder0 = 0x10,
  Ready = 0x20,
}

/** `turning` is the selected drive whose motor is on, or -1. */
export const cable = state('drives.cable', { pins: 0xff, turning: -1 });

const now = () => (beam.elapsedLow + time.slot) | 0;
const isSelected = (drive: Drive, pins: number) =>
  drive.connected && !(pins & (Control.Select0 << drive.index));
const trackOf = (drive: Drive) =>
  drive.index * TRACKS + 2 * drive.cylinder + (cable.pins & Control.UpperSide ? 0 : 1);

/** A disk goes on turning while nobody listens. */
function catchUp(drive: Drive): void {
  const bits = drive.motor ? Math.trunc(((now() - drive.positionTime) >>> 0) / SLOTS_PER_BIT) : 0;
  drive.position = ((drive.position + bits) | 0) % (trackBits[trackOf(drive)] || 1);
  drive.positionTime = now();
}

function obey(drive: Drive, before: number, pins: number): void {
  if (!isSelected(drive, before) && isSelected(drive, pins)) {
    // The motor line is latched on selection. Many programs change both in one write.
    const motor = !(before & pins & Control.Motor);
    catchUp(drive);
    if (motor && !drive.motor) drive.framesToSpeed = SPIN_UP_FRAMES;
    drive.motor = motor;
  }
  if (isSelected(drive, before) && ~before & pins & Control.Step) {
    drive.cylinder = Math.max(0, Math.min(CYLINDERS - 1, drive.cylinder + (pins & Control.Inwards ? -1 : 1)));
    if (!drive.inserted) drive.framesToSwap = 0;
    else if (drive.framesToSwap === 0) drive.changed = false;
  }
}

export function setDrivePins(pins: number): void {
  'out of line';
  const before = cable.pins;
  cable.pins = pins;
  cable.turning = -1;
  for (let index = 3; index >= 0; index--) {
    obey(drives[index], before, pins);
    if (isSelected(drives[index], pins) && drives[index].motor) cable.turning = index;
  }
}

function statusOf(drive: Drive): number {
  // With its motor off an external drive gives its identity on the ready line: all ones for 3.5 inches.
  const ready = drive.motor ? drive.inserted && drive.framesToSpeed === 0 : drive.index > 0;
  return (
    (drive.changed ? Status.Changed : 0) |
    (drive.writeProtected || !drive.inserted ? Status.Protected : 0) |
    (drive.cylinder === 0 ? Status.Cylinder0 : 0) |
    (ready ? Status.Ready : 0)
  );
}

/** The bits of CIA A's port A that the selected drives ground. */
export function driveStatus(): number {
  let grounded = 0;
  for (let index = 0; index < 4; index++)
    if (isSelected(drives[index], cable.pins)) grounded |= statusOf(drives[index]);
  return grounded;
}

export function beginDriveFrame(): void {
  for (const drive of drives) {
    if (drive.framesToSpeed > 0) drive.framesToSpeed--;
    if (drive.framesToSwap > 0) drive.framesToSwap--;
  }
}

export function stopDrives(): void {
  setDrivePins(0xff);
  for (const drive of drives) drive.motor = false;
}

/**
 * Eight bits pass under the head. Returns them, with bit 8 set if the index hole came by. They are replaced by
 * `written`, unless that is negative.
 */
export function passByte(drive: Drive, written: number): number {
  const track = trackOf(drive);
  const writing = written >= 0 && !drive.writeProtected;
  let position = drive.position % (trackBits[track] || 1);
  let read = 0;
  for (let left = 8; left > 0;) {
    const at = track * MAX_TRACK_BYTES + (position >> 3);
    const inByte = 8 - (position & 7);
    const count = Math.min(left, inByte, trackBits[track] - position);
    const shift = inByte - count;
    const mask = (1 << count) - 1;
    left -= count;
    read |= ((surfaces[at] >> shift) & mask) << left;
    if (writing) surfaces[at] = (surfaces[at] & ~(mask << shift)) | (((written >> left) & mask) << shift);
    position += count;
    if (position === trackBits[track]) {
      position = 0;
      read |= 0x100;
    }
  }
  if (writing) drive.modified = true;
  drive.position = position;
  drive.positionTime = now();
  return read;
}
