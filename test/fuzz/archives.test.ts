/** Each kind of archive and disk image, damaged, opens or is refused, from the search for its program to its run. */
import fc from 'fast-check';
import { beforeEach, test } from 'vitest';
import { encodeHunk } from '../../src/formats/programs/hunk.ts';
import { identifyRom } from '../../src/formats/rom.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { laterDisks } from '../../src/target/media/disk-sets.ts';
import { build } from '../asm/helpers.ts';
import {
  dmsOf,
  dmsRecord,
  ipfOf,
  lhaOf,
  longs,
  partitionOf,
  rdbOf,
  words,
  zipOf,
} from '../formats/archives/archives.ts';
import { setLong } from '../formats/disks/dos-disks.ts';
import { romWith } from '../target/guest.ts';
import { damaged, edgeLong, enterScratch, fuzz, resultOrRefusal, reworded, saved, survives } from './fuzz.ts';

const game = encodeHunk(build(' moveq #0,d0\n rts'));
const FILES = { 's/startup-sequence': 'game\n', game };
const bootTrack = Buffer.concat([Buffer.from('DOS\0'), longs(0, 0), words(0x60fe)], 11_264);
const sync = { data: Buffer.from([0x21, 2, 0x44, 0x89, 0x22, 2, 1, 2, 0]), dataBits: 48 };

beforeEach(() => enterScratch());

function use(bytes): void {
  const target = resultOrRefusal(() => openTarget({ file: saved('file', bytes) }));
  if (target) survives(target, ['frame 2', 'disks', 'disk files df0', 'reset']);
}

test.each(
  Object.entries({
    zip: () => damaged(zipOf(FILES)),
    LHA: () => fc.oneof(...[0, 1, 2].map((level) => damaged(lhaOf(FILES, { level })))),
    'an LHA in a zip': () => damaged(lhaOf(FILES)).map((inner) => zipOf({ 'inner.lha': inner })),
    DMS: () => damaged(dmsOf(dmsRecord(0, bootTrack)), 100),
    IPF: () => damaged(ipfOf([sync])),
    'UAE--ADF': () =>
      damaged(Buffer.concat([Buffer.from('UAE--ADF'), words(0, 5632), Buffer.alloc(636), bootTrack]), 40),
    'a partition table': () => damaged(rdbOf(partitionOf('Work', { game })), 1536),
  }),
)('%s', (_, files) => fuzz(10, fc.property(files(), use)));

test('a hard disk file whose checksums are right', () => {
  const sound = partitionOf('Work', { game });
  const blocks = [1024, 1500];
  const field = fc.oneof(fc.constantFrom(0, 2, 77, 81, 108, 124, 125, 126, 127), fc.nat(127));
  const change = fc.tuple(
    fc.constantFrom(...blocks),
    field,
    fc.oneof(fc.constantFrom(...blocks, 2, -3), edgeLong),
  );
  const tried = (changes) => {
    const image = Buffer.from(sound);
    for (const [block, index, value] of changes) setLong(image, block, index, value);
    use(image);
  };
  fuzz(20, fc.property(fc.array(change, { minLength: 1, maxLength: 4 }), tried));
});

test("a ROM's header", () =>
  fuzz(
    20,
    fc.property(damaged(romWith([0x60fe, 0xffff, 34, 5]), 24), (bytes) => {
      // Only a file of a ROM's size is ever looked at.
      identifyRom(Buffer.concat([bytes], 256 << 10));
    }),
  ));

test('the names of a set', () => {
  const name = reworded('Game (1990)(Disk 1 of 2)[a].adf.gz');
  fuzz(
    200,
    fc.property(
      name,
      name,
      (first, other) => void resultOrRefusal(() => laterDisks([first], [{ path: [other] }])),
    ),
  );
});
