/** timer.device. A pending request holds the cycle at which it is due in place of its time. */
import { Offset, SizeOf } from '../../structures.ts';
import type { Commands, LibraryCall, LibraryCalls, Part, System } from '../../system.ts';
import { IcrBit, ownerOf, setIcrVector } from '../cia.ts';
import { device } from '../declare.ts';
import { complete, directCalls, IoError } from '../exec/devices.ts';
import { frameAlarm } from '../exec/frame-servers.ts';
import { initInterrupt } from '../exec/interrupts.ts';
import { addTail, nodesOf } from '../exec/lists.ts';
import {
  clock,
  CYCLES_IN_A_TICK,
  setSystemTime,
  setTimeval,
  systemTime,
  timeval,
  toCycles,
} from './clock.ts';

const Unit = { microHz: 0, verticalBlank: 1, eClock: 2, waitUntil: 3, waitEClock: 4 };
const Command = { addRequest: 9, getSysTime: 10, setSysTime: 11 };
const TR_TIME = 32;

const CiaA = { timerBLow: 0xbfe601, timerBHigh: 0xbfe701, controlB: 0xbfef01 };
const ONE_SHOT = 0x08;
const MOST_TICKS = 0xffff;
const CYCLES_IN_A_LINE = 454;

const unitOf = (system: System, request: number) => system.long(request + Offset.io_Unit);
const cyclesInAFrame = ({ machine }: System) => machine.cyclesPerSecond / machine.framesPerSecond;

function startOfFrame({ machine }: System): number {
  return machine.cycle - machine.beam.vpos * CYCLES_IN_A_LINE - 2 * machine.beam.hpos;
}

function dueCycle(system: System, request: number): number {
  const time = request + TR_TIME;
  const now = system.machine.cycle;
  switch (unitOf(system, request)) {
    case Unit.verticalBlank: {
      // It counts whole frames at the nominal rate, and is due a little before the last of them begins.
      const rate = Math.round(system.machine.framesPerSecond);
      const frames = Math.max(1, Math.ceil((timeval(system, time) * rate) / 1e6));
      return Math.max(
        now + 1,
        Math.floor(startOfFrame(system) + frames * cyclesInAFrame(system) - 2 * CYCLES_IN_A_LINE),
      );
    }
    case Unit.eClock:
      return now + system.quad(time) * CYCLES_IN_A_TICK;
    case Unit.waitUntil:
      return now + Math.max(0, toCycles(system, timeval(system, time) - systemTime(system)));
    case Unit.waitEClock:
      return system.quad(time) * CYCLES_IN_A_TICK;
    default:
      return now + toCycles(system, timeval(system, time));
  }
}

/** CIA A's timer B is borrowed only for the last stretch of a wait. If the program has it, frames have to do. */
function setCiaTimer(system: System, cycles: number): void {
  const cia = system.base('ciaa');
  const ours = system.address('timerInterrupt');
  const owner = ownerOf(system, cia, IcrBit.timerB);
  if (owner !== 0 && owner !== ours) return;
  const ticks = Math.ceil(cycles / CYCLES_IN_A_TICK);
  const isWanted = ticks <= MOST_TICKS;
  if (!isWanted && owner === 0) return;
  system.setByte(CiaA.controlB, ONE_SHOT);
  setIcrVector(system, cia, IcrBit.timerB, isWanted ? ours : 0);
  if (!isWanted) return;
  system.setByte(CiaA.timerBLow, ticks);
  system.setByte(CiaA.timerBHigh, ticks >> 8);
}

/** Replies to what is due, and sees to it that it is called again in time. */
function serveRequests(system: System): void {
  const now = system.machine.cycle;
  const all = nodesOf(system, system.address('timerRequests'))
    .map((request) => ({ request, due: system.quad(request + TR_TIME) }))
    .sort((a, b) => a.due - b.due);
  for (const { request } of all.filter(({ due }) => due <= now)) {
    system.setQuad(request + TR_TIME, 0);
    complete(system, request);
  }
  const left = all.filter(({ due }) => due > now);
  if (left.length === 0) alarm.cancel(system);
  else alarm.set(system, Math.floor((left[0].due - startOfFrame(system)) / cyclesInAFrame(system)) - 1);
  const precise = left.find(({ request }) => unitOf(system, request) !== Unit.verticalBlank);
  setCiaTimer(system, (precise?.due ?? Infinity) - now);
}

const alarm = frameAlarm('timerAlarm', serveRequests);

const commands: Commands = {
  [Command.addRequest](system, request) {
    const due = dueCycle(system, request);
    if (due <= system.machine.cycle) return 0;
    system.setQuad(request + TR_TIME, Math.min(due, Number.MAX_SAFE_INTEGER));
    addTail(system, system.address('timerRequests'), request);
    serveRequests(system);
    return 'pending';
  },
  [Command.getSysTime](system, request) {
    setTimeval(system, request + TR_TIME, systemTime(system));
    return 0;
  },
  [Command.setSysTime](system, request) {
    setSystemTime(system, timeval(system, request + TR_TIME));
    return 0;
  },
};

const adding =
  (sign: number): LibraryCall =>
  (system, { a0, a1 }) =>
    setTimeval(system, a0, timeval(system, a0) + sign * timeval(system, a1));

const calls: LibraryCalls = {
  ...directCalls,
  AddTime: adding(1),
  SubTime: adding(-1),
  CmpTime: (system, { a0, a1 }) => Math.sign(timeval(system, a1) - timeval(system, a0)),
  ReadEClock(system, { a0 }) {
    system.setQuad(a0, Math.floor(system.machine.cycle / CYCLES_IN_A_TICK));
    return system.machine.cyclesPerSecond / CYCLES_IN_A_TICK;
  },
  GetSysTime: (system, { a0 }) => setTimeval(system, a0, systemTime(system)),
};

const requests: Part = {
  calls,
  commands,
  queues: ['timerRequests'],
  places: { timerInterrupt: SizeOf.interrupt },
  hooks: { timer_ran_out: { within: 'interrupt', call: serveRequests } },
  setUp: (system) => initInterrupt(system, system.address('timerInterrupt'), 'host_timer_ran_out', 0),
  open: (_, __, unit) => (unit <= Unit.waitEClock ? 0 : IoError.openFailed),
  abort(system, request) {
    complete(system, request, IoError.aborted);
    serveRequests(system);
  },
};

const functions = 'AddTime SubTime CmpTime ReadEClock GetSysTime';

export const timer = device('timer', { functions }, requests, clock, alarm.part);
