/** One of audio.device's channels, which plays its queue of writes. Paula interrupts at the start of each cycle. */
import { Register } from '../../../signals/registers.ts';
import { Offset, SETCLR, SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { abortAll, complete } from '../exec/devices.ts';
import { initInterrupt, InterruptBit, intVector, setVector } from '../exec/interrupts.ts';
import { addTail, nodesOf } from '../exec/lists.ts';
import { reply } from '../exec/signals.ts';

export const CHANNELS = [0, 1, 2, 3];
export const IoAudio = {
  key: 32,
  data: 34,
  length: 38,
  period: 42,
  volume: 44,
  cycles: 46,
  writeMessage: 48,
};
export const AudioFlag = { periodAndVolume: 0x10, atEndOfCycle: 0x20, noWait: 0x40, writeMessage: 0x80 };

/**
 * A channel's fields. `cyclesLeft` counts the one that is playing, and is 0 for ever. `preloaded` is the write that
 * Paula will go on with by herself, and `silentAt` the cycle from which she can be started anew.
 */
// prettier-ignore
export const Field = {
  key: 0, precedence: 2, isStopped: 3, isPlaying: 4, isStarting: 5, isAttended: 6, isFinishing: 7, request: 8,
  cyclesLeft: 10, period: 12, volume: 14, isRetuning: 16, preloaded: 18, silentAt: 22, interrupt: 30,
};
export const CHANNEL_BYTES = Field.interrupt + SizeOf.interrupt;
const REGISTERS_APART = 0x10;
/** She finishes the word that she has: two samples, at two cycles for each unit of the period. */
const CYCLES_TO_FALL_SILENT = 4;

export const hasFlag = (system: System, request: number, flag: number) =>
  (system.byte(request + Offset.io_Flags) & flag) !== 0;

export class Channel {
  readonly address: number;
  readonly bit: number;
  private readonly writeQueue: number;
  private readonly waiterQueue: number;

  constructor(
    private readonly system: System,
    private readonly number: number,
  ) {
    this.address = system.address('audioChannels') + number * CHANNEL_BYTES;
    this.bit = 1 << number;
    this.writeQueue = system.address(`audioWrites${number}`);
    this.waiterQueue = system.address(`audioWaiters${number}`);
  }

  get writes(): number[] {
    return nodesOf(this.system, this.writeQueue);
  }

  /** The write that is playing, or 0. */
  get current(): number {
    return this.is(Field.isPlaying) ? (this.writes.at(0) ?? 0) : 0;
  }

  write(request: number): void {
    addTail(this.system, this.writeQueue, request);
    this.goOn();
  }

  awaitCycle(request: number): void {
    addTail(this.system, this.waiterQueue, request);
    this.set(Field.isAttended, true);
  }

  /** Ends a write before its time. */
  drop(request: number, error: number): void {
    if (request === this.current) this.halt();
    complete(this.system, request, error);
    this.goOn();
  }

  finish(atEndOfCycle: boolean): void {
    if (!this.current) return;
    if (atEndOfCycle) for (const field of [Field.isFinishing, Field.isAttended]) this.set(field, true);
    else this.drop(this.current, 0);
  }

  tune(request: number, atEndOfCycle: boolean): void {
    this.system.setLong(this.address + Field.period, this.system.long(request + IoAudio.period));
    if (atEndOfCycle && this.current)
      for (const field of [Field.isRetuning, Field.isAttended]) this.set(field, true);
    else this.loadTuning();
  }

  setStopped(isStopped: boolean): void {
    this.set(Field.isStopped, isStopped);
    if (isStopped) this.halt();
    else this.goOn();
  }

  flush(): void {
    abortAll(this.system, this.waiterQueue);
    this.halt();
    abortAll(this.system, this.writeQueue);
  }

  reset(): void {
    this.flush();
    this.set(Field.isStopped, false);
    this.system.setCustom(Register.DMACON, this.bit);
  }

  interrupted(): void {
    const { current } = this;
    if (!current) return;
    const wasStarting = this.is(Field.isStarting);
    this.set(Field.isStarting, false);
    if (!wasStarting) this.endCycle(current);
    this.goOn();
  }

  private endCycle(current: number): void {
    const { system, address } = this;
    const left = system.word(address + Field.cyclesLeft);
    if (this.is(Field.isRetuning)) this.loadTuning();
    this.releaseWaiters();
    this.set(Field.isAttended, false);
    if (left !== 1 && !this.is(Field.isFinishing))
      return system.setWord(address + Field.cyclesLeft, left && left - 1);
    complete(system, current);
    const next = this.writes.at(0);
    if (next && next === system.long(address + Field.preloaded)) this.adopt(next);
    else this.halt();
  }

  /** Starts the first write, or has the second follow it without a gap. */
  private goOn(): void {
    const { system, address } = this;
    const [first, second] = this.writes as (number | undefined)[];
    if (!first || this.is(Field.isStopped)) return;
    if (!this.is(Field.isPlaying)) return this.start(first);
    if (!second || this.is(Field.isStarting) || system.word(address + Field.cyclesLeft) !== 1) return;
    this.loadSample(second);
    system.setLong(address + Field.preloaded, second);
  }

  private start(request: number): void {
    const { system, address } = this;
    const handler = initInterrupt(system, address + Field.interrupt, 'audio_handler', address);
    setVector(system, intVector(system, InterruptBit.audio + this.number), handler);
    system.setWord(address + Field.request, this.bit << InterruptBit.audio);
    this.loadSample(request);
    this.adopt(request);
    for (const field of [Field.isPlaying, Field.isStarting, Field.isAttended]) this.set(field, true);
    system.charge(Math.max(0, system.quad(address + Field.silentAt) - system.machine.cycle));
    this.markToStart(true);
    system.continueAt('start_channels');
  }

  private adopt(request: number): void {
    const { system, address } = this;
    system.setWord(address + Field.cyclesLeft, system.word(request + IoAudio.cycles));
    system.setLong(address + Field.preloaded, 0);
    this.set(Field.isFinishing, false);
    if (hasFlag(system, request, AudioFlag.periodAndVolume)) this.tune(request, false);
    if (hasFlag(system, request, AudioFlag.writeMessage)) reply(system, request + IoAudio.writeMessage);
  }

  private halt(): void {
    const { system, address } = this;
    if (!this.is(Field.isPlaying)) return;
    this.set(Field.isPlaying, false);
    this.markToStart(false);
    this.releaseWaiters();
    system.setCustom(Register.DMACON, this.bit);
    system.setCustom(Register.INTENA, this.bit << InterruptBit.audio);
    // Paula goes on with her last word for as long as her interrupt is answered.
    system.setCustom(Register.INTREQ, SETCLR | (this.bit << InterruptBit.audio));
    const period = system.word(address + Field.period) || 2 ** 16;
    system.setQuad(address + Field.silentAt, system.machine.cycle + CYCLES_TO_FALL_SILENT * period);
  }

  private releaseWaiters(): void {
    for (const waiter of nodesOf(this.system, this.waiterQueue)) complete(this.system, waiter);
  }

  private markToStart(isWanted: boolean): void {
    const place = this.system.address('channelsToStart');
    this.system.setWord(place, (this.system.word(place) & ~this.bit) | (isWanted ? this.bit : 0));
  }

  private loadSample(request: number): void {
    const data = this.system.long(request + IoAudio.data);
    this.setRegister(Register.AUD0LCH, data >>> 16);
    this.setRegister(Register.AUD0LCH + 2, data);
    this.setRegister(Register.AUD0LEN, this.system.long(request + IoAudio.length) >>> 1);
  }

  private loadTuning(): void {
    this.set(Field.isRetuning, false);
    this.setRegister(Register.AUD0PER, this.system.word(this.address + Field.period));
    this.setRegister(Register.AUD0VOL, this.system.word(this.address + Field.volume));
  }

  private setRegister(ofFirstChannel: number, value: number): void {
    this.system.setCustom(ofFirstChannel + REGISTERS_APART * this.number, value);
  }

  private is(field: number): boolean {
    return this.system.byte(this.address + field) !== 0;
  }

  private set(field: number, value: boolean): void {
    this.system.setByte(this.address + field, Number(value));
  }
}
