/** Finds the ProTracker modules in RAM. */
import { MODULE_MARKS, MODULE_MARK_AT, moduleLayout, type ModuleLayout } from '../../formats/protracker.ts';
import type { Machine } from '../../machine/machine.ts';
import { occurrences, readAreas } from '../../machine/memory-search.ts';
import type { Sample } from './samples.ts';

export interface Module {
  readonly address: number;
  readonly title: string;
  readonly bytes: Uint8Array;
  /** Otherwise, it is not known whether its samples follow it. */
  readonly wasHeard: boolean;
}

/** A game may keep the song in fast RAM and only its samples in chip RAM. Those that were played then say where. */
function samplesAt(after: number, { samples }: ModuleLayout, played: readonly Sample[]): number | undefined {
  const votes = new Map([[after, 0]]);
  for (const { address, bytes } of played) {
    for (const { offset, length, loopEnd } of samples) {
      if ([length, loopEnd].includes(bytes.length))
        votes.set(address - offset, (votes.get(address - offset) ?? 0) + 1);
    }
  }
  const [[best, most]] = [...votes].sort((a, b) => b[1] - a[1]);
  return most >= (best === after || played.length === 1 ? 1 : 2) ? best : undefined;
}

export function modulesIn(machine: Machine, played: readonly Sample[]): Module[] {
  const areas = readAreas(machine, false);
  const starts = MODULE_MARKS.flatMap((mark) =>
    Array.from(occurrences(areas, Buffer.from(mark), 2), (at) => at - MODULE_MARK_AT),
  );
  return starts.flatMap((address) => {
    const layout = address >= 0 ? moduleLayout(machine.peekBytes(address, MODULE_MARK_AT)) : undefined;
    if (!layout) return [];
    const song = machine.peekBytes(address, layout.songBytes);
    const after = address + layout.songBytes;
    const heard = samplesAt(after, layout, played);
    const samples = machine.peekBytes(heard ?? after, layout.sampleBytes);
    return {
      address,
      title: layout.title,
      bytes: Buffer.concat([song, samples]),
      wasHeard: heard !== undefined,
    };
  });
}
