/** The core trusts its own data, so a state that no machine was ever in could trap it or keep it in a loop. */
import { runInNewContext } from 'node:vm';
import { UserError } from '../../base/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { PICTURE_FRAMES } from '../history/replay.ts';

/** The trial of a sound state takes a few milliseconds. */
const PATIENCE_MS = 3000;

/** Has `load` put the state in a spare machine, and runs that for a few frames. */
export function tryOut(machine: Machine, load: () => void): void {
  const look = () => [machine.picture('window'), machine.probes.calls];
  const trial = () => {
    load();
    look();
    machine.setDrawing(true);
    machine.run({ untilFrame: machine.frame + PICTURE_FRAMES });
    look();
  };
  try {
    // Only a context's timeout can end a loop in WebAssembly.
    runInNewContext('trial()', { trial }, { timeout: PATIENCE_MS });
  } catch {
    throw new UserError('is a damaged state: no machine can run on from it');
  }
}
