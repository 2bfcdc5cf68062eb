import type { Controller } from '../controller/controller.ts';

/** `--serial FILE`: what the guest sends is written in one piece at the end. */
export function keepSerial(controller: Controller, file: string): void {
  const kept: Uint8Array[] = [];
  controller.target.files.checkWritable(file);
  controller.connect({ hear: (event) => event.kind === 'serial' && kept.push(event.bytes) });
  controller.keep(() => {
    controller.target.files.write(file, Buffer.concat(kept));
    return [];
  });
}
