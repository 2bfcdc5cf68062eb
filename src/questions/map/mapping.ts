/** A target's map. All its clients share it. */
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { inquire, type Inquiry } from '../inquiry.ts';
import { follow, USUAL_ACCESSES } from '../tracing/follow.ts';
import { traceMemory } from './code.ts';
import { mapFileOf, readMapFile, writeMapFile } from './map-files.ts';
import { Observations, wordsOf } from './observations.ts';
import { Observer } from './observer.ts';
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
  /** It has seen more of the past since it was saved to the program's own map file. */
  isUnsaved = false;
  /** What is wrong with that file. */
  whyNotLoaded?: string;
  private drawn?: Drawn;
  /** The files whose counts are among its own. */
  private readonly counted = new Set<string>();

  /** The past has been gone over up to this cycle. */
  private seenTo = 0;

  constructor(private readonly target: Target) {
    target.history.followers.push({
      futureDropped: (cycle) => (this.seenTo = Math.min(this.seenTo, cycle)),
      restarted: () => (this.seenTo = 0),
    });
  }

  /** Whether `update` has anything to go over. */
  get isBehind(): boolean {
    const { start, present } = this.target.history;
    return Math.max(this.seenTo, start.cycle) < present.cycle;
  }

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

  /** Goes over the part of the past that it has not yet seen. If the user stops that, what it has seen so far stays. */
  *update(): Task<ProgramMap> {
    yield* this.observe();
    return this.map;
  }

  /** The same, without drawing the map. */
  *observe(): Task<void> {
    if (this.isBehind) yield* inquire(this.target, (inquiry) => this.catchUp(inquiry));
  }

  /** Of the past, from 0 to 1. */
  get shareSeen(): number {
    const { start, present } = this.target.history;
    return this.isBehind ? Math.max(0, this.seenTo - start.cycle) / (present.cycle - start.cycle) : 1;
  }

  /** A file's counts are added only once. */
  load(file: string): void {
    const isCounted = this.counted.has(path.resolve(file));
    readMapFile(
      this.target,
      this.observations,
      file,
      isCounted ? Math.max : (known, stored) => known + stored,
    );
    this.counted.add(path.resolve(file));
  }

  save(file: string): void {
    writeMapFile(this.target, this.observations, file);
    this.counted.add(path.resolve(file));
    if (file === mapFileOf(this.target)) this.isUnsaved = false;
  }

  private *catchUp(inquiry: Inquiry): Task<void> {
    const { start, present } = this.target.history;
    const { machine } = inquiry;
    const observer = new Observer(this.observations, machine);
    const from = Math.max(this.seenTo, start.cycle);
    let reached = (this.seenTo = from);
    // Another client's update may have gone ahead meanwhile, and nothing may be counted twice.
    const isOvertaken = () => this.seenTo !== reached;
    yield* follow(
      inquiry,
      { from, to: present.cycle },
      {
        sees: USUAL_ACCESSES,
        input: (input) => observer.input(input),
        isDone: isOvertaken,
        read: (trace) => {
          if (isOvertaken()) return;
          observer.read(trace);
          this.isUnsaved = true;
          this.seenTo = reached = trace.endCycle;
        },
      },
    );
  }

  private stampOf(places: readonly number[]): string {
    const { machine, names } = this.target;
    const opcodes = places.reduce((sum, address) => (Math.imul(sum, 31) + machine.peek(address, 2)) | 0, 0);
    return [opcodes, this.observations.revision, names.labels.length].join();
  }
}

const byTarget = new WeakMap<Target, Mapping>();

/** Without making one. */
export const existingMappingOf = (target: Target) => byTarget.get(target);

/** A session that keeps the guest's saves also begins with the stored map. `run` does neither. */
export function mappingOf(target: Target): Mapping {
  const known = byTarget.get(target);
  if (known) return known;
  const mapping = new Mapping(target);
  const file = mapFileOf(target);
  byTarget.set(target, mapping);
  const failure = target.files.saves && fs.existsSync(file) ? attempt(() => mapping.load(file)) : undefined;
  if (failure instanceof Error) mapping.whyNotLoaded = failure.message;
  return mapping;
}
