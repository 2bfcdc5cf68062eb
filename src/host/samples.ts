/** The bundled samples. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote, UserError } from '../base/errors.ts';

const SAMPLES = fileURLToPath(new URL('../../samples', import.meta.url));

export function sampleSource(name: string): string {
  const source = (folder: string) => path.join(SAMPLES, folder, `${folder}.s`);
  const samples = fs.readdirSync(SAMPLES).filter((folder) => fs.existsSync(source(folder)));
  if (!samples.includes(name))
    throw new UserError(`there is no sample ${quote(name)}; try ${samples.join(', ')}`);
  return source(name);
}

/** Through links too. The file need not exist. */
export function isInSamples(file: string): boolean {
  const existing = [file, path.dirname(file)].find((candidate) => fs.existsSync(candidate));
  // Only the native call gives the disk's own letter case.
  const real = (place: string) => fs.realpathSync.native(place) + path.sep;
  return existing !== undefined && real(existing).startsWith(real(SAMPLES));
}
