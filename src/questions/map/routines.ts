/** Divides code into routines. */
import { ENDS_RUN } from '../../asm/recovery/tracing.ts';
import type { MappedInstruction } from './code.ts';
import { isFlow, type Reference } from './links.ts';

export type Routine = {
  readonly entry: number;
  /** The address after its last instruction. */
  readonly end: number;
  /** How often it was entered from outside. */
  readonly calls: number;
  /** How many instructions it has run in all. */
  readonly hits: number;
  /** The exceptions that it has handled. */
  readonly vectors: readonly number[];
};

/**
 * A routine begins at an instruction that is called or that handles an exception. It goes on for as long as the next
 * instruction is fallen into, or jumped to from earlier in the routine, or lies before a place that is.
 */
export function findRoutines(
  code: readonly MappedInstruction[],
  referencesFrom: (instruction: MappedInstruction) => readonly Reference[],
  flowsTo: (address: number) => readonly Reference[],
  isCalledFromAfar: (address: number) => boolean,
): Routine[] {
  const isEntered = ({ address, ran }: MappedInstruction) =>
    ran?.vectors !== undefined ||
    isCalledFromAfar(address) ||
    flowsTo(address).some(({ kind }) => kind === 'call');
  const routines: Routine[] = [];
  for (let first = 0; first < code.length;) {
    let limit = first + 1;
    while (limit < code.length && !isEntered(code[limit])) limit++;
    for (const members of split(code.slice(first, limit), referencesFrom))
      routines.push(routineOf(members, flowsTo));
    first = limit;
  }
  return routines;
}

/** More than a table that lies inside a routine. */
const WIDEST_GAP = 512;
/** Of the data that may follow a call or a trap, which then returns to after that. */
const INLINE_BYTES = 32;

/** Of instructions among which only the first may be called. */
function* split(
  code: readonly MappedInstruction[],
  referencesFrom: (instruction: MappedInstruction) => readonly Reference[],
): Generator<MappedInstruction[]> {
  const last = code[code.length - 1].address;
  let members: MappedInstruction[] = [];
  let reached = 0;
  let end = 0;
  let runsOn = false;
  for (const instruction of code) {
    const { address, length, mnemonic } = instruction;
    const isNext = runsOn && address <= end + INLINE_BYTES;
    if (members.length > 0 && ((address > reached && !isNext) || address - end > WIDEST_GAP)) {
      yield members;
      members = [];
      reached = 0;
    }
    members.push(instruction);
    end = address + length;
    runsOn = !ENDS_RUN.test(mnemonic);
    for (const reference of referencesFrom(instruction)) {
      if (isFlow(reference) && reference.to <= last) reached = Math.max(reached, reference.to);
    }
  }
  yield members;
}

function routineOf(
  members: readonly MappedInstruction[],
  flowsTo: (address: number) => readonly Reference[],
): Routine {
  const { address: entry, hits, ran } = members[0];
  const last = members[members.length - 1];
  const end = last.address + last.length;
  const ways = flowsTo(entry);
  // A loop that begins at the entry runs it more often than the routine is called.
  const loops = ways.some(({ from, kind }) => kind !== 'call' && from >= entry && from < end);
  const called = ways
    .filter(({ from, kind }) => kind === 'call' || from < entry || from >= end)
    .reduce((sum, way) => sum + way.hits, 0);
  return {
    entry,
    end,
    calls: loops ? Math.min(hits, called || 1) : hits,
    hits: members.reduce((sum, member) => sum + member.hits, 0),
    vectors: [...(ran?.vectors ?? [])],
  };
}
