/** One conversation with gdb, on any pair of streams. */
import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { guestText } from '../../base/text.ts';
import type { InterpreterOptions } from '../../commands/interpreter.ts';
import type { Connection } from '../../controller/client.ts';
import type { Controller } from '../../controller/controller.ts';
import type { MachineEvent } from '../../controller/events.ts';
import { drained, hasStalled, isBehind } from '../../host/streams.ts';
import { frame, MAX_PACKET, PacketReader, toHex } from './packets.ts';
import { Stub } from './stub.ts';

export interface GdbLink extends Pick<InterpreterOptions, 'isConfined' | 'visit'> {
  readonly input: Readable;
  readonly output: Writable;
  /** gdb's console gets what the guest sends to its serial port too. */
  readonly showsSerial?: boolean;
  /** Called before the first packet is answered. */
  greeted?(): void;
}

const LAST_PACKET = /^(k$|D|vKill;)/;
/** gdb takes text for its console only while the program runs or a monitor command does. */
const PRINTING_PACKET = /^([cCsS]|b[cs]|vCont;|qRcmd)/;

class Conversation {
  /** A packet has been answered, so it was gdb that connected. */
  spoke = false;
  private acknowledges = true;
  private mayPrint = false;
  /** The session ends, or has reloaded its program so that all that gdb knows of it is wrong. */
  private isOver = false;
  private lastSent = '';
  private readonly connection: Connection;
  private readonly stub: Stub;

  constructor(
    controller: Controller,
    private readonly link: GdbLink,
  ) {
    this.connection = controller.connect({
      isConfined: link.isConfined,
      visit: link.visit,
      hear: (event) => this.hear(event),
      isBehind: () => isBehind(link.output),
    });
    link.output.on('drain', () => this.connection.caughtUp());
    this.stub = new Stub(this.connection, (lines) => this.printLines(lines));
  }

  /** Input is read while a packet is being answered, since an interrupt comes then. */
  async converse(): Promise<void> {
    const reader = new PacketReader();
    let answered = Promise.resolve();
    try {
      for await (const chunk of this.link.input.iterator({ destroyOnReturn: false })) {
        for (const message of reader.read(chunk.toString('latin1'))) {
          // A machine that others share gets a turn between any two, however fast they come.
          await nextTurn();
          if (hasStalled(this.link.output)) await drained(this.link.output);
          if (message.kind === 'foreign' || this.isOver) return;
          if (message.kind === 'interrupt') this.connection.interrupt();
          else if (message.kind === 'again') this.write(this.lastSent);
          else if (this.acknowledges) this.write(message.kind === 'packet' ? '+' : '-');
          if (message.kind !== 'packet') continue;
          const isLast = LAST_PACKET.test(message.text);
          if (isLast) this.connection.interrupt();
          await answered;
          if (this.isOver) return;
          answered = this.answer(message.text);
          if (isLast) return;
        }
      }
    } finally {
      this.stub.close();
      this.connection.close();
      await answered;
    }
  }

  private async answer(text: string): Promise<void> {
    if (!this.spoke) this.link.greeted?.();
    this.spoke = true;
    if (text === 'k') return;
    if (text === 'QStartNoAckMode') this.acknowledges = false;
    this.mayPrint = PRINTING_PACKET.test(text);
    const reply = await this.stub.answer(text);
    this.mayPrint = false;
    this.send(reply);
  }

  private hear(event: MachineEvent): void {
    if (event.kind === 'reloaded' || event.kind === 'ending') {
      this.isOver = true;
      this.stub.close();
      this.link.input.destroy();
    }
    if (hasStalled(this.link.output)) return;
    if (event.kind === 'log' || event.kind === 'news') this.printLines(event.lines);
    if (event.kind === 'output' || (event.kind === 'serial' && this.link.showsSerial))
      this.print(guestText(event.bytes));
  }

  private printLines(lines: readonly string[]): void {
    this.print(lines.map((line) => `${line}\n`).join(''));
  }

  private print(text: string): void {
    if (!this.mayPrint) return;
    const digits = toHex(text);
    for (let at = 0; at < digits.length; at += MAX_PACKET / 2)
      this.send(`O${digits.slice(at, at + MAX_PACKET / 2)}`);
  }

  private send(text: string): void {
    this.write((this.lastSent = frame(text)));
  }

  private write(text: string): void {
    this.link.output.write(text, 'latin1');
  }
}

/** Until gdb leaves or the session ends. Returns false if it was not gdb at the other end. */
export async function serve(controller: Controller, link: GdbLink): Promise<boolean> {
  const conversation = new Conversation(controller, link);
  void controller.ended.then(() => link.input.destroy());
  try {
    await conversation.converse();
  } catch (error) {
    // A connection that breaks has ended like any other.
    if (!link.input.destroyed) throw error;
  }
  return conversation.spoke;
}
