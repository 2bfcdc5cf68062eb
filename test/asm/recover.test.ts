import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recoverSource } from '../../src/asm/recovery/recover.ts';
import { encodeBinary } from '../../src/formats/programs/binary.ts';
import { decodeHunk } from '../../src/formats/programs/hunk-reader.ts';
import { encodeHunk } from '../../src/formats/programs/hunk.ts';
import { rawProgram } from '../../src/formats/programs/program.ts';
import { halfbrite } from '../cli/halfbrite.ts';
import { romWith, scratch } from '../target/guest.ts';
import { build, hex, seededNumbers } from './helpers.ts';

const sourceOf = (program) => recoverSource(program).join('\n');
const shape = ({ sections }) =>
  sections.map(({ kind, memory, size, bytes, relocations }) => ({
    kind,
    memory,
    size,
    bytes: hex(bytes),
    relocations: relocations.map(({ offset, target }) => `${offset}:${target}`).sort(),
  }));

/** Returns are sprinkled in, so that most of it passes for code. */
function noise(seed: number, length: number): Buffer {
  const next = seededNumbers(seed);
  const bytes = Buffer.from(Array.from({ length }, () => next() >>> 8));
  for (let at = 0; at + 2 <= length; at += 2) if (next() % 8 === 0) bytes.writeUInt16BE(0x4e75, at);
  return bytes;
}

const PROGRAM = `
start:  bsr.s   patch
        lea     table-2,a0
        move.l  #copper,$dff080
        rts
patch:  move.w  d0,value+2
value:  moveq   #0,d0
        dc.w    $103c,$ffff
        rts
        dc.b    'dos.library',0
        section lists,data_c
table:  dc.l    start,buffer+4
copper: dc.w    $ffff,$fffe
        dx.b    8
        section empty,bss
buffer: ds.l    2
`;

test('an executable reads as its source did', () => {
  const lines = recoverSource(decodeHunk(encodeHunk(build(PROGRAM)))).map((line) =>
    line.trim().replace(/\s+/g, ' '),
  );
  expect(lines).toEqual(
    expect.arrayContaining([
      'bsr.s patch',
      'lea table-$2,a0',
      'move.l #copper,COP1LCH',
      'dc.w $103c,$ffff ; move.b #$ff,d0',
      "dc.b 'dos.library',0",
      "section 'hunk1',data_c",
      'dc.l start',
      'dx.b 8',
    ]),
  );
});

test('any bytes at any address come back the same', () => {
  const origins = fc.constantFrom(undefined, 0, 0x1000, 0x1001, 0xfc0000);
  const property = fc.property(
    fc.integer(),
    fc.integer({ min: 1, max: 3000 }),
    origins,
    (seed, length, origin) => {
      const bytes = noise(seed, length);
      expect(hex(encodeBinary(build(sourceOf(rawProgram(bytes, origin)), { startsAtZero: true })))).toBe(
        hex(bytes),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('any hunks come back the same, whatever their relocations and symbols', () => {
  const names = fc.oneof(
    fc.string(),
    fc.constantFrom('d0', 'sp', 'a.w', '.x', '1$', 'NARG', 'end', 'COLOR00', 'start'),
  );
  const property = fc.property(fc.integer(), fc.array(fc.tuple(names, fc.nat(210))), (seed, named) => {
    const next = seededNumbers(seed);
    const sections = ['code', 'code', 'data'].map((kind, index) => {
      const bytes = noise(seed + index, 200);
      const relocations = [];
      for (let offset = next() % 20; offset <= 196; offset += 4 + (next() % 20)) {
        relocations.push({ offset, target: next() % 3 });
        if (next() % 4) bytes.writeUInt32BE(next() % 210, offset);
      }
      return { name: 'same', kind, memory: 'any', bytes, size: 200 + index * 4, relocations };
    });
    const symbols = named.map(([name, value]) => ({ kind: 'relative', name, section: value % 3, value }));
    const program = { ...rawProgram(new Uint8Array()), sections, symbols };
    expect(shape(decodeHunk(encodeHunk(build(sourceOf(program)))))).toEqual(shape(program));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['hunk', encodeHunk(build(` strip${PROGRAM}`)), 'bsr.s\tsub_0_0014'],
  ['bin', romWith([0x4e71, 0x60fc]), 'org\t$fc0000'],
])('halfbrite disasm and asm --format %s give the same file', (format, bytes, line) => {
  const file = scratch({ original: bytes });
  const { stdout } = halfbrite(['disasm', 'original'], { cwd: file() });
  expect(stdout).toContain(line);
  fs.writeFileSync(file('again.s'), stdout);
  expect(halfbrite(['asm', 'again.s', '-o', 'again', '--format', format], { cwd: file() }).stderr).toBe('');
  expect(fs.readFileSync(file('again')).equals(bytes)).toBe(true);
});

test('the base of the custom chips is named as a register only where it is accessed', () => {
  const bytes = Buffer.from('4df900dff000' + '2c7c00dff000' + '4a7900dff000' + '4e75', 'hex');
  const source = sourceOf(rawProgram(bytes, 0x1000));
  expect(source).toMatch(/lea\s+\$dff000,a6\s+movea\.l\s+#\$dff000,a6\s+tst\.w\s+BLTDDAT/);
});

test('code goes on after traps that are followed by data', () => {
  const line = (index) => ` trap #1\n dc.w $33,$4794+${index},9,${10 + index}\n move.w d0,${index + 1}(a5)\n`;
  const source = sourceOf(build(`${Array.from({ length: 12 }, (_, index) => line(index)).join('')} rts`));
  expect(source.match(/\ttrap\t#1\n\tdc\.w\t\$0033,.*\n\tmove\.w\td0,/g)).toHaveLength(12);
});

test('a relocated jsr is code, whatever follows it', () => {
  const source = sourceOf(build('start: rts\n dc.w $ffff\n jsr start\n dc.w $ffff'));
  expect(source).toContain('\tjsr\tstart');
});

test('a byte immediate that ends in .w fills its whole word', () => {
  expect(hex(build(' move.b #$ff80.w,d0\n btst d1,#$1234.w').sections[0].bytes).replaceAll(' ', '')).toBe(
    '103cff80033c1234',
  );
  expect(() => build(' move.b #$ff80,d0')).toThrow();
});
