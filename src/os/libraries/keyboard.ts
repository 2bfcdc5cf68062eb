/** keyboard.device opens, and serves no command. */
import { device } from './declare.ts';
import { directCalls } from './exec/devices.ts';

export const keyboard = device('keyboard', {}, { calls: directCalls });
