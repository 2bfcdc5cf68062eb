import { UserError } from '../formats/errors.ts';
import type { Machine } from '../machine/machine.ts';
import { hex } from './text.ts';

/** Every region of the memory map is made of whole banks of this size. */
const BANK = 0x10000;

/** Refuses a write before any of it is made. */
export function checkRam(machine: Machine, start: number, length: number): void {
  for (let at = start; at < start + length; at += BANK - (at % BANK)) {
    const region = machine.regionAt(at);
    if (region === 'rom') throw new UserError(`${hex(at)} is in ROM`);
    if (!['chip', 'slow', 'fast'].includes(region)) throw new UserError(`there is no RAM at ${hex(at)}`);
  }
}
