/** input.device, which programs use to keep input from the OS. */
import { device } from './declare.ts';
import { directCalls } from './exec/devices.ts';

const Command = { addHandler: 9, removeHandler: 10 };
const commands = { [Command.addHandler]: () => 0, [Command.removeHandler]: () => 0 };

export const input = device('input', { functions: 'PeekQualifier' }, { calls: directCalls, commands });
