/** The picture that the planes would give if the program did nothing more. */
import type { Machine } from '../../machine/machine.ts';
import { Channel, CUSTOM_BASE, Register } from '../../signals/registers.ts';
import { twinOf } from '../../target/history/twin.ts';
import type { Crop, Picture } from '../../video/picture.ts';

/** The rest of this frame, then the two fields of an interlaced picture. */
const FRAMES = 3;

/** Drawn by a second machine in the same state, in which nothing that writes memory runs. */
export function liveFrame(machine: Machine, crop: Crop): Picture {
  const twin = twinOf(machine);
  twin.holdCpu();
  twin.poke(CUSTOM_BASE + Register.DMACON, 2, Channel.Blitter | Channel.Disk);
  twin.run({ untilFrame: twin.frame + FRAMES });
  return twin.picture(crop);
}
