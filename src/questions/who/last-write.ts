/** Searches the past for the last write to some bits. */
import type { Machine } from '../../machine/machine.ts';
import type { Deed } from '../../machine/marks.ts';
import { isCustomAddress } from '../../machine/named-registers.ts';
import { isAccess, type Access, type Call } from '../../machine/probes.ts';
import { CUSTOM_BASE, Register } from '../../signals/registers.ts';
import type { Task } from '../../target/running/task.ts';
import { wholeAccess, type WholeAccess } from '../../target/stops/operands.ts';
import { WRITES } from '../../target/stops/traps.ts';
import type { Inquiry } from '../inquiry.ts';
import { codeAt } from '../views/listing.ts';

/** Bits of one byte, as they were at a cycle. */
export interface Bits {
  readonly address: number;
  readonly mask: number;
  readonly before: number;
}

export interface Question {
  readonly bits: readonly Bits[];
  /** A write counts only as part of a byte, word or long at this address, whose length is not known. */
  readonly wholeAt?: number;
  /** The search may end at this cycle. */
  readonly earliest?: number;
}

export interface Write {
  /** None if a library call, the debugger or the loader changed memory, which takes no bus cycle. */
  readonly access?: WholeAccess;
  /** For the CPU, that of the instruction's first write. */
  readonly cycle: number;
  readonly frame: number;
  /** The end of the instruction during which it came. */
  readonly moment: number;
  /** Where the CPU stood, if there was no access. At a stub of the OS stand-in, that library call made the change. */
  readonly stoodAt?: number;
  /** Empty if a chip wrote. */
  readonly calls: readonly Call[];
  /** The instruction as it was then, if the CPU wrote. A loader may since have put other code there. */
  readonly code?: number[];
}

/** Writing a chip register is an act in itself, whatever the register held. */
function affects({ address, size, value, old, cycle }: Access, bits: Bits): boolean {
  const bytesAfter = address + size - 1 - bits.address;
  if (cycle >= bits.before) return false;
  if (isCustomAddress(address)) return address >> 1 === bits.address >> 1;
  return bytesAfter >= 0 && bytesAfter < size && (((value ^ old) >> (8 * bytesAfter)) & bits.mask) !== 0;
}

function lastAmong(machine: Machine, accesses: readonly Access[], { bits, wholeAt }: Question) {
  const isAsked = (access: Access) => {
    if (wholeAt === undefined || isCustomAddress(access.address)) return true;
    const { address, size } = wholeAccess(machine, access, accesses);
    return wholeAt >= address && wholeAt < address + size;
  };
  return accesses.findLast((access) => bits.some((some) => affects(access, some)) && isAsked(access));
}

function writeAt(machine: Machine, access?: Access, others: readonly Access[] = []): Write {
  const first = access?.master === 'cpu' ? others.find(({ master }) => master === 'cpu') : access;
  return {
    access: access && wholeAccess(machine, access, others),
    cycle: first?.cycle ?? machine.cycle,
    frame: machine.frame,
    moment: machine.cycle,
    stoodAt: access ? undefined : machine.register('pc'),
    calls: !access || access.master === 'cpu' ? machine.probes.calls : [],
    code: access?.master === 'cpu' ? codeAt(machine, access.pc) : undefined,
  };
}

const deedsOf = ({ bits }: Question): Deed[] =>
  bits.map(({ address, mask }) =>
    isCustomAddress(address) ? { kind: 'written', address, length: 1 } : { kind: 'changed', address, mask },
  );

const lastCycle = ({ bits }: Question) => Math.max(...bits.map(({ before }) => before));

/** All the questions share one pass over the history. In RAM only a write that changes the bits counts. */
export function* lastWrites(inquiry: Inquiry, questions: readonly Question[]): Task<(Write | undefined)[]> {
  const { machine } = inquiry;
  const answers = new Map<Question, Write>();
  const valueOf = ({ bits }: Question) =>
    bits
      .map(({ address, mask, before }) =>
        machine.cycle < before && !isCustomAddress(address) ? machine.peek(address, 1) & mask : 0,
      )
      .join();

  let open = questions;
  const latest = Math.max(...questions.map(lastCycle));
  const search = inquiry.search({ from: 0, to: latest }, (upTo) => {
    open = open.filter((question) => !answers.has(question) && upTo > (question.earliest ?? 0));
    return open.flatMap(deedsOf);
  });
  for (let stretch; (stretch = yield* search.next());) {
    const { from, to } = stretch;
    inquiry.replay.seek(from);
    inquiry.arm((traps) => [
      ...open
        .flatMap((question) => spansOf(machine, question))
        .map(({ address, length }) => traps.watch(address, length, WRITES, () => undefined)),
      traps.listenToAll((events) => {
        const writes = events.filter(isAccess);
        for (const question of open) {
          const write = lastAmong(machine, writes, question);
          if (write) answers.set(question, writeAt(machine, write, writes));
        }
        return undefined;
      }),
    ]);
    yield* inquiry.runTo(to, (apply) => {
      const before = open.map(valueOf);
      apply();
      for (const [index, question] of open.entries())
        if (valueOf(question) !== before[index]) answers.set(question, writeAt(machine));
    });
  }
  inquiry.arm();
  return questions.map((question) => answers.get(question));
}

/** With room for the other half of a long. A watch that began in a mirror would move to what is mirrored. */
function spansOf({ probes }: Machine, { bits }: Question): { address: number; length: number }[] {
  const spans: { address: number; length: number }[] = [];
  for (const { address } of bits) {
    const before = (address & ~1) - 2;
    const start = probes.mainAddress(before) === before ? before : address & ~1;
    const last = spans.at(-1);
    if (last && start >= last.address && start <= last.address + last.length)
      last.length = start + 6 - last.address;
    else spans.push({ address: start, length: 6 });
  }
  return spans;
}

/** The blitter is slower than this to make its first write, so a blit that starts within it is the next one. */
const START_UP_CYCLES = 6;

/** The write that set the blitter or the disk going. */
export function* startOf(inquiry: Inquiry, { access, cycle }: Write): Task<Write | undefined> {
  const starters: Partial<Record<string, number[]>> = {
    blitter: inquiry.machine.chips.blitStarters,
    disk: [CUSTOM_BASE + Register.DSKLEN],
  };
  const addresses = access && starters[access.master];
  if (addresses === undefined) return undefined;
  const bits = addresses.map((address) => ({ address, mask: 0xff, before: cycle - START_UP_CYCLES }));
  return (yield* lastWrites(inquiry, [{ bits }]))[0];
}

/** Who changed the value in the copper instruction that made this write, if that was after `earliest`. */
export function* authorOf(
  inquiry: Inquiry,
  { access, cycle }: Write,
  earliest: number,
): Task<Write | undefined> {
  if (access?.master !== 'copper' || access.pc === null) return undefined;
  const bits = [access.pc + 2, access.pc + 3].map((address) => ({ address, mask: 0xff, before: cycle }));
  const [write] = yield* lastWrites(inquiry, [{ bits, earliest }]);
  return write && write.cycle >= earliest ? write : undefined;
}
