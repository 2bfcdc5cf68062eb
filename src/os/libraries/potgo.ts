/** potgo.resource, through which programs share the POTGO register. */
import { Register } from '../../signals/registers.ts';
import type { LibraryCalls, Part } from '../system.ts';
import { resource } from './declare.ts';

const START = 0x0001;
const DATA_BITS = 0x5500;
/** All four pins are outputs and high, which pulls up the second and third buttons. */
export const POTGO_AT_START = 0xff00;

const calls: LibraryCalls = {
  AllocPotBits(system, { d0: wanted }) {
    const taken = system.word(system.address('potBitsTaken'));
    const granted = wanted & (START | DATA_BITS) & ~taken;
    system.setWord(system.address('potBitsTaken'), taken | granted);
    // Programs compare the result with what they asked for, so each pin's output bit goes with it.
    return granted | (wanted & ((granted & DATA_BITS) << 1));
  },
  FreePotBits(system, { d0 }) {
    system.setWord(system.address('potBitsTaken'), system.word(system.address('potBitsTaken')) & ~d0);
  },
  WritePotgo(system, { d0: bits, d1: mask }) {
    const value = (system.word(system.address('potBitsWritten')) & ~mask) | (bits & mask);
    system.setWord(system.address('potBitsWritten'), value & ~START);
    system.setCustom(Register.POTGO, value);
  },
};

const sharing: Part = {
  calls,
  places: { potBitsTaken: 2, potBitsWritten: 2 },
  setUp: (system) => system.setWord(system.address('potBitsWritten'), POTGO_AT_START),
};

export const potgo = resource('potgo', { functions: 'AllocPotBits FreePotBits WritePotgo' }, sharing);
