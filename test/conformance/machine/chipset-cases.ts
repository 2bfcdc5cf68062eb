import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import type { Case } from './case.ts';
import { compareImages, compareWords, toImage } from './compare.ts';
import { runRom } from './run-rom.ts';

type Entry = { name: string; family: string; rom: string; adf?: string; frames: number; expect: string } & (
  { kind: 'picture' } | { kind: 'memory'; address: number; length: number; tolerance?: number }
);

/** The bare-metal ROMs that `cases.json` lists, each with the picture or memory that it must leave. */
export function chipsetCases(folder: string): Case[] {
  const read = (file: string) => readFileSync(join(folder, file));
  const entries: Entry[] = JSON.parse(read('cases.json').toString());
  return entries.map((entry) => ({
    name: entry.name,
    family: entry.family,
    run() {
      const adf = entry.adf ? gunzipSync(read(entry.adf)) : undefined;
      const machine = runRom(gunzipSync(read(entry.rom)), entry.frames, { adf });
      const expected = read(entry.expect);
      if (entry.kind === 'picture')
        return compareImages(PNG.sync.read(expected), toImage(machine.picture('standard')));
      const actual = Buffer.from(machine.peekBytes(entry.address, entry.length));
      return compareWords(expected, actual, entry.address, entry.tolerance);
    },
  }));
}
