/**
 * Ships changes to what a disk's own loader unpacks, as a trainer always has. The boot block copies a routine to the
 * unused vectors. The loader calls that once, just before it enters the unpacked code, and the routine makes the changes.
 */
import { assemble } from '../../asm/assemble.ts';
import { disassemble } from '../../cpu/disassembler.ts';
import { BOOT_BLOCK_BYTES, BOOT_CODE } from '../../formats/disks/boot-block.ts';
import type { Machine } from '../../machine/machine.ts';
import { readAreas, type Area } from '../../machine/memory-search.ts';
import { addressRegisters, dataRegisters } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { Note, Watch } from '../../signals/notes.ts';
import { VECTORS_END } from '../../os/layout.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import type { Inquiry } from '../inquiry.ts';
import { follow } from '../tracing/follow.ts';
import { isSame, Untraceable, type Change } from './changes.ts';
import type { DiskShipment } from './shipment.ts';
import { editsOf, traceChange, withEdits, type Traced } from './tracing.ts';

/** The first vector that a 68000 in an Amiga never takes. */
const FIRST_UNUSED = 0xc0;
const JSR_SHORT = 0x4eb8;
const BRA_WORD = 0x6000;
const HOOK_BYTES = 4;
const STEPS_KEPT = 8;
const MOST_TRIES = 3;
/** What the routine pushes before it looks at the stack: a return address, the status and a0. */
const PUSHED = 10;

interface Passage {
  readonly pc: number;
  readonly cycle: number;
}

const words = (...values: number[]) => Uint8Array.from(values.flatMap((value) => [value >> 8, value]));
const longAt = (bytes: Uint8Array, offset = 0) => Buffer.from(bytes).readUInt32BE(offset);

function isNew(before: readonly Area[], address: number, opcode: number): boolean {
  const area = before.find(({ start, bytes }) => address >= start && address < start + bytes.length);
  return area !== undefined && area.bytes.readUInt16BE(address - area.start) !== opcode;
}

/** The last steps of the loader, and then the first of the code that it has unpacked. */
function* handOver(inquiry: Inquiry, all: readonly Traced[]): Task<Passage[] | undefined> {
  inquiry.replay.seek(Math.min(...all.map(({ readAt }) => readAt)));
  const before = readAreas(inquiry.machine, false);
  const stretch = {
    from: Math.max(...all.map(({ arrivedAt }) => arrivedAt)),
    to: Math.max(...all.map(({ change }) => change.cycle)) + 1,
  };
  const steps: Passage[] = [];
  let isOver = false;
  yield* follow(inquiry, stretch, {
    sees: Watch.DmaWrite,
    isDone: () => isOver,
    read(trace) {
      for (let record = 0; record < trace.length && !isOver; record++) {
        if (trace.kind(record) !== Note.Instruction) continue;
        if (steps.push({ pc: trace.pc(record), cycle: trace.cycle(record) }) > STEPS_KEPT) steps.shift();
        isOver = isNew(before, trace.pc(record), trace.word(record, 0));
      }
    },
  });
  return isOver ? steps : undefined;
}

/** Loads a0 with the entry from wherever the loader has it, since with other RAM it may be elsewhere. */
function entryIntoA0(machine: Machine, entry: number): string {
  const isEntry = (value: number) => (value & ADDRESS_MASK) === entry;
  const register = [...addressRegisters, ...dataRegisters].find((name) => isEntry(machine.register(name)));
  if (register) return `movea.l ${register},a0`;
  const offset = [0, 4, 8, 12].find((at) => isEntry(machine.peek(machine.register('a7') + at, 4)));
  return offset === undefined ? `lea ${entry},a0` : `movea.l ${PUSHED + offset}(sp),a0`;
}

/** It does nothing unless the first change finds its old byte. */
function changeLines(changes: readonly Change[], entry: number): string[] {
  let at = entry;
  return changes.flatMap(({ address, old, bytes }, index) => {
    const distance = address - at;
    const lines = [Math.abs(distance) < 0x8000 ? `lea ${distance}(a0),a0` : `adda.l #${distance},a0`];
    if (index === 0) lines.push(`cmpi.b #${old[0]},(a0)`, 'bne done');
    for (at = address; at < address + bytes.length;) {
      const size = at & 1 ? 1 : ([4, 2].find((each) => at + each <= address + bytes.length) ?? 1);
      lines.push(`move.${'bw l'[size - 1]} #${Buffer.from(bytes).readUIntBE(at - address, size)},(a0)+`);
      at += size;
    }
    return lines;
  });
}

/** For the end of the boot block. `BOOT_CODE` is to branch to its start. */
function installer(
  routine: readonly string[],
  home: number,
  firstBootLong: number,
  start: number,
): Uint8Array {
  const source = [
    ` org ${start}`,
    ' movem.l d0/a0-a1,-(sp)',
    ` lea ${BOOT_CODE}(pc),a0`,
    ` move.l #${firstBootLong},(a0)`,
    ' lea routine(pc),a0',
    ` lea (${home}).w,a1`,
    ' moveq #(finish-routine)/2-1,d0',
    'copy: move.w (a0)+,(a1)+',
    ' dbf d0,copy',
    ' movem.l (sp)+,d0/a0-a1',
    ` bra.w ${BOOT_CODE}`,
    'routine:',
    ...routine.map((line) => ` ${line}`),
    'done: movea.l (sp)+,a0',
    ' rtr',
    'finish:',
  ].join('\n');
  return assemble('trainer', { readFile: () => Buffer.from(source), listDirectory: () => [] }).sections[0]
    .bytes;
}

/** Four bytes that are run through from their start, so that a call can take their place. */
function isStraight(machine: Machine, steps: readonly Passage[], index: number): boolean {
  const { pc } = steps[index];
  const { length } = disassemble(pc, (at) => machine.peek(at, 2));
  return length >= HOOK_BYTES || (steps[index + 1].pc === pc + length && index + 2 < steps.length);
}

/** Somewhere among the unused vectors that is still as it was at the start. */
function homeFor(machine: Machine, atStart: Uint8Array, length: number): number | undefined {
  for (let home = FIRST_UNUSED; home + length <= VECTORS_END; home += 4)
    if (isSame(machine.peekBytes(home, length), atStart.subarray(home, home + length))) return home;
  return undefined;
}

const isSpare = (bytes: Uint8Array) => /^[\0\n\r -~\xa0-\xff]*$/.test(Buffer.from(bytes).toString('latin1'));

/** Gives disks to try, or why there are none. */
export function* trainers(
  target: Target,
  inquiry: Inquiry,
  shipment: DiskShipment,
  all: readonly Traced[],
): Task<DiskShipment[] | string> {
  const { machine, replay } = inquiry;
  const bootBlock = shipment.read(0, BOOT_BLOCK_BYTES) ?? new Uint8Array(BOOT_BLOCK_BYTES);
  const steps = yield* handOver(inquiry, all);
  if (!steps) return 'no loader enters new code after it is unpacked';
  const entry = steps[steps.length - 1].pc;
  // A ROM sets the vectors up before it reads the boot block.
  replay.seek(Math.min(...all.map(({ readAt }) => readAt)));
  const vectors = machine.peekBytes(0, VECTORS_END);
  const disks: DiskShipment[] = [];
  for (let index = steps.length - 2; index >= 0 && disks.length < MOST_TRIES; index--) {
    const { pc, cycle } = steps[index];
    replay.seek(cycle);
    if (!isStraight(machine, steps, index)) continue;
    const old = machine.peekBytes(pc, HOOK_BYTES);
    const routine = [
      'move.w sr,-(sp)',
      'move.l a0,-(sp)',
      `subq.l #${HOOK_BYTES},6(sp)`,
      'movea.l 6(sp),a0',
      `move.l #${longAt(old)},(a0)`,
      'movea.l (sp),a0',
      entryIntoA0(machine, entry),
      ...changeLines(
        all.map(({ change }) => change),
        entry,
      ),
    ];
    const codeFor = (home: number, start: number) =>
      installer(routine, home, longAt(bootBlock, BOOT_CODE), start);
    const { length } = codeFor(FIRST_UNUSED, BOOT_BLOCK_BYTES);
    const start = BOOT_BLOCK_BYTES - length;
    const home = homeFor(machine, vectors, length);
    if (home === undefined || start <= BOOT_CODE || !isSpare(bootBlock.subarray(start)))
      return `the boot block has no room for a trainer of ${length} bytes`;
    const hook = { address: pc, old, bytes: words(JSR_SHORT, home), cycle };
    const edits = yield* editsIfAny(target, inquiry, hook);
    if (!edits?.every(({ isVerbatim, traced }) => isVerbatim && traced.shipment.name === shipment.name))
      continue;
    const branch = words(BRA_WORD, start - BOOT_CODE - 2);
    const hooked = withEdits(shipment, edits) as DiskShipment;
    disks.push(
      hooked.withBytes([
        [BOOT_CODE, branch],
        [start, codeFor(home, start)],
      ]),
    );
  }
  return disks.length > 0 ? disks : 'the code that enters it is packed too';
}

function* editsIfAny(target: Target, inquiry: Inquiry, change: Change) {
  try {
    return yield* editsOf(target, inquiry, yield* traceChange(target, inquiry, change));
  } catch (error) {
    if (error instanceof Untraceable) return undefined;
    throw error;
  }
}
