/** A target's map. All its clients share it. */
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { traceMemory } from './code.ts';
import { Observations, wordsOf } from './observations.ts';
import { ProgramMap } from './program-map.ts';
import { Sightings } from './sightings.ts';

interface Drawn {
  readonly map: ProgramMap;
  /** Where instructions are or have been. */
  readonly places: readonly number[];
  readonly stamp: string;
  /** A PC that leads to no code does not call for another try. */
  readonly pc: number;
}

export class Mapping {
  readonly observations = new Observations();
  private drawn?: Drawn;

  constructor(private readonly target: Target) {}

  /**
   * Of memory as it is now, from what has been observed so far. It replays nothing, and is the same object until code,
   * names or observations change. Finding that out reads every opcode, so ask once for a listing, not for each row.
   */
  get map(): ProgramMap {
    const { drawn, target } = this;
    const hasPc = drawn && (drawn.pc === target.pc || drawn.map.instructionAt(target.pc));
    if (hasPc && drawn.stamp === this.stampOf(drawn.places)) return drawn.map;
    const sightings = new Sightings(this.observations, wordsOf(target.machine));
    const map = new ProgramMap(sightings, traceMemory(target, sightings));
    const traced = map.instructions.map(({ address }) => address);
    const places = [...new Set([...this.observations.instructions.keys(), ...traced])];
    this.drawn = { map, places, stamp: this.stampOf(places), pc: target.pc };
    return map;
  }

  /** Goes over the part of the past that it has not yet seen. */
  *update(): Task<ProgramMap> {
    yield;
    return this.map;
  }

  private stampOf(places: readonly number[]): string {
    const { machine, names } = this.target;
    const opcodes = places.reduce((sum, address) => (Math.imul(sum, 31) + machine.peek(address, 2)) | 0, 0);
    return [opcodes, this.observations.revision, names.labels.length].join();
  }
}

const byTarget = new WeakMap<Target, Mapping>();

export function mappingOf(target: Target): Mapping {
  const mapping = byTarget.get(target) ?? new Mapping(target);
  byTarget.set(target, mapping);
  return mapping;
}
