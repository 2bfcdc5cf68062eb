import { expect, test } from 'vitest';
import { encodeElf } from '../../../src/formats/programs/elf-writer.ts';
import { decodeElf } from '../../../src/formats/programs/elf.ts';
import { relocate } from '../../../src/formats/programs/program.ts';
import { build, hex } from '../../asm/helpers.ts';

const placed = (program) => {
  const { segments, labels, entry } = relocate(program, (_, index) => 0x10000 * (index + 1));
  return { labels, entry, segments: segments.map(({ address, bytes }) => [address, hex(bytes)]) };
};

test('a program that can go anywhere keeps its sections, relocations and symbols', () => {
  const program = build(`
LIVES   equ     3
start:  lea     copper+2,a0
        rts
        dc.l    buffer-*
        section lists,data_c
copper: dc.l    start,-2
        section empty,bss
buffer: ds.b    10`);
  const again = decodeElf(encodeElf(program));
  expect(placed(again)).toEqual(placed(program));
  expect(again.sections.map(({ kind, memory }) => `${kind} ${memory}`)).toEqual([
    'code any',
    'data chip',
    'bss any',
  ]);
  expect(again.symbols).toContainEqual({ kind: 'constant', name: 'LIVES', value: 3 });
});

test('fixed addresses stay', () => {
  const program = build(' org $30000\nstart: bra.s start\n org $401\n dc.b 1,2,3');
  expect(placed(decodeElf(encodeElf(program))).segments).toEqual(placed(program).segments);
});
