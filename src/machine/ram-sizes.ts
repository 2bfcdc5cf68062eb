/** The amounts of RAM that a machine can have, in KiB. They are chosen along with its model. */
import type { MachineConfig } from './config.ts';
import { models, type Model } from './models.ts';

export type RamKind = 'chipKb' | 'slowKb' | 'fastKb';
export type RamSizes = Pick<MachineConfig, 'model' | RamKind>;

export const chipSizes = [512, 1024, 2048];
export const slowSizes = [0, 256, 512, 768, 1024, 1280, 1536];
export const fastSizes = [0, 64, 128, 256, 512, 1024, 2048, 4096, 8192];

export function usualSizes(model?: Model): RamSizes {
  const { chipKb, slowKb } = models[model ?? 'a500'];
  return { ...(model && { model }), chipKb, slowKb, fastKb: 0 };
}

/** What is given, and for the rest what the model usually has, or `least` if that is more. */
export function completeSizes(given: Partial<RamSizes> = {}, least: Partial<RamSizes> = {}): RamSizes {
  const usual = usualSizes(given.model);
  const size = (kind: RamKind) => given[kind] ?? Math.max(usual[kind], least[kind] ?? 0);
  return { ...usual, chipKb: size('chipKb'), slowKb: size('slowKb'), fastKb: size('fastKb') };
}
