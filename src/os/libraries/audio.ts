/** audio.device, which programs use to keep the channels from other programs. */
import { device } from './declare.ts';
import { directCalls } from './exec/devices.ts';

const Command = { free: 9, setPrecedence: 10, allocate: 32 };
const commands = { [Command.free]: () => 0, [Command.setPrecedence]: () => 0, [Command.allocate]: () => 0 };

export const audio = device('audio', {}, { calls: directCalls, commands });
