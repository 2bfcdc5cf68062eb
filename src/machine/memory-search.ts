/** Looking through all of memory: for given bytes, or for a variable by how it changes. */
import type { Machine } from './machine.ts';
import { isRam } from './ram.ts';
import { ADDRESS_MASK, BANK_SIZE, EXTENDED_ROM_BASE } from './regions.ts';

export interface Area {
  readonly start: number;
  readonly bytes: Buffer;
}

export const readArea = (machine: Machine, start: number, length: number): Area => ({
  start,
  bytes: Buffer.from(machine.peekBytes(start, length)),
});

/** Without their mirrors. */
export function memorySpans(machine: Machine, withRom: boolean): { start: number; length: number }[] {
  const { rom, extendedRom } = machine.config;
  const spans: { start: number; length: number }[] = [];
  for (let start = 0; start <= ADDRESS_MASK; start += BANK_SIZE) {
    if (!isRam(machine, start) || machine.probes.mainAddress(start) !== start) continue;
    const last = spans.at(-1);
    if (last && last.start + last.length === start) last.length += BANK_SIZE;
    else spans.push({ start, length: BANK_SIZE });
  }
  if (withRom && extendedRom) spans.push({ start: EXTENDED_ROM_BASE, length: extendedRom.length });
  if (withRom && rom) spans.push({ start: ADDRESS_MASK + 1 - rom.length, length: rom.length });
  return spans;
}

export const readAreas = (machine: Machine, withRom: boolean): Area[] =>
  memorySpans(machine, withRom).map(({ start, length }) => readArea(machine, start, length));

export function* occurrences(
  areas: readonly Area[],
  pattern: Uint8Array,
  alignment: number,
): Generator<number> {
  for (const { start, bytes } of areas) {
    for (let at = bytes.indexOf(pattern); at >= 0; at = bytes.indexOf(pattern, at + 1)) {
      if ((start + at) % alignment === 0) yield start + at;
    }
  }
}

/** The places in RAM that have passed every test so far. */
export class Hunt {
  private areas: Area[];
  /** For each area, offsets into it. */
  private places: Uint32Array[];

  constructor(
    private readonly machine: Machine,
    readonly size: 1 | 2 | 4,
  ) {
    const step = Math.min(size, 2);
    this.areas = readAreas(machine, false);
    this.places = this.areas.map(({ bytes }) =>
      new Uint32Array((bytes.length - size) / step + 1).map((_, index) => index * step),
    );
  }

  get count(): number {
    return this.places.reduce((sum, { length }) => sum + length, 0);
  }

  /** The values are those at the last test. */
  first(count: number): { address: number; value: number }[] {
    return this.areas
      .flatMap(({ start, bytes }, index) =>
        Array.from(this.places[index].subarray(0, count), (at) => ({
          address: start + at,
          value: bytes.readUIntBE(at, this.size),
        })),
      )
      .slice(0, count);
  }

  /** Says whether any place passed. If none did, all stay, so that one wrong guess does not end the hunt. */
  narrow(passes: (now: number, before: number) => boolean): boolean {
    const { size } = this;
    const areas = this.areas.map(({ start, bytes }) => readArea(this.machine, start, bytes.length));
    const places = this.places.map((offsets, index) => {
      const [now, before] = [areas[index].bytes, this.areas[index].bytes];
      // A typed array's own `filter` takes several times as long.
      const kept = new Uint32Array(offsets.length);
      let count = 0;
      for (const at of offsets)
        if (passes(now.readUIntBE(at, size), before.readUIntBE(at, size))) kept[count++] = at;
      return kept.subarray(0, count);
    });
    if (places.every(({ length }) => length === 0)) return false;
    [this.areas, this.places] = [areas, places];
    return true;
  }
}
