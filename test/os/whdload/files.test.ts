import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { PACKED } from '../../formats/packed.ts';
import { drive } from '../../target/guest.ts';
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

const SAVING = `
  lea name_text(pc),a1\n moveq #4,d0\n named SaveFile,"saves/new"
  lea name_text(pc),a1\n moveq #2,d0\n moveq #5,d1\n named SaveFileOffset,"old"
  named DeleteFile,"gone"`;
const saving = {
  flags: NO_ERROR,
  texts: { name: 'Game', folder: 'a,b' },
  files: { 'a/gone': '1', 'b/old': '123456' },
};

test('what is saved is read again, and the install stays as it was', () => {
  const { text, value, file } = ran(
    `${SAVING}\n lea $2000,a1\n named LoadFile,"saves/new"\n lea $2004,a1\n named LoadFile,"old"\n named GetFileSize,"gone"`,
    saving,
  );
  expect([text(0x2000, 12), value('d0')]).toEqual(['Game12345Ga\xcc', 0]);
  expect(fs.readdirSync(file('a'))).toEqual(['gone']);
});

test('--save-files brings it to the first data folder', () => {
  const { file } = install(SAVING, saving);
  const done = spawnSync('node', ['bin/halfbrite.js', 'run', file(), '--save-files', '-x', 'frame 2']);
  expect(done.status).toBe(0);
  expect(['a/saves/new', 'a/old', 'b/old'].map((name) => fs.readFileSync(file(name), 'latin1'))).toEqual([
    'Game',
    '12345Ga',
    '123456',
  ]);
  expect(fs.existsSync(file('a/gone'))).toBe(false);
});

const folder = { 'd/one': '1', 'd/sub/deep': '', 'd/two': '22' };

test.each([
  [8, 2, 'one\0two\0'],
  [7, 1, 'one\0\xcc\xcc\xcc\xcc'],
])('ListFiles with room for %i bytes', (room, count, names) => {
  const { text, value } = ran(` moveq #${room},d0\n lea $2000,a1\n named ListFiles,"d"`, { files: folder });
  expect([value('d0'), text(0x2000, 8)]).toEqual([count, names]);
});

test('each block goes on through its own folder', () => {
  const next = (block) => ` lea ${block},a0\n call ExNext\n`;
  const { text, values } = ran(
    ` lea $2000,a1\n named Examine,"d"\n${next('$2000')} lea $3000,a1\n named Examine,"d/sub"
${['$2000', '$3000', '$2000', '$2000'].map(next).join('')}`,
    { files: folder, flags: NO_ERROR },
  );
  expect([text(0x2008, 4), text(0x3008, 5), ...values('[$207c].l d0 d1')]).toEqual([
    'two\0',
    'deep\0',
    2,
    0,
    232,
  ]);
});

test('a saved file is there in a saved state, and gone again in the past', () => {
  const ask = ' named GetFileSize,"saves/new"\n move.l d0,d2\n';
  const { run, value, file } = install(`${ask}first: ${SAVING}\nsaved: ${ask}`, saving);
  run(`until saved; save "${file('saved.state')}"; until done`);
  expect(value('d2')).toBe(4);
  run('seek 0; set d3=1; until first');
  expect(value('d2')).toBe(0);
  const later = drive(openTarget({ file: file('saved.state') }));
  later.run('until done');
  expect(later.value('d2')).toBe(4);
});
