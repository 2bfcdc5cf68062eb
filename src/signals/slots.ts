/** How many slots a line has, and what an entry of the slot table means. */
import type { Channel } from './registers.ts';

/** NTSC's lines are short and long by turns. */
export const [SHORT_LINE, LONG_LINE] = [227, 228];

/** 1 to 6 is a bitplane. */
export const PLANNED = 7;
export const REFRESH = 7;

export const takenBy = (channel: Channel) => (32 - Math.clz32(channel)) << 3;
export const takerOf = (entry: number): Channel => 1 << ((entry >> 3) - 1);
