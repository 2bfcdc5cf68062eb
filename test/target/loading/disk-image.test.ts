import fs from 'node:fs';
import { expect, test } from 'vitest';
import { halfbrite } from '../../cli/halfbrite.ts';
import { guest, scratch } from '../guest.ts';

/** Loads what follows it on the disk, and returns the first word of that. */
const BOOT_BLOCK = `
boot:   dc.b    'DOS',0
        dc.l    -1,880
entry:  move.l  #512,36(a1)
        move.l  #$20000,40(a1)
        move.l  #payload-boot,44(a1)
        jsr     -456(a6)        ; DoIO
loaded: moveq   #0,d0
        move.w  $20000,d0
        rts
        rorg    1024
payload: dc.w   42
`;

function makeDisk(files) {
  const file = scratch(files);
  const result = halfbrite(['asm', 'main.s', '-o', 'out.adf', '--format', 'adf'], { cwd: file() });
  return { ...result, file, disk: result.status === 0 ? fs.readFileSync(file('out.adf')) : undefined };
}

/** As Kickstart adds it up, with each carry. */
function bootSum(disk) {
  let sum = 0;
  for (let offset = 0; offset < 1024; offset += 4) {
    sum += disk.readUInt32BE(offset);
    if (sum > 0xffffffff) sum -= 0xffffffff;
  }
  return sum;
}

test('a program goes on an AmigaDOS disk with the files that it names', () => {
  const { disk } = makeDisk({ 'main.s': ' rts\n dc.b "level",0', level: 'the level', other: 'the other' });
  expect([disk.length, bootSum(disk)]).toEqual([901_120, 0xffffffff]);
  expect(['startup-sequence', 'the level', 'the other'].map((text) => disk.includes(text))).toEqual([
    true,
    true,
    false,
  ]);
});

test('a source that begins with a boot block is the disk itself, with its checksum', () => {
  const { disk, file } = makeDisk({ 'main.s': BOOT_BLOCK });
  expect([disk.length, bootSum(disk), disk.readUInt16BE(1024)]).toEqual([901_120, 0xffffffff, 42]);
  expect(halfbrite(['run', 'out.adf'], { cwd: file() }).stderr).toContain('returned 42');
});

test('such a source opens as that disk, with its names and lines', () => {
  const { run, value } = guest(BOOT_BLOCK);
  expect(value('pc')).toBe(value('entry'));
  expect(run('break guest.s:8; continue').symbol).toBe('loaded');
  expect([run('continue').returned, run('delete; reset; continue').returned]).toEqual([42, 42]);
});

test.each([' rts\n dcb.b 901120,1', `${BOOT_BLOCK} dcb.b 901120,1`])(
  'a program that does not fit is refused: %#',
  (source) => {
    expect(makeDisk({ 'main.s': source })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('too large for a floppy'),
    });
  },
);
