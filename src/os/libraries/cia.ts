/** ciaa.resource and ciab.resource. Their functions are in cia.s. */
import { Offset, SETCLR, SizeOf } from '../structures.ts';
import type { Part, System } from '../system.ts';
import { resource } from './declare.ts';
import { addIntServer, initInterrupt, InterruptBit, setVector } from './exec/interrupts.ts';

const KEYBOARD_BIT = 3;
const heading = { functions: 'AddICRVector RemICRVector AbleICR SetICR', size: 124 };

function serveCia(system: System, base: number, icr: number, interrupt: number): void {
  system.setLong(base + Offset.cia_Icr, icr);
  system.setWord(base + Offset.cia_Request, SETCLR | (1 << interrupt));
  addIntServer(system, interrupt, initInterrupt(system, base + Offset.cia_Server, 'cia_server', base));
}

const keyboardHandshake: Part = {
  places: { keyboardHandler: SizeOf.interrupt },
  setUp(system) {
    const base = system.base('ciaa');
    const handler = initInterrupt(system, system.address('keyboardHandler'), 'keyboard_handler', 0);
    setVector(system, base + Offset.cia_Vectors + KEYBOARD_BIT * SizeOf.intVector, handler);
    system.setByte(base + Offset.cia_Enabled, 1 << KEYBOARD_BIT);
  },
};

export const ciaa = resource('ciaa', heading, keyboardHandshake, {
  setUp: (system) => serveCia(system, system.base('ciaa'), 0xbfed01, InterruptBit.ports),
});

export const ciab = resource('ciab', heading, {
  setUp: (system) => serveCia(system, system.base('ciab'), 0xbfdd00, InterruptBit.external),
});
