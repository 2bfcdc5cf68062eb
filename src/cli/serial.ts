import type { Controller } from '../controller/controller.ts';

/** `--serial FILE`: what the guest sends is written in one piece at the end, unless a mistake came before any running. */
export function keepSerial(controller: Controller, file: string): void {
  const kept: Uint8Array[] = [];
  controller.target.files.checkWritable(file);
  controller.connect({ hear: (event) => event.kind === 'serial' && kept.push(event.bytes) });
  controller.keep((cause) => {
    if (cause !== 'mistake' || controller.hasRun) controller.target.files.write(file, Buffer.concat(kept));
    return [];
  });
}
