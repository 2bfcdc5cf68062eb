import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../src/base/errors.ts';
import { dwarfLines, lineSequences } from '../../../src/formats/programs/dwarf.ts';

const text = (value: string) => [...Buffer.from(value), 0];
const long = (value: number) => [value >>> 24, (value >> 16) & 255, (value >> 8) & 255, value & 255];
const counted = (bytes: number[]) => [...long(bytes.length), ...bytes];
const special = (address: number, line: number) => 13 + address * 14 + line + 5;

/** Addresses count in words. */
const PROGRAM = [
  ...[0, 5, 2, ...long(0x1000)],
  ...[3, 9, 1], // line 10
  ...[5, 7, special(2, 0)], // the same line again, in column 7
  special(1, 2),
  ...[6, special(1, 5), 6], // no statement
  ...[4, 2, 3, 0x72, 2, 0x80, 1, 1], // the second file, 14 lines back, 128 words on
  ...[8, 9, 0, 4, 0, 1, 1], // 17 words and 4 bytes to the end
];

function sections(version: number, program = PROGRAM) {
  const old = [...text('src'), 0, ...text('main.c'), 1, 0, 0, ...text('util.h'), 0, 0, 0, 0];
  const files = [2, 1, 0x08, 2, 0x0f, 3, ...text('main.c'), 1, ...text('main.c'), 1, ...text('util.h'), 0];
  const paths = version < 5 ? old : [1, 1, 0x1f, 2, ...long(0), ...long(2), ...files];
  const header = [
    2,
    ...(version >= 4 ? [1] : []),
    1,
    0xfb,
    14,
    13,
    0,
    1,
    1,
    1,
    1,
    0,
    0,
    0,
    1,
    0,
    0,
    1,
    ...paths,
  ];
  const unit = counted([0, version, ...(version >= 5 ? [4, 0] : []), ...counted(header), ...program]);
  return new Map([
    ['.debug_line', Buffer.from(unit)],
    ['.debug_line_str', Buffer.from([...text('.'), ...text('src')])],
  ]);
}

const locate = (address: number) => ({ section: 0, offset: address - 0x1000 });

test.each([2, 3, 4, 5])('version %i gives each statement its bytes', (version) => {
  expect(dwarfLines(lineSequences(sections(version)), locate)).toEqual([
    { section: 0, offset: 0, size: 6, file: 'src/main.c', line: 10 },
    { section: 0, offset: 6, size: 258, file: 'src/main.c', line: 12 },
    { section: 0, offset: 264, size: 38, file: 'util.h', line: 3 },
  ]);
});

test('a damaged table is read or refused, and nothing worse', () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(3, 5), damage, (version, changes) => {
    const damaged = sections(version);
    const table = damaged.get('.debug_line');
    for (const [at, byte] of changes) table[at % table.length] = byte;
    try {
      expect(dwarfLines(lineSequences(damaged), locate)).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
