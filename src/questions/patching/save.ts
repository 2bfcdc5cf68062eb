/** Makes the copy of a disk or an executable that has the user's changes, and proves it. */
import { UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { isHunkFile } from '../../formats/programs/hunk-reader.ts';
import { isRam } from '../../machine/ram.ts';
import { fileKey } from '../../target/names/layout.ts';
import { patchesOf } from '../../target/patches.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import type { Inquiry } from '../inquiry.ts';
import { changesOf, Untraceable, type Change } from './changes.ts';
import { PlacedSections } from './hunks.ts';
import { encodeProgram, Programs, type LoadedProgram } from './programs.ts';
import { programTrainer, type ProgramTrainer } from './program-trainer.ts';
import { prove, type Expectation } from './proof.ts';
import { DiskShipment, type Shipment } from './shipment.ts';
import { describeEdit, editsOf, traceChange, withEdits, type Edit, type Traced } from './tracing.ts';
import { trainer } from './trainer.ts';

const TRAINERS_TRIED = 3;

export interface Saved {
  readonly original: string;
  readonly bytes: Uint8Array;
  readonly isDisk: boolean;
  /** Each change, and where it has gone. */
  readonly places: readonly { readonly change: Change; readonly place: string }[];
  readonly wasUnpacked: boolean;
  /** For which the second machine ran. */
  readonly frames: number;
}

/** Where each change belongs. */
interface Sorted {
  readonly programs: Map<LoadedProgram, Change[]>;
  readonly verbatim: Edit[];
  /** Those that were unpacked or decoded on the way, with the edits that might do, if there are any. */
  readonly packed: { traced: Traced; edits?: Edit[] }[];
}

interface Candidate {
  readonly shipment: Shipment;
  readonly expectations: readonly Expectation[];
  readonly places: Saved['places'];
}

const isOfProgram = ({ shipment, path }: Traced) =>
  isHunkFile((path && shipment.readFile(path)) ?? new Uint8Array());

function* sorted(
  target: Target,
  inquiry: Inquiry,
  known: Programs,
  changes: readonly Change[],
): Task<Sorted> {
  const { programs, verbatim, packed }: Sorted = { programs: new Map(), verbatim: [], packed: [] };
  const addTo = (program: LoadedProgram, change: Change) =>
    programs.set(program, [...(programs.get(program) ?? []), change]);
  for (const change of changes) {
    if (!isRam(target.machine, change.address))
      throw new Untraceable(target, change.address, 'is a register of the chips');
    const plain = known.holding(change);
    if (plain) {
      addTo(plain, change);
      continue;
    }
    const traced = yield* traceChange(target, inquiry, change);
    const edits = traced instanceof Error ? undefined : yield* editsOf(target, inquiry, traced);
    if (edits?.every(({ isVerbatim }) => isVerbatim)) {
      verbatim.push(...edits);
      continue;
    }
    // Some unpackers make their bytes by branching, and the history may have begun after the unpacking.
    const unpacked =
      traced instanceof Error || isOfProgram(traced) ? yield* known.unpacking(inquiry, change) : undefined;
    if (unpacked) addTo(unpacked, change);
    else if (traced instanceof Error) throw traced;
    else packed.push({ traced, edits });
  }
  return { programs, verbatim, packed };
}

function onlyShipment({ programs, verbatim, packed }: Sorted): Shipment {
  const all = [...programs.keys(), ...[...verbatim, ...packed].map(({ traced }) => traced)].map(
    ({ shipment }) => shipment,
  );
  const names = [...new Set(all.map(({ name }) => name))];
  if (names.length > 1)
    throw new UserError(
      `nothing was written: the changes are to both ${names[0]} and ${names[1]}; "patch forget ADDR" leaves one out`,
    );
  return all[0];
}

const asItWas = ({ change, arrivedAt }: Traced, suspect?: Edit): Expectation => ({
  change,
  arrivedAt,
  suspect,
  find: () => change,
});

function withData(candidate: Candidate, edits: readonly Edit[]): Candidate {
  return {
    shipment: withEdits(candidate.shipment, edits),
    expectations: [
      ...candidate.expectations,
      ...edits.map((edit) => asItWas(edit.traced, edit.isVerbatim ? undefined : edit)),
    ],
    places: [
      ...candidate.places,
      ...edits.map((edit) => ({ change: edit.traced.change, place: describeEdit(edit) })),
    ],
  };
}

/** Nothing until it has loaded the program. */
function basesIn({ layout, loads, romLink }: Target, { path }: LoadedProgram): readonly number[] | undefined {
  const isItsLoad = ({ name }: { name: string }) => fileKey(name) === fileKey(path.join('/'));
  if (path.length > 0) return loads.current.findLast(isItsLoad)?.hunks.map(({ address }) => address);
  return romLink.booted && loads.all.length === 0 ? undefined : layout.bases;
}

function withProgram(
  target: Target,
  candidate: Candidate,
  program: LoadedProgram,
  changes: readonly Change[],
): Candidate {
  const { placed, path } = program;
  const sections = placed.patched(target, changes, patchesOf(target).all);
  let there: PlacedSections | undefined;
  const located = changes.map((change) => {
    const section = placed.sectionAt(change.address) ?? 0;
    return { change, section, offset: change.address - placed.bases[section] };
  });
  const expectations = located.map(({ change, section, offset }): Expectation => ({
    change,
    arrivedAt: program.loadedAt,
    find(second) {
      const bases = basesIn(second, program);
      if (!bases || bases.length < sections.length) return undefined;
      if (there?.bases.join() !== bases.join()) there = new PlacedSections(sections, bases);
      return { address: bases[section] + offset, bytes: there.bytesAt(section, offset, change.bytes.length) };
    },
  }));
  const places = located.map(({ change, section, offset }) => {
    const isAddress = sections[section].relocations.some(
      (each) => each.offset < offset + change.bytes.length && offset < each.offset + 4,
    );
    const file = path.length > 0 ? ` of ${path.join('/')}` : '';
    return {
      change,
      place: `offset ${hex(offset, 1)} in hunk ${section}${file}${isAddress ? ', with a relocated address' : ''}`,
    };
  });
  return {
    shipment: candidate.shipment.withFile(path, encodeProgram(program, sections)),
    expectations: [...candidate.expectations, ...expectations],
    places: [...candidate.places, ...places],
  };
}

function* proven(
  target: Target,
  inquiry: Inquiry,
  { shipment, expectations, places }: Candidate,
): Task<Omit<Saved, 'wasUnpacked'> | Untraceable> {
  const verdict = yield* prove(target, inquiry, shipment, expectations);
  if ('trouble' in verdict) return new Untraceable(target, verdict.change.address, verdict.trouble);
  return {
    original: shipment.name,
    bytes: shipment.bytes,
    isDisk: shipment instanceof DiskShipment,
    places,
    frames: verdict.frames,
  };
}

/** What a disk's own loader has unpacked is changed where it is stored if that does no harm, and else by a trainer. */
function* withPacked(target: Target, inquiry: Inquiry, candidate: Candidate, packed: Sorted['packed']) {
  const unplaced = packed.find(({ edits }) => !edits)?.traced.change;
  const direct = unplaced
    ? new Untraceable(target, unplaced.address, 'was worked out from several bytes, or is packed')
    : yield* proven(
        target,
        inquiry,
        withData(
          candidate,
          packed.flatMap(({ edits = [] }) => edits),
        ),
      );
  const { shipment } = candidate;
  const all = packed.map(({ traced }) => traced);
  if (
    !(direct instanceof Error) ||
    all.length === 0 ||
    !(shipment instanceof DiskShipment) ||
    all.some(isOfProgram)
  )
    return direct;
  for (let attempt = 0; attempt < TRAINERS_TRIED; attempt++) {
    const disk = yield* trainer(target, inquiry, shipment, all, attempt);
    if (typeof disk === 'string' && attempt === 0) return direct.and(disk);
    if (typeof disk === 'string') break;
    const result = yield* proven(target, inquiry, {
      shipment: disk,
      expectations: [...candidate.expectations, ...all.map((traced) => asItWas(traced))],
      places: [
        ...candidate.places,
        ...all.map(({ change }) => ({ change, place: 'a trainer in the boot block, since it is packed' })),
      ],
    });
    if (!(result instanceof Error)) return result;
  }
  return direct.and('a trainer in the boot block did not work');
}

/** With all the changes that are not packed. */
function plainCandidate(target: Target, all: Sorted): Candidate {
  let candidate: Candidate = { shipment: onlyShipment(all), expectations: [], places: [] };
  for (const [program, own] of all.programs) candidate = withProgram(target, candidate, program, own);
  // If such an edit is to a program that has just been laid out anew, the proof finds that out.
  return withData(candidate, all.verbatim);
}

function trainedCandidate(target: Target, all: Sorted, trainer: ProgramTrainer): Candidate {
  const { original, trained, cycle } = trainer;
  const programs = new Map([...all.programs].filter(([program]) => program !== original));
  programs.set(trained, all.programs.get(original) ?? []);
  const { shipment, expectations, places } = plainCandidate(target, { ...all, programs, packed: [] });
  const changes = all.packed.map(({ traced }) => traced.change);
  const expectationOf = (change: Change): Expectation => ({
    change,
    arrivedAt: cycle,
    find(second) {
      const base = basesIn(second, trained)?.at(0);
      const address = base === undefined ? undefined : trainer.moved(change.address, second.machine, base);
      return address === undefined ? undefined : { address, bytes: change.bytes };
    },
  });
  const place = 'a trainer in the program, since it is packed in another file';
  return {
    shipment,
    expectations: [...expectations, ...changes.map(expectationOf)],
    places: [...places, ...changes.map((change) => ({ change, place }))],
  };
}

export function* savePatches(target: Target, inquiry: Inquiry): Task<Saved> {
  const changes = changesOf(patchesOf(target).all);
  if (changes.length === 0) throw new UserError('there are no changes to save; "asm" and "poke" make them');
  const known = new Programs(target);
  const all = yield* sorted(target, inquiry, known, changes);
  const wasUnpacked = [...all.programs.keys()].some(({ wasPacked }) => wasPacked);
  const result = yield* withPacked(target, inquiry, plainCandidate(target, all), all.packed);
  if (!(result instanceof Error)) return { ...result, wasUnpacked };

  const packed = all.packed.map(({ traced }) => traced);
  const inProgram = packed.some(({ path }) => path)
    ? yield* programTrainer(inquiry, known, packed)
    : undefined;
  if (!inProgram) throw result;
  const trained = yield* proven(target, inquiry, trainedCandidate(target, all, inProgram));
  if (trained instanceof Error) throw result.and('a trainer in the program did not work');
  return { ...trained, wasUnpacked: wasUnpacked || inProgram.original.wasPacked === true };
}
