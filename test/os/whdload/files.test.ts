import { expect, test } from 'vitest';
import { PACKED } from '../../formats/packed.ts';
import { install, NO_ERROR, ran } from './slaves.ts';

const TRUE = 0xffffffff;

test('files and disks are loaded from the data folders, in any letter case', () => {
  const { text, values } = ran(
    ` lea $2000,a1\n named LoadFile,"SUB/one"\n move.l d0,d3
      lea $2003,a1\n moveq #2,d0\n moveq #1,d1\n named LoadFileOffset,"two"\n move.l d0,d4
      lea $2005,a0\n moveq #5,d0\n moveq #4,d1\n move.w #$ff02,d2\n call DiskLoad
      lea $2000,a0\n moveq #9,d0\n call CRC16`,
    {
      texts: { folder: 'data,more' },
      files: { 'Data/sub/One': '123', 'more/sub/one': 'no', 'more/two': '345', 'Data/disk.2': '123456789' },
    },
  );
  expect([text(0x2000, 10), ...values('d3 d4 d0')]).toEqual(['123456789\xcc', 3, TRUE, 0xbb3d]);
});

test.each([
  [' named LoadFile,"none"', 205, 'could not read none: object not found'],
  [' named LoadFile,"/Game.slave"', 210, 'object name invalid'],
  [' named LoadFile,"../Game.slave"', 205, 'object not found'],
  [' moveq #2,d0\n moveq #2,d1\n moveq #1,d2\n call DiskLoad', 219, 'could not read Disk.1: seek failure'],
  [' sub.l a1,a1\n call DiskLoadDev', 226, 'no disk in drive'],
])('%j fails, and with NoError it ends the game', (code, error, words) => {
  const files = { 'Disk.1': '123' };
  expect(ran(code, { files }).values('d0 d1')).toEqual([0, error]);
  expect(install(code, { files, flags: NO_ERROR }).attempt('frame 1').text).toContain(words);
});

test('only the IOERR tag tells a missing file from an empty one', () => {
  const ask = (name) =>
    ran(` named GetFileSize,"${name}"\n move.l d0,d2\n lea tags(pc),a0\n call Control`, {
      flags: NO_ERROR,
      files: { empty: '' },
      data: 'tags: dc.l $8800000e,1,0',
    }).values('d2 [tags+4].l');
  expect([ask('empty'), ask('none')]).toEqual([
    [0, 0],
    [0, 205],
  ]);
});

test('packed data is unpacked from a file or in place, and other data is left alone', () => {
  const { packed, text: plain } = PACKED.rnc2;
  const { text, values } = ran(
    ` named GetFileSizeDec,"packed"\n move.l d0,d2
      lea $2000,a1\n named LoadFileDecrunch,"packed"\n move.l d0,d3
      lea $3000,a1\n named LoadFile,"packed"\n lea $3000,a0\n move.l a0,a1\n call Decrunch\n move.l d0,d4
      lea $4000,a1\n named LoadFileDecrunch,"plain"\n lea $4000,a0\n move.l a0,a1\n call Decrunch`,
    { files: { packed, plain } },
  );
  expect([0x2000, 0x3000, 0x4000].map((address) => text(address, plain.length))).toEqual([
    plain,
    plain,
    plain,
  ]);
  expect(values('d2 d3 d4 d0')).toEqual([plain.length, plain.length, plain.length, 0]);
});
