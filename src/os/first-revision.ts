/** Saved states of the stand-in's first revision hold its ROM but not its layout, which is this. It never changes. */
import { STUB_BYTES } from './layout.ts';
import type { StandInRom } from './system.ts';

/** In the order of their stubs: each one's base in the block, and how many functions it had. */
// prettier-ignore
const libraries = {
  exec: [812, 135], utility: [1716, 45], graphics: [2836, 176], dos: [4376, 166], intuition: [5276, 138],
  icon: [5496, 23], mathffp: [5656, 16], mathtrans: [5848, 21], mathieeesingbas: [6008, 16],
  mathieeedoubbas: [6168, 16], mathieeedoubtrans: [6360, 21], trackdisk: [6460, 6], input: [6568, 7],
  audio: [6668, 6], keyboard: [6768, 6], timer: [6900, 11], ciaa: [6988, 4], ciab: [7136, 4],
};

// prettier-ignore
const places = {
  process: 7580, cli: 7808, commandName: 7872, arguments: 8128, console: 8132, home: 8444, memHeaders: 8756,
  serverLists: 8852, verticalBlankServer: 9108, keyboardHandler: 9132, view: 9156, viewCopperList: 9176,
  bootRequest: 9188, dosResident: 9244, privilegeSettled: 9272, refusal: 9276,
};

export function completeFirstRevision(saved: Pick<StandInRom, 'code' | 'labels'>): StandInRom {
  const labels = { ...saved.labels };
  const inBlock: Record<string, number> = { ...places };
  let stub = labels.host_functions ?? 0;
  for (const [key, [base, functions]] of Object.entries(libraries)) {
    inBlock[`${key}_base`] = base;
    labels[`host_${key}`] = stub;
    stub += STUB_BYTES * functions;
    labels[`host_${key}_end`] = stub;
  }
  return { revision: 1, code: saved.code, labels, inBlock };
}
