import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recoverSource } from '../../../src/asm/recovery/recover.ts';
import { UserError } from '../../../src/base/errors.ts';
import { decodeHunk } from '../../../src/formats/programs/hunk-reader.ts';
import { encodeHunk } from '../../../src/formats/programs/hunk.ts';
import { relocate } from '../../../src/formats/programs/program.ts';
import { build, hex } from '../../asm/helpers.ts';

/** Long words in hex, and quoted text that fills whole ones. */
const file = (text: string) =>
  Buffer.concat(
    text
      .match(/"[^"]*"|\w+/g)
      .map((item) =>
        item[0] === '"' ? Buffer.from(item.slice(1, -1)) : Buffer.from(item.padStart(8, '0'), 'hex'),
      ),
  );
const read = (text: string) => decodeHunk(file(text));
const ONE_HUNK = '3f3 0 1 0 0 3  3e9 3 0 0 0';
const SOURCE = 'main lea buffer+2,a0\n jmp main\n data_c\n dc.l main\n bss\nbuffer ds.l 3';

test('reads back what the assembler writes', () => {
  const program = build(SOURCE);
  const decoded = decodeHunk(encodeHunk(program));
  const placed = (subject) => relocate(subject, (_, index) => 0x1000 * (index + 1));
  expect(placed(decoded)).toEqual(placed(program));
  expect(decoded.lines).toEqual(program.lines);
});

test.each([
  ['long', '3ec 3 0 0 4 8 0'],
  ['short, as vasm writes them', '3f7 00030000 00000004 00080000'],
  ['short, and padded', '3fc 00020000 00000004 0  3fc 00010000 00080000'],
  ['in repeated blocks', '3ec 1 0 0 0  3ec 1 0 4 1 0 8 0'],
])('takes relocations that are %s', (_, blocks) => {
  const [{ relocations }] = read(`${ONE_HUNK} ${blocks} 3f2`).sections;
  expect(relocations.map(({ offset }) => offset)).toEqual([0, 4, 8]);
});

test('takes memory flags and sizes from the header, and minds no stray or missing end', () => {
  const { sections } = read(
    '3f3 0 3 0 2 40000005 80000001 c0000002 10002  3f2 400003e9 1 7 3f2 3f2  3ea 1 8  3eb 2',
  );
  expect(sections).toMatchObject([
    { kind: 'code', memory: 'chip', size: 20, bytes: { length: 4 } },
    { kind: 'data', memory: 'fast', size: 4 },
    { kind: 'bss', memory: 'chip', size: 8 },
  ]);
});

test('passes over unknown debug blocks, and what follows the last hunk', () => {
  expect(read(`${ONE_HUNK} 3f1 2 0 "HEAD" 3f1 0 3f2 1a1a1a1a`).sections).toHaveLength(1);
});

test.each([
  ['an advisory block', '20000777 2 1 2 3f2'],
  ['a unit', '3e7 1 "unit" 3f2'],
  ['padding in place of the end', '1a1a1a1a 1a1a1a1a'],
  ['data after a late debug block', '3f2 3f1 1 0 12345678'],
  ['empty lists of relocations', '3fd 0 3fe 0 3fc 0 3ec 0'],
])('passes over %s', (_, blocks) => {
  expect(read(`${ONE_HUNK} ${blocks}`).sections).toMatchObject([{ size: 12, relocations: [] }]);
});

test.each([
  ['in words, as vasm writes it', '3fd 00010001 00040000', '4e7160fe'],
  ['in long words', '3fd 1 1 4 0', '4e71203c'],
  ['as AROS takes HUNK_ABSRELOC16', '3fe 00010001 00040000', '4e754e75'],
])('takes a distance between hunks %s, and keeps it through a file and a source', (_, block, code) => {
  const program = read(`3f3 0 2 0 1 2 1  3e9 2 ${code} 2 ${block} 3f2  3ea 1 0 3f2`);
  for (const each of [program, decodeHunk(encodeHunk(program)), build(recoverSource(program).join('\n'))]) {
    const [{ bytes }] = relocate(each, (_, index) => 0x1000 * (index + 1)).segments;
    expect(hex(bytes)).toBe(`${code}00000ffe`);
  }
});

test('a name may fill its long words', () => {
  const { symbols } = read(`${ONE_HUNK} 3f0 2 "sim_tick" 4 1 "a\0\0\0" 8 0 3f2`);
  expect(symbols.map(({ name, value }) => [name, value])).toEqual([
    ['sim_tick', 4],
    ['a', 8],
  ]);
});

test('the lines of several files interleave', () => {
  const { lines } = read(
    `${ONE_HUNK} 3f1 9 0 "LINE" 2 "c:\\a\\m.s" 1 0 3 8  3f1 6 2 "LINE" 1 "/i.i" 9 0 3f2`,
  );
  expect(lines.map(({ file, line, offset, size }) => [file, line, offset, size])).toEqual([
    ['c:\\a\\m.s', 1, 0, 2],
    ['/i.i', 9, 2, 6],
    ['c:\\a\\m.s', 3, 8, 4],
  ]);
});

test.each([
  [`${ONE_HUNK} 3f2 3f5 1 0`, /cut short/],
  ['3e7 0 3e9 0 3f2', /object file \(offset 0\)/],
  ['3fa 0', /link library/],
  [`${ONE_HUNK} 3f4 0`, /unknown type \$3f4 \(offset 44\)/],
  [`${ONE_HUNK} 3ef 0`, /HUNK_EXT, which only a linker/],
  [`${ONE_HUNK} 3fe 1 0 0 0`, /object file's HUNK_ABSRELOC16/],
  [`${ONE_HUNK} 3ec 1 0 a 0`, /relocation outside hunk 0/],
  [`${ONE_HUNK} 3ec 1 1 0 0`, /refers to hunk 1/],
  ['3f3 0 1 0 0 3fffffff', /more than 16 MiB/],
  ['3f3 0 2 0 1 1 1 3e9 1 0 3f2', /cut short/],
])('refuses %s', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('the table of overlays ends the root, even before its last hunk', () => {
  const { sections, overlays } = read('3f3 0 5 0 1 1 2 3e9 1 0 3f2 3f5 0 3f6 1234');
  expect([sections.map(({ size }) => size), overlays.offset, overlays.hunkCount]).toEqual([[4, 8], 56, 5]);
});

test('a damaged file links or is refused', () => {
  const sound = encodeHunk(build(SOURCE));
  const property = fc.property(fc.nat(sound.length - 1), fc.nat(255), (offset, byte) => {
    try {
      relocate(decodeHunk(Uint8Array.from(sound).with(offset, byte)), () => 0);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
