/** Seeded and quick as they are. `FUZZ=30 npx vitest run test/fuzz` tries new cases for 30 seconds a test. */
import fs from 'node:fs';
import vm from 'node:vm';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { isMistake } from '../../src/base/errors.ts';
import { execute, scratch } from '../target/guest.ts';

const seconds = Number(process.env.FUZZ ?? 0);
const HANG_MS = 30_000;

export const fuzz = (numRuns: number, property) =>
  fc.assert(property, {
    endOnFailure: true,
    ...(seconds ? { numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 } : { numRuns, seed: 1 }),
  });

const context = vm.createContext();
const watchdog = (action) =>
  vm.runInContext('action()', Object.assign(context, { action }), { timeout: HANG_MS });

/** The result, or nothing after a refusal. Any other error fails the test, and so does a loop that never ends. */
export function resultOrRefusal<Result>(action: () => Result): Result | undefined {
  try {
    return watchdog(action);
  } catch (error) {
    if (!isMistake(error)) throw error;
    expect(error.message).toMatch(/\w/);
    return undefined;
  }
}

/** Commands may be refused, but the session has to answer afterwards. */
export function survives(target, lines: readonly string[]): void {
  target.runner.frameLimit = 4;
  for (const line of lines) watchdog(() => [...execute(target, line)]);
  expect([...execute(target, 'print 6 * 7')].at(-1).data.value).toBe(42);
}

export function enterScratch(files = {}): void {
  const [folder, before] = [scratch(files)(), process.cwd()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
}

/** Written to `name`. */
export const saved = (name: string, content) => (fs.writeFileSync(name, content), name);

/** Even, where fast-check would favour small numbers. */
export const anywhere = fc.noBias(fc.nat());

export const edgeLong = fc.constantFrom(
  ...[0, 1, 2, 3, 4, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x10000, 0x7fffe, 0x80000, 0x3fffff, 0xbfe001],
  ...[
    0xc00000, 0xdff000, 0xe00000, 0xfffffe, 0x1000000, 0x40000001, 0x7fffffff, 0x80000000, 0xfffffffc,
    0xffffffff,
  ],
);

/** `sound` with a few changes in its first `reach` bytes, and perhaps cut short. */
export function damaged(sound: Uint8Array, reach = sound.length) {
  const change = fc.tuple(anywhere, fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 2 }), edgeLong));
  const changes = fc.array(change, { minLength: 1, maxLength: 4 });
  return fc.tuple(changes, fc.option(anywhere, { freq: 2 }), fc.nat(3)).map(([all, end, keeps]) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of all) {
      if (typeof value === 'number') bytes.writeUInt32BE(value, (at % (reach - 3)) & ~3);
      else bytes.set(value, at % (reach - 1));
    }
    return keeps || end === null ? bytes : bytes.subarray(0, end % bytes.length);
  });
}

const ODD_WORDS = [
  ...'0 1 -1 2 3 255 65536 $ffffff $fffffe $1000000 $7fffffff $ffffffff $ffffffffff 1e9 0x 1<<31 1<<99 0-1'.split(
    ' ',
  ),
  ...'d0 a7 pc sr frame cycle DMACON $dff000 $bfe001 [0].l if and constructor __proto__ toString 0x0 1x1 2048x2048'.split(
    ' ',
  ),
  ...'"\'()[]{},;:=#%@*\\. \t\r\n\0\x1b\u00e9\u{1f600}',
  '',
];

/** `sound` with a few of its words replaced, by odd ones or by those of `others`. */
export function reworded(sound: string, others = sound) {
  const wordsOf = (text: string) => text.match(/[\w$]+|\s+|./gs) ?? [];
  const word = fc.oneof(fc.constantFrom(...ODD_WORDS), fc.constantFrom(...new Set(wordsOf(others))));
  return fc.array(fc.tuple(anywhere, word, fc.nat(3)), { maxLength: 3 }).map((changes) => {
    const words = wordsOf(sound);
    const places = [...words.keys()].filter((index) => words[index] !== ' ');
    for (const [at, other, replaces] of changes) {
      const place = places[at % places.length];
      words[place] = replaces ? other : `${words[place]} ${other}`;
    }
    return words.join('');
  });
}
