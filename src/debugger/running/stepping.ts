/** The ways of running to somewhere. None of them changes the guest's memory or timing. */
import { Note } from '../../chipset/notes.ts';
import { SHORT_LINE } from '../../chipset/slots.ts';
import { SUPERVISOR } from '../../cpu/status.ts';
import { decode } from '../../cpu/variants.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Happening } from '../../machine/probes.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Task } from '../language/command.ts';
import { isInterrupt } from '../probes/vectors.ts';
import type { Session } from '../session.ts';
import { DONE, type StopEvent } from './stop-event.ts';

const SHORTEST_EXCEPTION_FRAME = 6;
/** How far up the stack a routine may find the address that it returns to. */
const CALLERS_BYTES = 256;
const isReturn = (operation?: string) => operation === 'rts' || operation === 'rte' || operation === 'rtr';

/** One instruction, or the entry into an interrupt. */
function stepOnce({ machine, runner }: Session): Task<StopEvent> {
  const wasWaiting = machine.waiting;
  return runner.run({ instructions: 1 }, () => !(wasWaiting && machine.waiting));
}

export function* step(session: Session, count: number): Task<StopEvent> {
  let stop = DONE;
  for (let i = 0; i < count && stop === DONE; i++) stop = yield* stepOnce(session);
  return stop;
}

export function* until(
  { traps, runner }: Session,
  address: number,
  holds = () => true,
  reached?: () => boolean,
): Task<StopEvent> {
  const remove = traps.add(address, () => (holds() ? DONE : undefined));
  try {
    return yield* runner.run({}, reached);
  } finally {
    remove();
  }
}

/** The vector of the exception that the last step entered, if it entered one. */
function vectorEntered(machine: Machine, sspBefore: number): number | undefined {
  if (sspBefore - machine.register('ssp') < SHORTEST_EXCEPTION_FRAME) return undefined;
  const { vector } = machine.lastException;
  return ((machine.peek(vector * 4, 4) ^ machine.register('pc')) & ADDRESS_MASK) === 0 ? vector : undefined;
}

const operationAtPc = ({ machine, pc }: Session) => decode(machine.peek(pc, 2))?.operation;

/**
 * From the start of a routine until it has returned, which leaves the stack at `level` or above. That need not be to
 * `back`: it may skip data after its call, or return for its caller too. So the stack is watched as well.
 */
function* untilReturned(
  session: Session,
  back: number,
  stack: 'usp' | 'ssp',
  level: number,
): Task<StopEvent> {
  const { machine } = session;
  const unwound = () => machine.register(stack) >= level && machine.register(stack) <= level + CALLERS_BYTES;
  const poppedPc = () => (machine.peek(machine.register(stack) - 4, 4) & ADDRESS_MASK) === session.pc;
  for (;;) {
    let stop: StopEvent;
    machine.setWatch(level - 4, CALLERS_BYTES, true);
    try {
      // A deeper call of the same routine comes back to the same address, but with the stack still below `level`.
      stop = yield* until(session, back, () => machine.register(stack) >= level, unwound);
    } finally {
      machine.setWatch(level - 4, CALLERS_BYTES, false);
    }
    if (stop !== DONE || session.pc === back || poppedPc()) return stop;
    // It has taken its return address off the stack, to jump there or to push another.
    while (unwound()) {
      const operation = operationAtPc(session);
      stop = yield* stepOver(session);
      if (stop !== DONE || operation === 'jmp' || isReturn(operation)) return stop;
    }
  }
}

/** From the first instruction of a routine. */
function* outOfRoutine(session: Session): Task<StopEvent> {
  const { machine } = session;
  const stack = machine.register('sr') & SUPERVISOR ? 'ssp' : 'usp';
  const back = machine.peek(machine.register(stack), 4) & ADDRESS_MASK;
  return back === session.pc ? DONE : yield* untilReturned(session, back, stack, machine.register(stack) + 4);
}

/** From the first instruction of a handler. That of a trap or a fault may return to anywhere. */
function outOfHandler(session: Session): Task<StopEvent> {
  const { machine } = session;
  if (!isInterrupt(machine.lastException.vector)) return finish(session);
  const ssp = machine.register('ssp');
  const back = machine.peek(ssp + 2, 4) & ADDRESS_MASK;
  return until(session, back, () => machine.register('ssp') >= ssp + SHORTEST_EXCEPTION_FRAME);
}

/**
 * One instruction with all that it calls, unless `staysIn` holds at the start of the routine. An interrupt that comes
 * first runs to its end unseen.
 */
export function* stepOver(session: Session, staysIn = () => false): Task<StopEvent> {
  const { machine } = session;
  for (;;) {
    const [operation, ssp] = [operationAtPc(session), machine.register('ssp')];
    const stop = yield* stepOnce(session);
    if (stop !== DONE) return stop;

    const vector = vectorEntered(machine, ssp);
    if (vector === undefined) {
      const isCall = operation === 'jsr' || operation === 'bsr';
      return isCall && !staysIn() ? yield* outOfRoutine(session) : DONE;
    }
    const resumed = yield* outOfHandler(session);
    if (resumed !== DONE || !isInterrupt(vector)) return resumed;
  }
}

/** Up to the end of the next instruction that calls, returns or enters an exception. It adds those to `turns`. */
function* untilTurn({ traps, runner }: Session, turns: Happening[]): Task<StopEvent> {
  const remove = traps.listen(Note.Call | Note.Exception | Note.Return, (turn) => void turns.push(turn));
  try {
    return yield* runner.run({}, () => turns.length > 0);
  } finally {
    remove();
  }
}

/** Runs over everything up to a return that pops more than was pushed on the way, which `pea` and `rts` do not. */
export function* finish(session: Session): Task<StopEvent> {
  const { machine } = session;
  const [usp, ssp] = [machine.register('usp'), machine.register('ssp')];
  for (;;) {
    const turns: Happening[] = [];
    let stop = yield* untilTurn(session, turns);
    const last = turns.at(-1)?.kind;
    if (stop === DONE && last === Note.Call) stop = yield* outOfRoutine(session);
    if (stop === DONE && last === Note.Exception) stop = yield* outOfHandler(session);
    if (stop !== DONE) return stop;
    const isOutside = machine.register('usp') > usp || machine.register('ssp') > ssp;
    if (isOutside && turns[0].kind === Note.Return) return DONE;
  }
}

export function* frames({ machine, runner }: Session, count: number): Task<StopEvent> {
  const untilFrame = machine.frame + count;
  return count === 0 ? DONE : yield* runner.run({ untilFrame }, () => machine.frame >= untilFrame);
}

/** To the start of a later beam line. */
export function* lines({ machine, runner }: Session, count: number): Task<StopEvent> {
  for (let passed = 0; passed < count;) {
    const { frame, beam, cycle } = machine;
    const untilCycle = cycle + 2 * Math.max(1, SHORT_LINE - beam.hpos);
    const stop = yield* runner.run({ untilCycle }, () => machine.cycle >= untilCycle);
    if (stop !== DONE) return stop;
    passed += machine.beam.vpos + (machine.frame > frame ? 1 : -beam.vpos);
  }
  return DONE;
}
