import type { Controller } from '../controller/controller.ts';
import { openRecording } from './outputs.ts';

/** `--serial FILE`: what the guest sends is written in one piece at the end, unless a mistake came before any running. */
export function keepSerial(controller: Controller, file: string): void {
  const kept: Uint8Array[] = [];
  controller.target.files.checkWritable(file);
  controller.connect({ hear: (event) => event.kind === 'serial' && kept.push(event.bytes) });
  controller.keep((cause) => {
    if (cause === 'mistake' && !controller.hasRun) return [];
    const draft = openRecording(controller.target.files, file);
    draft.append(Buffer.concat(kept));
    draft.finish();
    return [];
  });
}
