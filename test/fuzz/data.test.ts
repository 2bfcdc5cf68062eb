/** The files that a guest has the stand-in read, and those that the debugger keeps of a program, damaged. */
import fs from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { MODULE_MARK_AT, moduleLayout } from '../../src/formats/protracker.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { longs, words } from '../formats/archives/archives.ts';
import { PRELUDE } from '../os/programs.ts';
import { drive, STRIPES } from '../target/guest.ts';
import { damaged, enterScratch, fuzz, resultOrRefusal, reworded, saved, survives } from './fuzz.ts';

beforeEach(() => enterScratch({ 'stripes.s': STRIPES }));

const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

/** Runs `source` beside the files, one of which is damaged. With all of them sound, it has to end with d7 set. */
function fuzzGuest(source: string, files: Record<string, Buffer>): void {
  const text = `${PRELUDE}${source}\ndone: bra.s done`;
  const open = (changed = {}) => {
    for (const [name, bytes] of Object.entries({ ...files, ...changed })) saved(name, bytes);
    return openTarget({ file: saved('user.s', text), sizes: { chipKb: 512, fastKb: 0 } });
  };
  const sound = drive(open());
  sound.run('until done');
  expect(sound.value('d7')).not.toBe(0);
  const changes = Object.entries(files).map(([name, bytes]) =>
    damaged(bytes).map((each) => ({ [name]: each })),
  );
  fuzz(
    8,
    fc.property(fc.oneof(...changes), (changed) => survives(open(changed), ['frame 3', 'text'])),
  );
}

test('an icon', () => {
  const header = Buffer.concat([words(0xe310, 1)], 78);
  for (const field of [22, 50, 54]) header.writeUInt32BE(1, field);
  const image = bytesOf(Buffer.concat([words(0, 0, 16, 2, 1)], 20), words(1, 2));
  const icon = bytesOf(header, image, longs(2), 'a\0', longs(8, 4), 'A=1\0');
  fuzzGuest(' library icon\n string a0,"game"\n jsr -78(a6)\n move.l d0,d7', { 'game.info': icon });
});

test('an IFF file', () => {
  const file = bytesOf('FORM', longs(46), 'TESTHEAD', longs(3), 'abc\0LIST', longs(12), 'TESTSKIP', longs(0));
  const source = ` library dos\n string d1,"data"\n move.l #1005,d2\n call Open\n move.l d0,d7
 library iffparse\n jsr -30(a6)\n move.l d0,a5\n move.l d7,(a5)\n move.l a5,a0\n jsr -234(a6)
 move.l a5,a0\n moveq #0,d0\n jsr -36(a6)
 move.l a5,a0\n move.l #"TEST",d0\n move.l #"HEAD",d1\n jsr -114(a6)
 move.l a5,a0\n moveq #0,d0\n jsr -42(a6)\n addq.l #1,d0\n seq d7\n ext.w d7\n ext.l d7`;
  fuzzGuest(source, { data: bytesOf(file, 'BODY', longs(2), 'yz') });
});

test('a font on disk, opened and drawn with', () => {
  const font = Buffer.alloc(128, 0);
  font.writeUInt16BE(0x0f80, 18);
  font.set(bytesOf(words(4, 0, 8, 3, 1, 0), 'AA', longs(112), words(2), longs(120)), 78);
  font.set(words(0xf0f0, 0x9090, 0xf0f0, 0x9090, 0, 8, 8, 8), 112);
  const relocations = longs(0x3ec, 2, 0, 92, 98, 0);
  const source = ` library diskfont\n lea wanted(pc),a0\n jsr -30(a6)\n move.l d0,d7\n beq done
 lea $40000,a0\n move.l #1000,d0\n moveq #3,d1\n jsr -36(a6)
 library graphics\n moveq #64,d0\n moveq #16,d1\n moveq #1,d2\n moveq #1,d3\n sub.l a0,a0\n jsr -918(a6)\n move.l d0,d6
 lea $41000,a5\n move.l a5,a1\n jsr -198(a6)\n move.l d6,4(a5)\n move.l a5,a1\n move.l d7,a0\n jsr -66(a6)
 move.l a5,a1\n lea name(pc),a0\n moveq #6,d0\n jsr -60(a6)\n bra done
wanted: dc.l name\n dc.w 4,0\nname: dc.b "A.font",0,0`;
  fuzzGuest(source, {
    'A.font': bytesOf(words(0x0f00, 1), Buffer.concat([Buffer.from('four')], 256), words(4, 0)),
    four: bytesOf(longs(0x3f3, 0, 1, 0, 0, 32, 0x3e9, 32), font, relocations, longs(0x3f2)),
  });
});

test("a module's header describes a few megabytes at most, or nothing", () => {
  const sound = Buffer.alloc(MODULE_MARK_AT);
  sound.set(words(8, 64), 42);
  sound[950] = 1;
  expect(moduleLayout(sound)).toMatchObject({ songBytes: 2108, sampleBytes: 16 });
  const tried = (bytes) => {
    const { songBytes = 0, sampleBytes = 0 } = moduleLayout(Buffer.concat([bytes], MODULE_MARK_AT)) ?? {};
    expect(songBytes + sampleBytes).toBeLessThan(5 << 20);
  };
  fuzz(200, fc.property(damaged(sound), tried));
});

test('a map file', () => {
  drive(openTarget({ file: 'stripes.s' })).run('frame 2; map save sound');
  const text = String(gunzipSync(fs.readFileSync('sound')));
  const files = fc.oneof(
    { weight: 4, arbitrary: reworded(text).map((each) => gzipSync(each)) },
    damaged(gzipSync(text)),
  );
  const use = ['map', 'map routines', 'map regions', 'disasm', 'map save file'];
  const tried = (bytes) =>
    survives(openTarget({ file: 'stripes.s' }), [`map load ${saved('file', bytes)}`, ...use]);
  fuzz(4, fc.property(files, tried));
});

test("a hook file's fonts", () => {
  const sound = `font $10000 8x8\nfont $10000 16x14 A-Z0-9\\x23 120 20\ntypeface 1 4\nletter 1 A 0,-6,6 7e.9.9.7e`;
  const open = (text) => openTarget({ file: 'stripes.s', hooks: [saved('fonts', text)] });
  expect(drive(open(sound)).run('text fonts').fonts.length).toBeGreaterThan(2);
  const tried = (text) => {
    const target = resultOrRefusal(() => open(text));
    if (target) survives(target, ['frame 2', 'text', 'text fonts']);
  };
  fuzz(10, fc.property(reworded(sound), tried));
});
