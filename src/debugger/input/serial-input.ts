/** The far end of the serial cable. It has any amount to send, and the machine takes a little at a time. */
import type { Machine } from '../../machine/machine.ts';
import { ActionQueue, type Action } from './action-queue.ts';

export class SerialInput extends ActionQueue {
  constructor(private readonly machine: Machine) {
    super();
  }

  send(bytes: Uint8Array): void {
    this.request(this.feed(bytes));
    this.advance();
  }

  private *feed(bytes: Uint8Array): Action {
    const { ports } = this.machine;
    for (; ; yield) {
      const piece = bytes.subarray(0, ports.serialRoom);
      if (piece.length > 0) ports.sendSerial(piece);
      bytes = bytes.subarray(piece.length);
      if (bytes.length === 0) return;
    }
  }
}
