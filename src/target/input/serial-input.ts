/** The far end of the serial cable. It has any amount to send, and the machine takes a little at a time. */
import type { Machine } from '../../machine/machine.ts';
import { InputQueue, type Action } from './input-queue.ts';

export interface SerialRequest {
  bytes: Uint8Array;
}

export class SerialInput extends InputQueue<SerialRequest> {
  constructor(private readonly machine: Machine) {
    super();
  }

  send(bytes: Uint8Array): void {
    this.request({ bytes });
    this.advance();
  }

  protected *perform(request: SerialRequest): Action {
    const { ports } = this.machine;
    for (;;) {
      const piece = request.bytes.subarray(0, ports.serialRoom);
      if (piece.length > 0) ports.sendSerial(piece);
      request.bytes = request.bytes.subarray(piece.length);
      if (request.bytes.length === 0) return;
      yield;
    }
  }
}
