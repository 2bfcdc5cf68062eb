import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PNG } from 'pngjs';
import { openTarget, type OpenOptions } from '../../../src/target/loading/open.ts';
import { frames } from '../../../src/target/running/stepping.ts';
import type { Case, Difference } from './case.ts';
import { compareImages, compareSerial, toImage } from './compare.ts';
import { runRom } from './run-rom.ts';

const HASHED_WIDTH = 640;

export interface Entry {
  name: string;
  kind: 'rom' | 'aros' | 'adf';
  repo: string;
  path: string;
  slow: number;
  frames: number;
  /** The SHA-256 of each right picture's RGB bytes. */
  pictures: string[];
}

export function hashOf({ data }: PNG): string {
  const rgb = data.filter((_, index) => index % 4 !== 3);
  return createHash('sha256').update(rgb).digest('hex');
}

/** The hash decides; a reference picture, where there is one, says what is wrong. */
function checkPicture(actual: PNG, hashes: string[], reference: string): Difference[] {
  const hash = hashOf(actual);
  if (hashes.includes(hash)) return [];
  return [
    { detail: `the picture's hash is ${hash}`, files: { 'actual.png': actual } },
    ...(existsSync(reference) ? compareImages(PNG.sync.read(readFileSync(reference)), actual) : []),
  ];
}

export function filesOf(
  { kind, repo, path }: Entry,
  clones: string,
): { rom: string; ext?: string; adf?: string } {
  const aros = (part: string) => join(clones, 'aros', `aros-amiga-m68k-${part}.bin`);
  const own = () => join(clones, basename(repo), path);
  return kind === 'rom'
    ? { rom: own() }
    : { rom: aros('rom'), ext: aros('ext'), adf: kind === 'adf' ? own() : undefined };
}

/** Two frames, since which field of an interlaced picture comes last depends on how long booting took. */
function lastPictures(options: OpenOptions, count: number): PNG[] {
  const target = openTarget(options);
  return [count, 1].map((more) => {
    Array.from(frames(target, more));
    return toImage(target.picture('standard'), HASHED_WIDTH);
  });
}

/**
 * AROS keeps its stack at the top of chip RAM, where some disks load their picture, and their listed hashes include that
 * stack's bytes. Such a disk is excused if it shows the same as on AROS once more chip RAM moves the stack away.
 */
function withNoRom(entry: Entry, file: string, aros: { rom: string; ext?: string }): Difference[] {
  const sizes = { slowKb: entry.slow };
  const pictures = lastPictures({ file, sizes }, entry.frames);
  if (pictures.some((picture) => entry.pictures.includes(hashOf(picture)))) return [];
  const againstAros = (chipKb: number) =>
    compareImages(lastPictures({ file, ...aros, sizes: { ...sizes, chipKb } }, entry.frames)[0], pictures[0]);
  const excuse = againstAros(1024).length === 0 ? 'none differ from AROS with 1 MiB of chip RAM' : undefined;
  const differences = againstAros(512).map((difference) => ({ ...difference, excuse }));
  return differences.length > 0 ? differences : checkPicture(pictures[0], entry.pictures, '');
}

/**
 * What `expected.json` lists. Each is looked for in a clone of its repository under `clones`, and AROS, on which the
 * disks boot, in the folder `aros` there. The disks also boot on the OS stand-in.
 */
export function realSoftware(folder: string, clones: string): Case[] {
  const entries: Entry[] = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  return entries.flatMap((entry) => {
    const { rom, ext, adf } = filesOf(entry, clones);
    const missing = [rom, ext, adf].find((file) => file && !existsSync(file));
    const serial = join(folder, `${entry.name}.serial.txt`);
    const withRom: Case = {
      name: entry.name,
      family: 'real software',
      skip: missing && `${missing} is missing`,
      run() {
        const machine = runRom(readFileSync(rom), entry.frames, {
          slowKb: entry.slow,
          extendedRom: ext ? readFileSync(ext) : undefined,
          adf: adf ? readFileSync(adf) : undefined,
        });
        const picture = toImage(machine.picture('standard'), HASHED_WIDTH);
        return [
          ...checkPicture(picture, entry.pictures, join(folder, `${entry.name}.png`)),
          ...(existsSync(serial)
            ? compareSerial(readFileSync(serial), Buffer.from(machine.ports.takeSerialOutput()))
            : []),
        ];
      },
    };
    if (!adf) return [withRom];
    const run = () => withNoRom(entry, adf, { rom, ext });
    return [withRom, { ...withRom, name: `${entry.name}-no-rom`, family: 'real software, no ROM', run }];
  });
}
