/** Small files that are made to cost without end, or to reach outside, which random damage would never come to. */
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { Archives } from '../../src/formats/archives/archive.ts';
import { sumOfLongs } from '../../src/formats/disks/boot-block.ts';
import { fileOf, isFolder } from '../../src/formats/tree.ts';
import { decodeMap } from '../../src/questions/map/stored.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { lhaMember, lhaOf, longs, zipOf } from '../formats/archives/archives.ts';
import { enterScratch, fuzz, resultOrRefusal, saved } from './fuzz.ts';

beforeEach(() => enterScratch());

const Field = { type: 0, firstSlot: 6, linked: 117, next: 124, subtype: 127 };
const Subtype = { root: 1, folder: 2, folderLink: 4 };

/** An FFS volume in which each folder has the next, and `links` links to it. */
function nestedFolders(blocks: number, depth: number, links: number): Buffer {
  const image = Buffer.concat([Buffer.from('DOS\x01')], 512 * blocks);
  const header = (number, name, fields) => {
    const block = image.subarray(512 * number, 512 * (number + 1));
    block.write(String.fromCharCode(name.length) + name, 432);
    for (const [field, value] of Object.entries({ type: 2, ...fields }))
      block.writeInt32BE(Number(value), 4 * Field[field]);
    block.writeInt32BE(-sumOfLongs(block) | 0, 20);
  };
  const firstOf = (level) => (level < depth ? 2 + level * (links + 1) : 0);
  header(blocks / 2, 'Top', { firstSlot: firstOf(0), subtype: Subtype.root });
  for (let level = 0; level < depth; level++) {
    const first = firstOf(level);
    const next = (index) => (index < links ? first + index + 1 : 0);
    header(first, 'd', { firstSlot: firstOf(level + 1), next: next(0), subtype: Subtype.folder });
    for (let index = 1; index <= links; index++)
      header(first + index, `l${index}`, { linked: first, next: next(index), subtype: Subtype.folderLink });
  }
  return image;
}

function endlessLhaHeader(): Buffer {
  const front = lhaMember('a', Buffer.alloc(0), { level: 2 }).subarray(0, 24);
  return Buffer.concat([front, Buffer.alloc(3000, Buffer.of(3, 0, 9))]);
}

function manyGzipped(): Buffer {
  const zeros = gzipSync(Buffer.alloc(32 << 20), { level: 1 });
  return zipOf(Object.fromEntries(Array.from({ length: 9 }, (_, index) => [`${index}.gz`, zeros])));
}

test.each([
  ['links that multiply on a disk', () => nestedFolders(1760, 7, 60), 'the disk has no programs'],
  ['gzipped files in a zip', manyGzipped, 'unpacks to over 256 MiB'],
  ['a long path', () => zipOf({ ['a'.repeat(60_000)]: '' }), 'has a path of over 1,024 characters'],
  ['an LHA header of many parts', endlessLhaHeader, 'a header has over 64 parts'],
  ['a name of two lines', () => zipOf({ 'a\nb': longs(0x3f3, 0) }), 'has no Amiga program'],
])('%s: one line', (_, make, message) =>
  expect(() => openTarget({ file: saved('file', make()) })).toThrow(new RegExp(`^.*${message}.*$`)),
);

function pathsIn(folder, above = []) {
  return folder.list().flatMap((item) => {
    const path = [...above, item.name];
    return [path, ...(isFolder(item) ? pathsIn(item, path) : [])];
  });
}

test("a hard disk file's folders go only so deep", () => {
  const paths = (depth) => pathsIn(new Archives().open(fileOf('a.hdf', nestedFolders(4096, depth, 0))));
  expect(paths(32)).toHaveLength(32);
  expect(() => paths(33)).toThrow('has folders over 32 deep');
});

test('a map has no more sections than a program can', () => {
  const map = (count) => {
    const sections = Array(count).fill({ base: 0, size: 0 });
    const stored = { kind: 'halfbrite map', format: 1, frames: 1, sections, instructions: [], uses: [] };
    return decodeMap(Buffer.from(JSON.stringify(stored)));
  };
  expect(map(1000).sections).toHaveLength(1000);
  expect(() => map(1001)).toThrow('is a damaged map');
});

test('no name in an archive leads out of it', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', ':', '\xff', '\0', 'a', 'dh0', '~', ' ');
  const name = fc.array(piece, { minLength: 1, maxLength: 10 }).map((pieces) => pieces.join(''));
  const pack = fc.constantFrom(zipOf, ...[0, 1, 2].map((level) => (files) => lhaOf(files, { level })));
  const tried = (each, packOf) => {
    const top = resultOrRefusal(() => new Archives().open(fileOf('a', packOf({ [each]: 'x' }))));
    for (const part of top ? pathsIn(top).flat() : []) expect(part).not.toMatch(/^\.{0,2}$|[/\\:\0]/);
  };
  fuzz(300, fc.property(name, pack, tried));
});
