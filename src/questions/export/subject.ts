/** What an export holds: a range, the program as its file has it, or all the memory that has been in use. */
import { UserError } from '../../base/errors.ts';
import { hex, hexDigits } from '../../base/numbers.ts';
import { relocate, type Section } from '../../formats/programs/program.ts';
import { readArea } from '../../machine/memory-search.ts';
import { isRam } from '../../machine/ram.ts';
import { ADDRESS_MASK, BANK_SIZE, EXTENDED_ROM_BASE } from '../../machine/regions.ts';
import type { Spot } from '../../asm/recovery/tracing.ts';
import { isInHunk } from '../../target/names/layout.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { fileSections } from '../file-sections.ts';
import { Use } from '../map/observations.ts';
import type { ProgramMap } from '../map/program-map.ts';
import { isProgramMemory, joinSpans, programCode, spanOf } from '../map/regions.ts';
import type { Span } from '../map/sightings.ts';
import { Programs } from '../patching/programs.ts';

/** Of a range. More might make more lines than the assembler takes. */
export const MAX_EXPORT_BYTES = 4 << 20;
/** What lies between two stretches in use, if it is no longer than this, is probably the program's too. */
const WIDEST_GAP = 4096;
/** So many zeros in a row are taken for the end of what was loaded. */
const BLANK_BYTES = 1024;
/** Code that is shorter could be in the file by chance. */
const SHORTEST_COPY = 12;

export class Subject {
  constructor(
    readonly kind: 'range' | 'program' | 'unpacked' | 'memory',
    readonly sections: readonly Section[],
    /** Where each is in the machine. */
    readonly bases: readonly number[],
    /** The instructions that ran. */
    readonly ran: readonly Spot[] = [],
    /** How many others did. */
    readonly leftOut = 0,
  ) {}

  /** Its bytes are those that a loader would bring, and not those in memory. */
  get isFile(): boolean {
    return this.kind === 'program' || this.kind === 'unpacked';
  }

  /** A list of one or none, to suit `flatMap`. */
  readonly spotsAt = (address: number): Spot[] => {
    const section = this.bases.findIndex(
      (base, index) => address >= base && address < base + this.sections[index].size,
    );
    return section < 0 ? [] : [{ section, offset: address - this.bases[section] }];
  };

  addressOf({ section, offset }: Spot): number {
    return this.bases[section] + offset;
  }

  withRan(ran: readonly Spot[], leftOut: number): Subject {
    return new Subject(this.kind, this.sections, this.bases, ran, leftOut);
  }
}

function ofMemory(target: Target, map: ProgramMap, kind: Subject['kind'], spans: readonly Span[]): Subject {
  const sections = spans.map(({ start, end }): Section => {
    const bytes = target.machine.peekBytes(start, end - start);
    const name = `ram_${hexDigits(start, 6)}`;
    return { name, kind: 'code', memory: 'any', origin: start, bytes, size: bytes.length, relocations: [] };
  });
  const subject = new Subject(
    kind,
    sections,
    spans.map(({ start }) => start),
  );
  const ran = map.instructions.flatMap(({ hits, address }) => (hits > 0 ? subject.spotsAt(address) : []));
  return subject.withRan(ran, kind === 'range' ? 0 : map.sightings.absent);
}

export function checkRange({ machine }: Target, { start, end }: Span): void {
  for (let at = start; at < end; at += BANK_SIZE - (at % BANK_SIZE)) {
    if (at > ADDRESS_MASK || (!isRam(machine, at) && machine.regionAt(at) !== 'rom'))
      throw new UserError(`there is no RAM or ROM at ${hex(at)}`);
  }
}

export const rangeSubject = (target: Target, map: ProgramMap, range: Span) =>
  ofMemory(target, map, 'range', [range]);

/** A game that has taken the machine over loads what it likes over the system's block, but others only look at that. */
function isProgramSpan(target: Target, { sightings }: ProgramMap, { start, end }: Span): boolean {
  if (isProgramMemory(target, start) || isProgramMemory(target, end - 1)) return true;
  const isOwn = isProgramMemory(target, sightings.observations.users[start]);
  const isWritten = (sightings.usesAt(start) & (Use.Written | Use.Loaded)) !== 0;
  return isOwn && isWritten && start < EXTENDED_ROM_BASE && isRam(target.machine, start);
}

/** What the stand-in has read from a disk is on no map until it is used. So a stretch goes on up to blank memory or a mirror. */
function withNeighbours(target: Target, { start, end }: Span): Span {
  const isOwn = (address: number) =>
    isProgramMemory(target, address) && target.machine.probes.mainAddress(address) === address;
  const isFilled = (at: number) =>
    at >= 0 &&
    [at, at + BLANK_BYTES - 1].every(isOwn) &&
    target.machine.peekBytes(at, BLANK_BYTES).some((byte) => byte !== 0);
  if (target.os?.standIn.launch.kind !== 'boot block') return { start, end };
  while (isFilled(start - BLANK_BYTES)) start -= BLANK_BYTES;
  while (isFilled(end)) end += BLANK_BYTES;
  return { start, end };
}

function memorySubject(target: Target, map: ProgramMap): Subject {
  const used = [...programCode(target, map).map(spanOf), ...map.sightings.usedSpans()]
    .filter((span) => isProgramSpan(target, map, span))
    .map(({ start, end }) => ({ start: start & ~1, end: (end + 1) & ~1 }));
  if (used.length === 0) throw new UserError('nothing has run yet; run the program, or give ADDR and LEN');
  const stretches = joinSpans(used, WIDEST_GAP).map((span) => withNeighbours(target, span));
  return ofMemory(target, map, 'memory', joinSpans(stretches, WIDEST_GAP));
}

/** A ROM may keep some code of its own in RAM. It has written that itself, and not into any file's hunk. */
function isRomsOwn({ machine, layout }: Target, { sightings }: ProgramMap, address: number): boolean {
  const writer = sightings.observations.users[address];
  return machine.regionAt(writer) === 'rom' && !isInHunk(layout.placeOf(address)) && !layout.locate(address);
}

/** Undefined if most of the code that ran is not in the file, as for a packed program. */
function withCode(target: Target, map: ProgramMap, subject: Subject): Subject | undefined {
  const { sections, bases } = subject;
  const images = relocate({ sections, symbols: [] }, (_, index) => bases[index]).segments.map(({ bytes }) =>
    Buffer.from(bytes.buffer),
  );
  // Operands may have been changed before an instruction first ran, so the opcode decides.
  const inPlace = new Map<number, Spot>();
  for (const [address, all] of map.sightings.observations.instructions) {
    for (const spot of subject.spotsAt(address)) {
      const image = images[spot.section];
      const opcode = (image[spot.offset] << 8) | image[spot.offset + 1];
      if (all.some(({ words }) => words[0] === opcode)) inPlace.set(address, spot);
    }
  }

  const all = programCode(target, map).filter(
    ({ hits, address }) => hits > 0 && !isRomsOwn(target, map, address),
  );
  const elsewhere = all.filter(({ address }) => !inPlace.has(address));
  const copied = joinSpans(elsewhere.map(spanOf), 1).flatMap(({ start, end }) => {
    const code =
      end - start >= SHORTEST_COPY ? readArea(target.machine, start, end - start).bytes : undefined;
    const section = code ? images.findIndex((image) => image.includes(code)) : -1;
    if (!code || section < 0) return [];
    const shift = images[section].indexOf(code) - start;
    const members = elsewhere.filter(({ address }) => address >= start && address < end);
    return members.map(({ address }) => ({ section, offset: address + shift }));
  });
  const leftOut = elsewhere.length - copied.length;
  return leftOut > all.length / 2 ? undefined : subject.withRan([...inPlace.values(), ...copied], leftOut);
}

export function* wholeSubject(target: Target, map: ProgramMap): Task<Subject> {
  const { machine, layout } = target;
  const sections = fileSections(target);
  let subject = sections && withCode(target, map, new Subject('program', sections, layout.bases));
  if (subject) return subject;
  yield* new Programs(target).findUnpacked(
    machine.cycle,
    () => machine,
    ({ placed }) => {
      subject = withCode(target, map, new Subject('unpacked', placed.sections, placed.bases));
      return subject !== undefined;
    },
  );
  return subject ?? memorySubject(target, map);
}
