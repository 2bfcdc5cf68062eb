/** The system's own vertical blank servers. Each is in the chain only while it has work, so that idling costs nothing. */
import { NodeType, Offset, SizeOf } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { chainOf, initInterrupt, InterruptBit } from './interrupts.ts';
import { enqueue, remove } from './lists.ts';

/** Before those of programs, some of which end the chain by mistake. */
const PRIORITY = 100;

const isInChain = (system: System, server: number) => system.byte(server + Offset.ln_Type) !== 0;

/** `server` is room for an interrupt structure, and `routine` a label. */
export function startServer(system: System, server: number, routine: string, data = 0): void {
  if (isInChain(system, server)) return;
  system.setByte(server + Offset.ln_Type, NodeType.interrupt);
  system.setByte(server + Offset.ln_Pri, PRIORITY);
  enqueue(system, chainOf(system, InterruptBit.verticalBlank), initInterrupt(system, server, routine, data));
}

export function stopServer(system: System, server: number): void {
  if (!isInChain(system, server)) return;
  remove(system, server);
  system.setByte(server + Offset.ln_Type, 0);
}

export interface Alarm {
  /** To be listed among its library's parts. */
  readonly part: Part;
  /** It rings once, in the vertical blank that is so many from now. */
  set(system: System, frames: number): void;
  cancel(system: System): void;
}

/** The ROM counts the frames, so the host hears nothing until `ring` is due. */
export function frameAlarm(name: string, ring: (system: System) => void): Alarm {
  const cancel = (system: System) => stopServer(system, system.address(name));
  const countOf = (system: System) => system.address(name) + SizeOf.interrupt;
  function call(system: System): void {
    ring(system);
    const isSetAgain = system.long(countOf(system)) !== 0;
    if (!isSetAgain) cancel(system);
  }
  return {
    part: { places: { [name]: SizeOf.interrupt + 8 }, hooks: { [name]: { within: 'interrupt', call } } },
    set(system, frames) {
      const count = countOf(system);
      system.setLongs(
        count,
        [0, Math.min(Math.max(1, frames), 2 ** 31)],
        [4, system.address(`host_${name}`)],
      );
      startServer(system, system.address(name), 'count_down', count);
    },
    cancel,
  };
}
