import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Files } from '../../src/host/files.ts';
import { assembleFile } from '../../src/target/loading/assembly.ts';
import { elfImageOf } from '../../src/target/loading/elf-image.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { stackDepths } from '../../src/target/loading/stack-depths.ts';
import { drive, scratch } from './guest.ts';

const MAIN = `start:  lea     table,a0
        bsr     bump
idle:   bra.s   idle
        include "bump.i"
        section vars,data
score:  dc.l    5
        section gfx,data_c
table:  dc.w    $1234
`;
const BUMP = '; adds\nbump:   addq.l  #1,score\n        move.w  (a0),d1\n        rts\n';

function assembled(main: string) {
  const file = scratch({ 'main.s': main, 'bump.i': BUMP });
  return { file, program: assembleFile(new Files(), file('main.s'), {}) };
}

test.each([MAIN, ` org $30000\n${MAIN}`])(
  'an ELF file runs with its lines, where it was linked and its source would be',
  (main) => {
    const { file, program } = assembled(main);
    fs.writeFileSync(file('main.elf'), elfImageOf(program));
    const elf = drive(openTarget({ file: file('main.elf') }));
    const source = drive(openTarget({ file: file('main.s') }));
    expect(elf.run('break bump.i:4; continue').symbol).toBe('bump+8');
    expect([elf.value('[score].l'), elf.value('d1')]).toEqual([6, 0x1234]);
    for (const name of ['start', 'score', 'table']) expect(elf.value(name)).toBe(source.value(name));
    expect(elf.target.layout.sections.map(({ linkAddress }) => linkAddress)).toEqual(elf.target.layout.bases);
  },
);

test('the depth of the stack follows pushes, pops and branches', () => {
  // Each line has the depth before it.
  const lines = [
    [0, 'movem.l d2-d4,-(sp)'],
    [12, 'beq.s out'],
    [12, 'pea 4(a0)'],
    [16, 'move.b d0,-(sp)'],
    [18, 'addq.l #6,sp'],
    [12, 'link a5,#-8'],
    [24, 'unlk a5'],
    [12, 'lea 12(sp),sp'],
    [0, 'rts'],
    [12, 'out: movem.l (sp)+,d2-d4'],
    [0, 'swap d0'],
    [0, 'rts'],
  ] as const;
  const { sections, lines: records } = assembled(lines.map(([, text]) => ` ${text}`).join('\n')).program;
  const depths = stackDepths(
    sections[0].bytes,
    records.map(({ offset }) => offset),
  );
  expect(depths.map(({ depth }) => depth)).toEqual(lines.map(([depth]) => depth));
});
