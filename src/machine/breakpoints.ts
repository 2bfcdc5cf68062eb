/** The debugger's marks on instructions: a flag for each word. The guest cannot tell that they are there. */
import { scratch } from '../core/declare.ts';
import { ADDRESS_MASK } from './regions.ts';

export const breakpoints = scratch(new Uint8Array(0x800000));

export const hasBreakpoint = (address: number) => breakpoints[(address & ADDRESS_MASK) >> 1] !== 0;
