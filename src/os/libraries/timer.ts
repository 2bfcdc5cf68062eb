/** timer.device opens, and serves no command. */
import { device } from './declare.ts';
import { directCalls } from './exec/devices.ts';

const functions = 'AddTime SubTime CmpTime ReadEClock GetSysTime';

export const timer = device('timer', { functions }, { calls: directCalls });
