/** The code in memory: what ran, and what static tracing finds from there. */
import { Tracer, type Spot } from '../../asm/recovery/tracing.ts';
import { rawProgram, type Section } from '../../formats/programs/program.ts';
import { occurrences, readAreas, type Area } from '../../machine/memory-search.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Target } from '../../target/target.ts';
import type { RanInstruction } from './observations.ts';
import type { Sightings } from './sightings.ts';

export interface MappedInstruction {
  readonly address: number;
  readonly length: number;
  readonly mnemonic: string;
  /** 0 if only tracing found it. */
  readonly hits: number;
  /** Where its words say that it branches, jumps or calls to. */
  readonly goesTo?: number;
  /** The addresses in memory that its operands name. */
  readonly named: readonly number[];
  readonly ran?: RanInstruction;
}

/** All of memory, with no bytes. It gives a place to the addresses that lie outside the part that is traced. */
const ELSEWHERE: Section = {
  ...rawProgram(new Uint8Array(), 0).sections[0],
  kind: 'bss',
  size: ADDRESS_MASK + 1,
};

const RTS = Uint8Array.of(0x4e, 0x75);

/** The calls that lead into a part are not traced with it, but a routine mostly begins where another ends. */
const afterReturns = (area: Area) =>
  Array.from(occurrences([area], RTS, 2), (address) => address + RTS.length);

/** In order of address. */
export function traceMemory(target: Target, sightings: Sightings, only?: Area): MappedInstruction[] {
  const { machine, names, layout } = target;
  const areas = only ? [only] : readAreas(machine, true);
  const spotsOf = (addresses: Iterable<number>) =>
    [...addresses].flatMap((address) => {
      const section = areas.findIndex(
        ({ start, bytes }) => address >= start && address < start + bytes.length,
      );
      return section < 0 ? [] : { section, offset: address - areas[section].start };
    });
  const addressOf = ({ section, offset }: Spot) => ((areas.at(section)?.start ?? 0) + offset) & ADDRESS_MASK;
  const mayBeCode = (address: number) => {
    const place = layout.locate(address);
    return !place || layout.sections[place.section].kind === 'code';
  };

  const sections = areas.flatMap(({ start, bytes }) => rawProgram(bytes, start).sections);
  const named = [...layout.bases, ...names.labels.map(({ value }) => value)].filter(mayBeCode);
  const { tracedSections } = new Tracer(
    { sections: only ? [...sections, ELSEWHERE] : sections, symbols: [] },
    {
      entries: spotsOf([target.pc]),
      candidates: spotsOf([
        ...machine.probes.callCounts.keys(),
        ...named,
        ...(only ? afterReturns(only) : []),
      ]),
      evidence: { ran: spotsOf(sightings.ran.keys()), widthAt: (spot) => sightings.widthAt(addressOf(spot)) },
    },
  ).trace();

  return tracedSections
    .flatMap(({ base, instructions }) =>
      [...instructions].map(([offset, { length, mnemonic, goesTo, references }]) => {
        const ran = sightings.ran.get(base + offset);
        return {
          address: base + offset,
          length,
          mnemonic,
          hits: ran?.hits ?? 0,
          goesTo: goesTo && addressOf(goesTo),
          named: [...references.values()].map(addressOf),
          ran,
        };
      }),
    )
    .sort((a, b) => a.address - b.address);
}
