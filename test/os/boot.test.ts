import { describe, expect, test } from 'vitest';
import { readDisk } from '../../src/formats/disks/mfm.ts';
import { encodeOfs } from '../../src/formats/disks/ofs.ts';
import { encodeBinary } from '../../src/formats/programs/binary.ts';
import { standInRom } from '../../src/host/core.ts';
import { Files } from '../../src/host/files.ts';
import { dosDisk } from '../../src/os/boot-disk.ts';
import { diskImageOf } from '../../src/target/loading/disk-image.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { build } from '../asm/helpers.ts';
import { patterned, same } from '../formats/disks/disks.ts';
import { drive, guest, scratch } from '../target/guest.ts';
import { PRELUDE } from './programs.ts';

const DISK_BYTES = 901_120;

describe('a boot block with no ROM', () => {
  function boot(code: string, options = {}) {
    const image = patterned(DISK_BYTES);
    image.set(encodeBinary(build(`${PRELUDE} dc.b "DOS",0\n dc.l 0,880\n${code}`)));
    return { ...drive(openTarget({ file: scratch({ 'd.adf': image })('d.adf'), ...options })), image };
  }
  const read = (offset, length, address) =>
    ` move.l #${length},36(a1)\n move.l #${address},40(a1)\n move.l #${offset},44(a1)\n call DoIO\n`;

  test.each([0, 512])('reads with the request that it is given, with %i KiB of slow RAM', (slowKb) => {
    const { run, target, image } = boot(
      `${read(1024, 512, 0x8000)}${read(500_224, 20_480, 0x70000)} bra.s *`,
      { sizes: { slowKb } },
    );
    expect(run('frame 2').reason).toBe('done');
    expect(same(target.machine.peekBytes(0x8000, 512), image.subarray(1024, 1536))).toBe(true);
    expect(same(target.machine.peekBytes(0x70000, 20_480), image.subarray(500_224, 520_704))).toBe(true);
    expect(target.machine.drives.status(0)).toMatchObject({ cylinder: 46, motor: true });
  });

  test('writes some sectors, and keeps those around them', () => {
    const { run, target, image } = boot(
      `${read(1024, 1024, 0x8000)} move.w #3,28(a1)\n${read(5120, 1024, 0x8000)} bra.s *`,
    );
    run('frame 3');
    image.copyWithin(5120, 1024, 2048);
    expect(same(readDisk(target.machine.drives.contents(0), 0, 11_264), image.subarray(0, 11_264))).toBe(
      true,
    );
    expect(target.machine.drives.status(0).modified).toBe(true);
  });

  test('reads a raw track from its first sync word', () => {
    const { run, value } = boot(
      ` move.w #16,28(a1)\n move.b #$21,30(a1)\n move.l #8,36(a1)\n move.l #$8000,40(a1)\n move.l #2,44(a1)
 move.l 20(a1),a6\n jsr -30(a6)\n bra.s *`,
    );
    run('frame 2');
    // The second sync word, and the odd bits of the format and of track 2.
    expect(['[$8000].w', '[$8002].w & $5555'].map(value)).toEqual([0x4489, 0x5501]);
  });

  test('gets an error past the end of the disk', () => {
    expect(boot(`${read(DISK_BYTES, 512, 0x8000)} rts`).run('continue').returned).toBeGreaterThan(0);
  });

  test.each([
    [' clr.l 20(a1)\n call DoIO', /DoIO was given a request for no open device/],
    [
      ' lea dos(pc),a1\n call FindResident\n move.l d0,a0\n move.l 22(a0),a0\n moveq #0,d0\n rts\ndos: dc.b "dos.library",0',
      /no AmigaDOS file system/,
    ],
  ])('stops at what it cannot do', (code, message) => {
    expect(boot(code).run('continue').text).toMatch(message);
  });

  test('must be there', () => {
    const file = scratch({ 'd.adf': new Uint8Array(DISK_BYTES) })('d.adf');
    expect(() => openTarget({ file })).toThrow(/no boot block/);
  });
});

describe('the disk made for a real ROM', () => {
  const content = patterned(80_000);
  const image = Buffer.from(
    encodeOfs('test', { s: { 'startup-sequence': content } }, Uint8Array.of(0x4e, 0x75)),
  );
  const long = (block, index) => image.readUInt32BE(block * 512 + index * 4);
  const sum = (block, count) =>
    Array.from({ length: count }, (_, index) => long(block, index)).reduce((a, b) => a + b);

  test('has its files where their names hash to, in sound blocks', () => {
    const header = long(long(880, 6 + 24), 6 + 49);
    const parts = [];
    for (let block = long(header, 4); block; block = long(block, 4)) {
      expect(sum(block, 128) % 2 ** 32).toBe(0);
      parts.push(image.subarray(block * 512 + 24, block * 512 + 24 + long(block, 3)));
    }
    expect(same(Buffer.concat(parts), content)).toBe(true);
    expect([header, long(header, 126), long(long(header, 126), 126)].map((table) => long(table, 2))).toEqual([
      72, 72, 20,
    ]);
    expect(sum(0, 256) % 0xffffffff).toBe(0);
  });

  test('holds no more than fits', () => {
    expect(() => encodeOfs('test', { big: new Uint8Array(860_000) }, new Uint8Array())).toThrow(/too large/);
  });

  /**
   * It has no DOS: it only makes the structures of a shell whose command has hunks at $5004 and $6004. With
   * 512 KiB of chip RAM, which repeats, it loses them again.
   */
  const rom = Buffer.concat(
    [
      encodeBinary(
        build(`
        org     $fc0000
        dc.w    $1111
        jmp     start
start:  move.b  #3,$bfe201
        move.l  #$1000,4.w
        clr.l   $80004
        move.l  #$2000,$1000+276
        move.b  #13,$2008
        move.l  #$3000/4,$2000+172
        move.l  #name/4,$3000+16
        move.l  #$5000/4,$3000+60
        move.l  #$6000/4,$5000
        move.w  #$60fe,$5004
        tst.l   4.w
        bne.s   go
        stop    #$2700
go:     jmp     $5004
        cnop    0,4
name:   dc.b    11,"guest.s.exe"`),
      ),
    ],
    256 << 10,
  );

  test('has names where the ROM puts the hunks, from power-on', () => {
    const { run, value } = guest('main: nop\n rts\n data\n dc.w 0\nlevel: dc.w 1', {
      rom: scratch({ rom })('rom'),
    });
    expect(['frame', 'pc', 'level'].map(value)).toEqual([0, 0xfc0008, 0x6006]);
    expect(run('break main; continue')).toMatchObject({ reason: 'breakpoint', pc: 0x5004 });
  });

  test('gets more RAM if the ROM needs it, unless the sizes are given', () => {
    const options = { rom: scratch({ rom })('rom') };
    expect(guest(' rts', options).target.notes.join()).toMatch(/using --chip 1024 --fast 0/);
    expect(() => guest(' rts', { ...options, sizes: { chipKb: 512 } })).toThrow(/did not load it/);
  });

  test('holds the files that the program names, if they fit', () => {
    const boot = (size: number) => {
      const file = scratch({ 'level.raw': Buffer.alloc(size, 'the level'), 'other.raw': 'the other' });
      const { adf, notes } = diskImageOf(new Files(), file('main.s'), build(' rts\n dc.b "df0:LEVEL.raw",0'));
      const disk = Buffer.from(adf);
      return [disk.includes('the level'), disk.includes('the other'), /do not fit/.test(notes.join())];
    };
    expect(boot(100)).toEqual([true, false, false]);
    expect(boot(DISK_BYTES)).toEqual([false, false, true]);
  });

  test('starts with a hunk that copies fixed sections into place', () => {
    const program = build(
      ' data\nfree: dc.w 5\n org $30000\nmain: move.w free,d0\n add.w far,d0\n rts\n org $40000\nfar: dc.w 2',
    );
    const disk = Buffer.from(dosDisk(program, standInRom()));
    const file = scratch({ exe: disk.subarray(disk.indexOf('000003f3', 0, 'hex')).subarray(0, 488) });
    const { run, value } = drive(openTarget({ file: file('exe') }));
    expect(run('break $30000; continue').reason).toBe('breakpoint');
    expect(value('d0')).toBe(1);
    expect(run('continue').returned).toBe(7);
  });

  test('cannot hold a program with fixed addresses among those of the OS', () => {
    expect(() => guest(' org $2000\n rts', { rom: scratch({ rom })('rom') })).toThrow(/fixed addresses/);
  });
});
