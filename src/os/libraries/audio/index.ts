/** audio.device: who has which channel, and the commands. A request's unit is a bit for each of its channels. */
import { signedByte } from '../../../base/numbers.ts';
import { Offset } from '../../structures.ts';
import type { Command, Commands, Part, System } from '../../system.ts';
import { device } from '../declare.ts';
import { complete, directCalls, IoError, Standard } from '../exec/devices.ts';
import { addTail, enqueue, nodesOf, priorityOf } from '../exec/lists.ts';
import { AudioFlag, Channel, CHANNEL_BYTES, CHANNELS, Field, hasFlag, IoAudio } from './channel.ts';

const AudioCommand = {
  free: 9,
  setPrecedence: 10,
  finish: 11,
  periodAndVolume: 12,
  lock: 13,
  waitCycle: 14,
  allocate: 32,
};
const AudioError = { noAllocation: -10, allocationFailed: -11, channelStolen: -12 };
const MOST_CHOICES = 16;
const FREE = 0;

/** In the first revision, channels were given to whoever asked, and nothing was played. */
const isServed = (system: System) => system.has('audioChannels');

const unitOf = (system: System, request: number) => system.long(request + Offset.io_Unit);
const keyOf = (system: System, request: number) => system.word(request + IoAudio.key);
const ownerOf = (system: System, { address }: Channel) => system.word(address + Field.key);
const channelsIn = (system: System, bits: number) =>
  CHANNELS.filter((number) => bits & (1 << number)).map((number) => new Channel(system, number));
const locks = (system: System) => nodesOf(system, system.address('audioLocks'));

/** The first of the request's choices among those that take least from others. */
function bestChoice(system: System, request: number): number | undefined {
  const count = Math.min(system.long(request + IoAudio.length), MOST_CHOICES);
  if (count === 0) return 0;
  const precedence = (channel: Channel) =>
    ownerOf(system, channel) === FREE
      ? -Infinity
      : signedByte(system.byte(channel.address + Field.precedence));
  return [...system.bytes(system.long(request + IoAudio.data), count)]
    .map((bits) => ({
      bits: bits % 2 ** CHANNELS.length,
      cost: Math.max(...channelsIn(system, bits).map(precedence)),
    }))
    .filter(({ cost }) => cost < priorityOf(system, request))
    .sort((a, b) => a.cost - b.cost || 0)
    .at(0)?.bits;
}

function newKey(system: System): number {
  const key = (system.word(system.address('lastAudioKey')) % 0x7fff) + 1;
  system.setWord(system.address('lastAudioKey'), key);
  return key;
}

/** Channels that are locked are not taken: their owner is told, and has to free them. */
function tryAllocating(system: System, request: number): 'done' | 'locked' | 'taken' {
  const bits = bestChoice(system, request);
  if (bits === undefined) return 'taken';
  if (system.byte(system.address('lockedChannels')) & bits) {
    for (const lock of locks(system))
      if (unitOf(system, lock) & bits) complete(system, lock, AudioError.channelStolen);
    return 'locked';
  }
  const key = keyOf(system, request) || newKey(system);
  system.setWord(request + IoAudio.key, key);
  system.setLong(request + Offset.io_Unit, bits);
  for (const channel of channelsIn(system, bits)) {
    channel.reset();
    system.setWord(channel.address + Field.key, key);
    system.setByte(channel.address + Field.precedence, priorityOf(system, request));
  }
  return 'done';
}

function retryAllocations(system: System): void {
  for (const request of nodesOf(system, system.address('audioAllocations'))) {
    if (tryAllocating(system, request) === 'done') complete(system, request);
  }
}

const allocate: Command = (system, request) => {
  const outcome = tryAllocating(system, request);
  if (outcome === 'done') return 0;
  system.setLong(request + Offset.io_Unit, 0);
  if (outcome === 'taken' && hasFlag(system, request, AudioFlag.noWait)) return AudioError.allocationFailed;
  enqueue(system, system.address('audioAllocations'), request);
  return 'pending';
};

function setLocked(system: System, bits: number, isLocked: boolean): void {
  const place = system.address('lockedChannels');
  system.setByte(place, (system.byte(place) & ~bits) | (isLocked ? bits : 0));
}

function free(system: System, channel: Channel): void {
  channel.reset();
  system.setWord(channel.address + Field.key, FREE);
  setLocked(system, channel.bit, false);
  for (const lock of locks(system)) {
    system.setLong(lock + Offset.io_Unit, unitOf(system, lock) & ~channel.bit);
    if (unitOf(system, lock) === 0) complete(system, lock);
  }
}

/** Of `channels`, those for which the request has the key. Its unit is cut down to them. */
function owned(system: System, request: number, channels: Channel[]): Channel[] {
  const own = channels.filter(
    (channel) => ownerOf(system, channel) !== FREE && ownerOf(system, channel) === keyOf(system, request),
  );
  system.setLong(
    request + Offset.io_Unit,
    own.reduce((bits, { bit }) => bits | bit, 0),
  );
  return own;
}

const onEach =
  (work: (channel: Channel, system: System, request: number) => void): Command =>
  (system, request) => {
    const named = channelsIn(system, unitOf(system, request));
    const own = owned(system, request, named);
    for (const channel of own) work(channel, system, request);
    retryAllocations(system);
    return own.length < named.length ? AudioError.noAllocation : 0;
  };

const onFirst =
  (work: (channel: Channel, system: System, request: number) => ReturnType<Command>): Command =>
  (system, request) => {
    const channel = owned(system, request, channelsIn(system, unitOf(system, request)).slice(0, 1)).at(0);
    return channel ? work(channel, system, request) : AudioError.noAllocation;
  };

const checkKey = onEach(() => undefined);
const freeAll = onEach((channel, system) => free(system, channel));

const onceIgnored =
  (command: Command): Command =>
  (system, request) =>
    isServed(system) ? command(system, request) : 0;

const commands: Commands = {
  [Standard.reset]: onEach((channel) => channel.reset()),
  [Standard.update]: checkKey,
  [Standard.clear]: checkKey,
  [Standard.stop]: onEach((channel) => channel.setStopped(true)),
  [Standard.start]: onEach((channel) => channel.setStopped(false)),
  [Standard.flush]: onEach((channel) => channel.flush()),
  [Standard.read]: onFirst((channel, system, request) => {
    system.setLong(request + IoAudio.data, channel.current);
    return 0;
  }),
  [Standard.write]: onFirst((channel, _, request) => {
    channel.write(request);
    return 'pending';
  }),
  [AudioCommand.allocate]: onceIgnored(allocate),
  [AudioCommand.free]: onceIgnored(freeAll),
  [AudioCommand.setPrecedence]: onceIgnored(
    onEach(({ address }, system, request) =>
      system.setByte(address + Field.precedence, priorityOf(system, request)),
    ),
  ),
  [AudioCommand.finish]: onEach((channel, system, request) =>
    channel.finish(hasFlag(system, request, AudioFlag.atEndOfCycle)),
  ),
  [AudioCommand.periodAndVolume]: onEach((channel, system, request) =>
    channel.tune(request, hasFlag(system, request, AudioFlag.atEndOfCycle)),
  ),
  [AudioCommand.waitCycle]: onFirst((channel, _, request) => {
    if (!channel.current) return 0;
    channel.awaitCycle(request);
    return 'pending';
  }),
  [AudioCommand.lock](system, request) {
    const error = checkKey(system, request);
    if (error !== 0 || unitOf(system, request) === 0) return error;
    setLocked(system, unitOf(system, request), true);
    addTail(system, system.address('audioLocks'), request);
    return 'pending';
  },
};

const allChannels = (system: System) => CHANNELS.map((number) => new Channel(system, number));

const channels: Part = {
  calls: directCalls,
  commands,
  queues: [
    'audioLocks',
    'audioAllocations',
    ...CHANNELS.flatMap((number) => [`audioWrites${number}`, `audioWaiters${number}`]),
  ],
  places: {
    audioChannels: CHANNELS.length * CHANNEL_BYTES,
    channelsToStart: 2,
    lockedChannels: 1,
    lastAudioKey: 2,
  },
  constants: {
    channel_request: Field.request,
    channel_isAttended: Field.isAttended,
    channel_cyclesLeft: Field.cyclesLeft,
  },
  hooks: {
    cycle_ended: {
      within: 'interrupt',
      call: (system, { a1 }) =>
        allChannels(system)
          .find(({ address }) => address === a1)
          ?.interrupted(),
    },
  },
  open(system, request) {
    if (!isServed(system)) return 0;
    system.setWord(request + IoAudio.key, 0);
    return tryAllocating(system, request) === 'done' ? 0 : AudioError.allocationFailed;
  },
  close: freeAll,
  abort(system, request) {
    const channel = allChannels(system).find(({ writes }) => writes.includes(request));
    if (channel) channel.drop(request, IoError.aborted);
    else complete(system, request, IoError.aborted);
  },
};

export const audio = device('audio', {}, channels);
