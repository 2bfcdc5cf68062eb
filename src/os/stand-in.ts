/**
 * What a program finds when there is no Kickstart: stacks, a place to return to, and vectors that lead somewhere.
 * Those places are in a small ROM at $E00000, where a program that clears all RAM cannot harm them.
 */
import { CUSTOM_BASE, Register } from '../chipset/registers.ts';
import type { Machine } from '../machine/machine.ts';
import type { PlacedProgram } from './placement.ts';

const ROM_BASE = 0xe00000;
const ROM_BYTES = 256 << 10;
const EXIT = ROM_BASE + 0x80;
/** A word for each vector from 2 to 63, so that the place tells the cause. */
const FAULTS = ROM_BASE + 0x100;
const VECTORS = Array.from({ length: 62 }, (_, index) => index + 2);
const faultAddress = (vector: number) => FAULTS + 2 * vector;
const HANDLERS = ROM_BASE + 0x200;
const HANDLER_BYTES = 0x20;
const EXEC_BASE = ROM_BASE + 0x1000;
/** A library's entries lie below its base, six bytes apart. */
const EXEC_ENTRIES = Array.from({ length: 140 }, (_, index) => EXEC_BASE - 6 * (index + 1));

const ADDRESS_ERROR = 3;
const FIRST_TRAP = 32;
const LEVEL_1_VECTOR = 25;
const SUPERVISOR_WITH_INTERRUPTS = 0x2000;

/** For levels 1 to 6: their bits in INTREQ, and the interrupt register of the CIA that they serve. */
const levels = [
  { requests: 0x0007 },
  { requests: 0x0008, cia: 0xbfed01 },
  { requests: 0x0070 },
  { requests: 0x0780 },
  { requests: 0x1800 },
  { requests: 0x2000, cia: 0xbfdd00 },
];

const faultNames: Partial<Record<number, string>> = {
  2: 'bus error',
  4: 'illegal instruction',
  5: 'division by zero',
  6: 'CHK out of bounds',
  7: 'TRAPV overflow',
  8: 'privilege violation',
  9: 'trace with no handler',
  10: 'illegal line-A instruction',
  11: 'illegal line-F instruction',
};

const [TST_B_ABSOLUTE, MOVE_W_IMMEDIATE_ABSOLUTE, RTE] = [0x4a39, 0x33fc, 0x4e73];
const halves = (long: number) => [long >>> 16, long & 0xffff];

/** To be given to the machine as its extended ROM. Its handlers acknowledge an interrupt and do nothing else. */
export function standInRom(): Uint8Array {
  const rom = Buffer.alloc(ROM_BYTES);
  levels.forEach(({ requests, cia }, index) => {
    const quietCia = cia ? [TST_B_ABSOLUTE, ...halves(cia)] : [];
    const acknowledge = [MOVE_W_IMMEDIATE_ABSOLUTE, requests, ...halves(CUSTOM_BASE + Register.INTREQ)];
    const start = HANDLERS - ROM_BASE + index * HANDLER_BYTES;
    [...quietCia, ...acknowledge, RTE].forEach((word, i) => rom.writeUInt16BE(word, start + i * 2));
  });
  return rom;
}

/** The program is over when the CPU arrives at one of these, and `explainTrap` says how. */
export const standInTraps: readonly number[] = [EXIT, ...VECTORS.map(faultAddress), ...EXEC_ENTRIES];

/** It starts in supervisor mode, so that a source written for the bare machine may set SR. */
export function startProgram(machine: Machine, program: PlacedProgram): void {
  machine.poke(4, 4, EXEC_BASE);
  for (const vector of VECTORS) {
    const level = vector - LEVEL_1_VECTOR;
    machine.poke(vector * 4, 4, level in levels ? HANDLERS + level * HANDLER_BYTES : faultAddress(vector));
  }
  for (const { address, bytes } of program.segments) machine.pokeBytes(address, bytes);

  machine.setRegister('sr', SUPERVISOR_WITH_INTERRUPTS);
  for (const n of [0, 1, 2, 3, 4, 5, 6, 7] as const) {
    machine.setRegister(`d${n}`, 0);
    machine.setRegister(`a${n}`, 0);
  }
  for (const [stack, top] of [
    ['usp', program.userStack],
    ['ssp', program.supervisorStack],
  ] as const) {
    machine.poke(top - 4, 4, EXIT);
    machine.setRegister(stack, top - 4);
  }
  machine.setRegister('pc', program.entry);
}

/** Takes the exception's frame off the stack again, so that the registers are those of the faulting instruction. */
function unwindFault(machine: Machine, vector: number): string {
  const { lastException } = machine;
  const top = machine.register('ssp');
  const frame = vector === ADDRESS_ERROR ? top + 8 : top;
  machine.setRegister('ssp', frame + 6);
  machine.setRegister('sr', machine.peek(frame, 2));
  // If an interrupt has come in between, only the frame still tells the place.
  machine.setRegister('pc', lastException.vector === vector ? lastException.pc : machine.peek(frame + 2, 4));
  if (vector === ADDRESS_ERROR) return `address error ($${machine.peek(top + 2, 4).toString(16)} is odd)`;
  const name = vector >= FIRST_TRAP ? `TRAP #${vector - FIRST_TRAP}` : `exception ${vector}`;
  return faultNames[vector] ?? `${name} with no handler`;
}

/** Goes back to the call, which by convention is the four bytes of `jsr offset(a6)`. */
function unwindLibraryCall(machine: Machine): string {
  const [offset, sp] = [machine.register('pc') - EXEC_BASE, machine.register('a7')];
  machine.setRegister('pc', machine.peek(sp, 4) - 4);
  machine.setRegister('a7', sp + 4);
  return `a call of exec.library (offset ${offset}) with no operating system`;
}

export function explainTrap(machine: Machine): { returned: number } | { fault: string } {
  const pc = machine.register('pc');
  if (pc === EXIT) return { returned: machine.register('d0') | 0 };
  return { fault: pc < HANDLERS ? unwindFault(machine, (pc - FAULTS) / 2) : unwindLibraryCall(machine) };
}
