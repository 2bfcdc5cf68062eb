import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { link } from '../../src/asm/program.ts';
import { decodeElf } from '../../src/formats/elf.ts';
import { UserError } from '../../src/formats/errors.ts';

const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
const [TEXT, BSS] = [0x80001000, 0x80003000];
const [R_68K_32, R_68K_PC32] = [1, 4];

/** `start`, the entry, is the second long of .text, which holds the address of `buffer`. */
function elf({ relocation = 0, type = 2, machine = 4, more = [] } = {}) {
  const symbols = longs(0, 0, 0, 0, 1, TEXT + 4, 0, 1, 7, BSS + 8, 0, 2, 14, 40, 0, 0xfff1);
  const parts = [
    { name: '', type: 0 },
    { name: '.text', type: 1, flags: 6, address: TEXT, data: longs(0, BSS + 8) },
    { name: '.bss.MEMF_CHIP', type: 8, flags: 3, address: BSS, size: 16 },
    { name: '.symtab', type: 2, link: 4, data: symbols },
    { name: '.strtab', type: 3, data: Buffer.from('\0start\0buffer\0WIDTH\0') },
    ...(relocation
      ? [{ name: '.rela.text', type: 4, info: 1, data: longs(TEXT + 4, (2 << 8) | relocation, 0) }]
      : []),
    ...more,
  ];
  const names = `${parts.map(({ name }) => name).join('\0')}\0`;
  parts.push({ name: '', type: 3, data: Buffer.from(names) });
  let offset = 52 + 40 * parts.length;
  const table = parts.map(({ name, type, flags, address, data = [], size = data.length, link, info }) =>
    longs(
      names.indexOf(`${name}\0`),
      type,
      flags,
      address,
      (offset += data.length) - data.length,
      size,
      link,
      info,
      0,
      0,
    ),
  );
  const header = longs(
    0x7f454c46,
    0x01020100,
    0,
    0,
    (type << 16) | machine,
    1,
    TEXT + 4,
    0,
    52,
    0,
    0,
    40,
    parts.length * 0x10001 - 1,
  );
  return Buffer.concat([header, ...table, ...parts.flatMap(({ data }) => data ?? [])]);
}

function placed(bytes) {
  const { entry, labels, segments } = link(decodeElf(bytes), (_, index) => 0x100 * (index + 1));
  return { entry, ...Object.fromEntries(labels), pointer: Buffer.from(segments[0].bytes).readUInt32BE(4) };
}

test.each([0, R_68K_PC32])('with relocations of type %i it keeps its addresses, in 24 bits', (relocation) => {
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
      link(decodeElf(Uint8Array.from(sound).with(offset, byte)), () => 0);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
