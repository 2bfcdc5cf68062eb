/**
 * The calls and exceptions that have yet to return. Each is filed under its level: the stack pointer before it, which
 * is also the one after its return. So a return finds its call on whatever stack it is made, and the chain of callers
 * comes right again after a task switch or a dropped return address.
 */
import { state } from '../core/declare.ts';
import { cpu, nextInstruction, registers, SP } from '../cpu/state.ts';
import { Note } from '../signals/notes.ts';
import { note } from '../signals/probes.ts';
import { ADDRESS_MASK } from './regions.ts';

/** A level may be in either place of one pair. No call is in the first pair, so 0 stands for none. */
const PLACES = 2048;
const column = (name: string) => state(`calls.${name}`, new Int32Array(PLACES + 2));
/** `callSites` has the calling instruction or the one interrupted, and `callVectors` 0 unless it is an exception. */
export const [callEntries, callSites, callVectors, callLevels, callSerials] = [
  'entries',
  'sites',
  'vectors',
  'levels',
  'serials',
].map(column);
/** The stack pointer at the routine's first instruction, plus one in supervisor mode. */
export const callTops = column('tops');
const callers = column('callers');
const calls = state('calls', { current: 0, serial: 0 });

/** Every routine that has been called, and how often. Neighbours lie together, so that snapshots differ little. */
const ROUTINES = 0x4000;
const LONGEST_SEARCH = 32;
export const [routineEntries, routineCalls] = ['entries', 'calls'].map((name) =>
  state(`routines.${name}`, new Int32Array(ROUTINES)),
);

function countCall(entry: number): void {
  'inline';
  for (let tried = 0; tried < LONGEST_SEARCH; tried++) {
    const place = ((entry >> 1) + tried * 509) & (ROUTINES - 1);
    if (routineEntries[place] !== entry && routineCalls[place] !== 0) continue;
    routineEntries[place] = entry;
    routineCalls[place]++;
    return;
  }
}

function placeFor(level: number): number {
  const first = 2 + (((level >> 1) + (level >> 12) * 158) & (PLACES - 2));
  const isFirst = callLevels[first] === level || (callLevels[first] === 0 && callLevels[first + 1] !== level);
  return isFirst ? first : first + 1;
}

/** None, if the caller has returned or its place has gone to a later call. */
export function callerOf(call: number): number {
  const caller = callers[call];
  return callLevels[caller] !== 0 && ((callSerials[call] - callSerials[caller]) | 0) > 0 ? caller : 0;
}

function isUnwound(call: number, pushed: number): boolean {
  const isThisStack = (callTops[call] & 1) === Number(cpu.supervisor);
  return (isThisStack ? (registers[SP] + pushed) | 0 : cpu.otherStack) > callTops[call];
}

/** Passes over the calls whose return addresses were already off the stack before the last `pushed` bytes. */
export function innermostCall(pushed: number): number {
  'inline';
  let call = calls.current;
  while (call !== 0 && isUnwound(call, pushed)) call = callerOf(call);
  return call;
}

export function enterRoutine(vector: number, level: number, site: number): void {
  'out of line';
  const entry = nextInstruction() & ADDRESS_MASK;
  const caller = innermostCall(vector === 0 ? 4 : 6);
  const call = placeFor(level);
  callers[call] = caller === call ? callerOf(caller) : caller;
  callEntries[call] = entry;
  callSites[call] = site;
  callVectors[call] = vector;
  callLevels[call] = level;
  callTops[call] = registers[SP] | Number(cpu.supervisor);
  calls.serial = (calls.serial + 1) | 0;
  callSerials[call] = calls.serial;
  calls.current = call;
  countCall(entry);
  note(vector === 0 ? Note.Call : Note.Exception, entry, vector, site & ADDRESS_MASK);
}

/** A return that matches no call is a jump. Out of an exception, it starts a task that has no callers. */
export function leaveRoutine(fromException: boolean): void {
  'out of line';
  const level = registers[SP];
  const call = callLevels[calls.current] === level ? calls.current : placeFor(level);
  if (callLevels[call] === level) {
    calls.current = callerOf(call);
    callLevels[call] = 0;
  } else if (fromException && callVectors[calls.current] !== 0) calls.current = 0;
  note(Note.Return, 0, 0, 0);
}

export const latestSerial = () => calls.serial;

export function forgetCallers(): void {
  calls.current = 0;
}
