/** ciaa.resource and ciab.resource. Their functions are in cia.s. */
import { Offset, SETCLR, SizeOf } from '../structures.ts';
import type { System } from '../system.ts';
import { resource } from './declare.ts';
import { addIntServer, initInterrupt, InterruptBit, setVector } from './exec/interrupts.ts';

export const IcrBit = { timerA: 0, timerB: 1, serial: 3, flag: 4 };
const ICR_SET = 0x80;
const heading = { functions: 'AddICRVector RemICRVector AbleICR SetICR', size: 124 };

function serveCia(system: System, base: number, icr: number, interrupt: number): void {
  system.setLong(base + Offset.cia_Icr, icr);
  system.setWord(base + Offset.cia_Request, SETCLR | (1 << interrupt));
  addIntServer(system, interrupt, initInterrupt(system, base + Offset.cia_Server, 'cia_server', base));
}

const vectorOf = (base: number, bit: number) => base + Offset.cia_Vectors + bit * SizeOf.intVector;

/** What has that source of the interrupts of the CIA whose resource is at `base`, or 0. */
export const ownerOf = (system: System, base: number, bit: number) =>
  system.long(vectorOf(base, bit) + Offset.iv_Node);

/** As AddICRVector does it, or with no interrupt structure, RemICRVector. */
export function setIcrVector(system: System, base: number, bit: number, interrupt: number): void {
  const enabled = system.byte(base + Offset.cia_Enabled);
  setVector(system, vectorOf(base, bit), interrupt);
  system.setByte(base + Offset.cia_Enabled, interrupt ? enabled | (1 << bit) : enabled & ~(1 << bit));
  system.setByte(system.long(base + Offset.cia_Icr), (interrupt ? ICR_SET : 0) | (1 << bit));
}

export const ciaa = resource('ciaa', heading, {
  setUp: (system) => serveCia(system, system.base('ciaa'), 0xbfed01, InterruptBit.ports),
});

export const ciab = resource('ciab', heading, {
  setUp: (system) => serveCia(system, system.base('ciab'), 0xbfdd00, InterruptBit.external),
});
