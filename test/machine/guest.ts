/** Small guest programs, assembled into ROMs. */
import { assemble } from '../../src/asm/assemble.ts';
import { relocate } from '../../src/formats/programs/program.ts';
import { createMachine } from '../../src/host/core.ts';
import { CUSTOM_BASE, customRegisters } from '../../src/signals/registers.ts';

export const plainAmiga = { chipKb: 512, slowKb: 0, fastKb: 0, ntsc: false };
export const RESULTS = 0x4000;
const COPPER_LIST = 0x5000;

/**
 * The body starts in supervisor mode with the overlay off, a6 at the custom chips and a5 at RESULTS, and falls into
 * `done`, an endless loop. `routines` come after that. Registers go by their names, and CIA registers as `CIAA+ICR`.
 */
export function romOf(body: string, routines = '') {
  const ciaRegisters =
    'PRA PRB DDRA DDRB TALO TAHI TBLO TBHI TODLO TODMID TODHI UNUSED SDR ICR CRA CRB'.split(' ');
  const source = [
    ...customRegisters.map(({ name, offset }) => `${name}=${offset}`),
    ...ciaRegisters.map((name, index) => `${name}=${index * 256}`),
    `CIAA=$bfe001
CIAB=$bfd000
     org $fc0000
     dc.l $3000,start
start: move.b #3,CIAA+DDRA
     move.b #2,CIAA+PRA
     lea ${CUSTOM_BASE},a6
     lea ${RESULTS},a5
body:
     ${body}
done: bra.s done
     ${routines}`,
  ].join('\n');
  const program = assemble('guest.s', {
    readFile: () => Buffer.from(source),
    listDirectory: () => ['guest.s'],
  });
  const { segments, labels } = relocate(program, () => 0);
  const rom = new Uint8Array(0x40000);
  for (const { address, bytes } of segments) if (bytes.length > 0) rom.set(bytes, address - 0xfc0000);
  return { rom, labels: Object.fromEntries(labels) };
}

export function boot(body: string, routines = '', config = {}) {
  const { rom, labels } = romOf(body, routines);
  const machine = createMachine({ ...plainAmiga, rom, ...config });
  const runTo = (label: string) => {
    machine.setBreakpoint(labels[label], true);
    if (machine.run({ untilFrame: machine.frame + 200 }) !== 'breakpoint')
      throw new Error(`never came to ${label}`);
    machine.setBreakpoint(labels[label], false);
    return machine.cycle;
  };
  const pokeWords = (address: number, words: number[]) =>
    words.forEach((word, index) => machine.poke(address + 2 * index, 2, word));
  const peekWords = (address: number, length: number) =>
    Array.from({ length }, (_, index) => machine.peek(address + 2 * index, 2));
  runTo('body');
  return { machine, labels, runTo, pokeWords, peekWords };
}

/** The words that the body stored through a5. */
export function resultsOf(body: string, routines = '', config = {}) {
  const { machine, runTo, peekWords } = boot(body, routines, config);
  runTo('done');
  return peekWords(RESULTS, (machine.register('a5') - RESULTS) / 2);
}

const offsets = Object.fromEntries(customRegisters.map(({ name, offset }) => [name, offset]));

/** Copper instructions: a MOVE for each register, where a name without its H or L takes a whole address. */
export const moves = (values: Record<string, number>) =>
  Object.entries(values).flatMap(([name, value]) =>
    name in offsets
      ? [offsets[name], value & 0xffff]
      : [offsets[`${name}H`], value >> 16, offsets[`${name}L`], value & 0xffff],
  );
export const wait = (line: number, count = 0) => [(line << 8) | count | 1, 0xfffe];

export const STANDARD_WINDOW = { DIWSTRT: 0x2c81, DIWSTOP: 0xf4c1, DDFSTRT: 0x38, DDFSTOP: 0xd0 };

/** A machine that has shown this copper list for a few frames, with `memory` (address to words) in place. */
export function showing(list: number[], memory: Record<number, number[]> = {}, body = '', config = {}) {
  const start = ` move.l #${COPPER_LIST},COP1LCH(a6)\n move.w #$83e0,DMACON(a6)\n`;
  const guest = boot(start + body, '', config);
  for (const [address, words] of Object.entries(memory)) guest.pokeWords(Number(address), words);
  guest.pokeWords(COPPER_LIST, [...list, 0xffff, 0xfffe]);
  guest.machine.run({ untilFrame: 4 });
  const picture = guest.machine.picture('window');
  const span = (cells: ArrayLike<number>, x: number, y: number, length: number) =>
    Array.from({ length }, (_, index) => cells[y * picture.width + x + index]);
  return {
    ...guest,
    picture,
    colours: (x: number, y: number, length: number) => span(picture.colours, x, y, length),
    registers: (x: number, y: number, length: number) => span(picture.registers, x, y, length),
  };
}
