/** The stops that are not at an instruction. Each ends the run after the instruction during which it came. */
import { hex } from '../../base/numbers.ts';
import { counted } from '../../base/text.ts';
import type { ChipState } from '../../machine/chip-state.ts';
import { beamPlace, type Access } from '../../machine/probes.ts';
import { Note, Watch } from '../../signals/notes.ts';
import { CUSTOM_BASE, Register } from '../../signals/registers.ts';
import type { Names } from '../names/names.ts';
import { describeAccess, describeAddress } from './accesses.ts';
import type { Trigger } from './breakpoints.ts';
import { wholeAccess } from './operands.ts';
import { WRITES } from './traps.ts';
import { describeVector } from './vectors.ts';

const READS = Watch.CpuRead | Watch.DmaRead | Watch.PlaneRead;

export const watchKinds = {
  watch: { sees: WRITES, verb: 'writes to', deeds: ['written'] },
  rwatch: { sees: READS, verb: 'reads of', deeds: ['read'] },
  awatch: { sees: READS | WRITES, verb: 'reads and writes of', deeds: ['read', 'written'] },
} as const;

export function watchTrigger(
  names: Names,
  kind: keyof typeof watchKinds,
  address: number,
  length: number,
): Trigger {
  const { sees, verb, deeds } = watchKinds[kind];
  return {
    noun: 'watchpoint',
    text: `on ${verb} ${counted(length, 'byte')} at ${describeAddress(names, address)}`,
    command: `${kind} ${hex(address)} ${length}`,
    fields: { kind, address, length },
    deeds: deeds.map((deed) => ({ kind: deed, address, length })),
    arm: (traps, fire) =>
      traps.watch(address, length, sees, (accesses) => {
        const access = wholeAccess(traps.machine, accesses[0], accesses);
        return fire(() => describeAccess(names, access), { master: access.master, access });
      }),
  };
}

export const beamTrigger = (vpos: number, hpos: number): Trigger => ({
  noun: 'breakpoint',
  text: `at beam ${vpos},${hpos}`,
  command: `break beam ${vpos},${hpos}`,
  fields: { kind: 'beam', vpos, hpos },
  arm: (traps, fire) => traps.atBeam(beamPlace(vpos, hpos), () => fire(() => `beam ${vpos},${hpos}`)),
});

export function copperTrigger(names: Names, address: number): Trigger {
  const place = `copper ${names.describe(address)}`;
  return {
    noun: 'breakpoint',
    text: `at ${place}`,
    command: `break copper ${hex(address)}`,
    fields: { kind: 'copper', address },
    deeds: [{ kind: 'read', address, length: 2 }],
    arm: (traps, fire) =>
      traps.watch(address, 2, Watch.DmaRead, (accesses) =>
        accesses.some(({ master }) => master === 'copper') ? fire(() => place) : undefined,
      ),
  };
}

function describeBlit(names: Names, chips: ChipState, start: Access): string {
  const { master, pc } = start;
  const { words, rows } = chips.blitSize(start);
  const size = `${counted(words, 'word')} by ${counted(rows, 'row')}`;
  return `a blit of ${size}, started by the ${master} at ${names.describe(pc)}`;
}

const SIZE_REGISTER_BYTES = Register.BLTSIZH + 2 - Register.BLTSIZE;

export const blitTrigger = (names: Names): Trigger => ({
  noun: 'breakpoint',
  text: 'at each blit',
  command: 'break blit',
  fields: { kind: 'blit' },
  deeds: [{ kind: 'written', address: CUSTOM_BASE + Register.BLTSIZE, length: SIZE_REGISTER_BYTES }],
  arm(traps, fire) {
    const { chips } = traps.machine;
    return traps.watch(CUSTOM_BASE + Register.BLTSIZE, SIZE_REGISTER_BYTES, WRITES, (accesses) => {
      const start = accesses.find(({ address }) => chips.blitStarters.includes(address & ~1));
      return start && fire(() => describeBlit(names, chips, start), { master: start.master });
    });
  },
});

export const exceptionTrigger = (
  names: Names,
  name: string | undefined,
  vectors: readonly number[],
): Trigger => ({
  noun: 'breakpoint',
  text: name ? `at each ${name} exception` : 'at each fault or trap',
  command: name ? `break exception ${name}` : 'break exception',
  fields: { kind: 'exception', vectors },
  deeds: vectors.map((vector) => ({ kind: 'read', address: 4 * vector, length: 4 })),
  arm: (traps, fire) =>
    traps.listen([Note.Exception], ({ vector, site }) =>
      vectors.includes(vector)
        ? fire(() => `${describeVector(vector)} from ${names.describe(site)}`, { vector })
        : undefined,
    ),
});
