import fc from 'fast-check';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../src/base/errors.ts';
import { decodeElf } from '../../../src/formats/programs/elf.ts';
import { relocate } from '../../../src/formats/programs/program.ts';
import { BSS, elf, longs, R_68K_16, R_68K_32, R_68K_PC16, R_68K_PC32, R_68K_PC8, TEXT } from './elf-files.ts';

function placed(bytes) {
  const { entry, labels, segments } = relocate(decodeElf(bytes), (_, index) => 0x100 * (index + 1));
  return { entry, ...Object.fromEntries(labels), pointer: Buffer.from(segments[0].bytes).readUInt32BE(4) };
}

test.each([0, R_68K_16])('with relocations of type %i it keeps its addresses, in 24 bits', (relocation) => {
  expect(placed(elf({ relocation }))).toEqual({
    entry: 0x1004,
    start: 0x1004,
    buffer: 0x3008,
    pointer: BSS + 8,
  });
});

test('with absolute relocations it goes anywhere', () => {
  const bytes = elf({ relocation: R_68K_32 });
  expect(placed(bytes)).toEqual({ entry: 0x104, start: 0x104, buffer: 0x208, pointer: 0x208 });
  expect(decodeElf(bytes).sections[1]).toMatchObject({ kind: 'bss', memory: 'chip', size: 16 });
});

test('a long distance between sections changes as they move apart', () => {
  const change = 0x200 - 0x100 - (BSS - TEXT);
  expect(placed(elf({ relocation: R_68K_PC32 }))).toMatchObject({ start: 0x104, pointer: BSS + 8 + change });
});

test.each([R_68K_PC16, R_68K_PC8])(
  'sections with a short distance of type %i move together',
  (relocation) => {
    const bytes = elf({ relocation });
    expect(placed(bytes)).toEqual({
      entry: 0x104,
      start: 0x104,
      buffer: 0x108 + BSS - TEXT,
      pointer: BSS + 8,
    });
    expect(decodeElf(bytes).sections).toMatchObject([{ kind: 'code', memory: 'chip' }]);
  },
);

describe('of the lines at address 0', () => {
  const sequence = (addressField, ...addresses) => ({
    addressField,
    rows: addresses.map((address) => ({ address })),
  });
  // Two instructions, of 2 and 6 bytes.
  const code = { name: '.boot', type: 1, flags: 6, address: 0, data: longs(0x4e714ef9, 0) };
  const [tooLong, misfit, right, elsewhere] = [
    sequence(4, 0, 20),
    sequence(8, 0, 4, 8),
    sequence(12, 0, 2, 8),
    sequence(16, TEXT, TEXT + 8),
  ];
  const kept = (...more) => decodeElf(elf({ more })).withoutDiscarded([tooLong, misfit, right, elsewhere]);

  test('none stay if no code is there', () => expect(kept()).toEqual([elsewhere]));
  test('those stay that fit the code', () => expect(kept(code)).toEqual([right, elsewhere]));
  test('those stay that have a relocation', () => {
    const relocations = { name: '.rela.debug_line', type: 4, info: 6, data: longs(4, 0, 0, 8, 0x101, 0) };
    expect(kept(code, { name: '.debug_line', type: 1 }, relocations)).toEqual([misfit, elsewhere]);
  });
});

test('gives its constants, and its debug sections unpacked', () => {
  const data = Buffer.concat([longs(1, 5, 1), deflateSync('lines')]);
  const { symbols, debugSections, locate } = decodeElf(
    elf({ more: [{ name: '.debug_line', type: 1, flags: 0x800, data }] }),
  );
  expect(symbols.at(-1)).toEqual({ kind: 'constant', name: 'WIDTH', value: 40 });
  expect(String(debugSections.get('.debug_line'))).toBe('lines');
  expect([locate(BSS + 2), locate(0)]).toEqual([{ section: 1, offset: 2 }, undefined]);
});

test.each([
  [{ type: 1 }, /object file/],
  [{ machine: 3 }, /another processor/],
  [{ more: [{ name: '.dynamic', type: 6 }] }, /-static/],
])('refuses %j', (options, message) => {
  expect(() => decodeElf(elf(options))).toThrow(message);
});

test('a damaged file links or is refused', () => {
  const sound = elf({ relocation: R_68K_32 });
  const property = fc.property(fc.nat(sound.length - 1), fc.nat(255), (offset, byte) => {
    try {
      relocate(decodeElf(Uint8Array.from(sound).with(offset, byte)), () => 0);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
