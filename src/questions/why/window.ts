/** A tape, as it is read backwards. */
import { once } from '../../base/once.ts';
import type { Machine } from '../../machine/machine.ts';
import { Trace } from '../../machine/trace.ts';
import { CPU, Note } from '../../signals/notes.ts';
import { Channel } from '../../signals/registers.ts';
import { BlitterRegisters, isBlitterRegister } from '../blitter.ts';
import { Blit } from '../flow/blit.ts';
import { isStep } from '../flow/step.ts';
import type { HostAct, Moment, Tape } from './taping.ts';

export interface TracedBlit {
  readonly blit: Blit;
  /** The instruction that started it, the CPU's or the copper's. */
  readonly start: Moment & { readonly pc: number; readonly isByCpu: boolean };
  /** The cycles of its accesses, in step with the blit's `reads` and `results`. */
  readonly readCycles: number[][];
  readonly writeCycles: number[];
}

export interface Window {
  readonly from: number;
  readonly parts: readonly (HostAct | { readonly trace: Trace; readonly frame: number })[];
  /** They are gathered when they are first needed. */
  blits(): readonly TracedBlit[];
}

class BlitCollector {
  readonly blits: TracedBlit[] = [];

  constructor(private readonly registers: BlitterRegisters) {}

  read(trace: Trace, frame: number): void {
    let current = this.blits.at(-1);
    for (let record = 0, step = 0; record < trace.length; record++) {
      const kind = trace.kind(record);
      if (isStep(kind)) step = record;
      if (kind !== Note.Read && kind !== Note.Write) continue;
      if (trace.master(record) === Channel.Blitter) {
        const source = trace.blitterSource(record);
        (kind === Note.Read ? current?.blit.reads[source] : current?.blit.results)?.push(trace.value(record));
        (kind === Note.Read ? current?.readCycles[source] : current?.writeCycles)?.push(trace.cycle(record));
      } else if (kind === Note.Write && isBlitterRegister(trace.address(record))) {
        this.write(trace, record, step, frame);
        current = this.blits.at(-1);
      }
    }
  }

  private write(trace: Trace, record: number, step: number, frame: number): void {
    const { registers } = this;
    if (!registers.write(trace.address(record), trace.size(record), trace.value(record))) return;
    const isByCpu = trace.master(record) === CPU;
    this.blits.push({
      blit: new Blit(registers.snapshot(), registers.size.words),
      start: { pc: trace.pc(record), cycle: trace.cycle(isByCpu ? step : record), frame, isByCpu },
      readCycles: [[], [], []],
      writeCycles: [],
    });
  }
}

export function windowOf({ chips }: Machine, tape: Tape): Window {
  const parts = tape.parts.map((part) =>
    'input' in part ? part : { ...part, trace: new Trace(...part.trace) },
  );
  const blits = once(() => {
    const collector = new BlitCollector(new BlitterRegisters(chips, tape.blitter));
    for (const part of parts) if ('trace' in part) collector.read(part.trace, part.frame);
    return collector.blits;
  });
  return { from: tape.from, parts, blits };
}
