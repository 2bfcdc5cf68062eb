import { UserError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import type { Machine } from './machine.ts';
import { BANK_SIZE } from './regions.ts';

export const isRam = (machine: Machine, address: number) =>
  ['chip', 'slow', 'fast'].includes(machine.regionAt(address));

export function checkAligned(address: number, size: number, noun: string): void {
  if (size > 1 && address & 1) throw new UserError(`${hex(address)} is odd, so no ${noun} starts there`);
}

/** Refuses a write before any of it is made. */
export function checkRam(machine: Machine, start: number, length: number): void {
  for (let at = start; at < start + length; at += BANK_SIZE - (at % BANK_SIZE)) {
    if (machine.regionAt(at) === 'rom') throw new UserError(`${hex(at)} is in ROM`);
    if (!isRam(machine, at)) throw new UserError(`there is no RAM at ${hex(at)}`);
  }
}
