/** The Amigas with a 68000, and how they differ. */

export const models = {
  a500: { hasEcs: false, hasClock: false, hasGayle: false, chipKb: 512, slowKb: 512 },
  a500plus: { hasEcs: true, hasClock: true, hasGayle: false, chipKb: 1024, slowKb: 0 },
  a600: { hasEcs: true, hasClock: false, hasGayle: true, chipKb: 1024, slowKb: 0 },
};

export type Model = keyof typeof models;
export const modelNames = Object.keys(models) as Model[];

/** With more chip RAM than this, even an A500 has the later Agnus. */
export const MOST_OCS_CHIP_KB = 1024;

export function chipsOf({ model = 'a500', chipKb }: { model?: Model; chipKb: number }) {
  const { hasEcs, hasClock, hasGayle } = models[model];
  return { hasEcsAgnus: hasEcs || chipKb > MOST_OCS_CHIP_KB, hasEcsDenise: hasEcs, hasClock, hasGayle };
}
