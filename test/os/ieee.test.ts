import { expect, test } from 'vitest';
import { program } from './programs.ts';

test.each([
  ['doubbas', 'Flt', 36, 'fffffffd', 'c0080000 00000000'],
  ['doubbas', 'Div', 84, '3ff00000 0 40080000 0', '3fd55555 55555555'],
  ['doubbas', 'Sub', 72, '3ff00000 0 40080000 0', 'c0000000 00000000'],
  ['doubbas', 'Fix', 30, 'c0040000 0', 'fffffffe'],
  ['doubbas', 'Cmp', 42, '3ff00000 0 40080000 0', 'ffffffff'],
  ['doubtrans', 'Sqrt', 96, '40000000 0', '3ff6a09e 667f3bcd'],
  ['doubtrans', 'Pow', 90, '40000000 0 40080000 0', '40200000 00000000'],
  ['doubtrans', 'Tieee', 102, '3ff80000 0', '3fc00000'],
  ['doubtrans', 'Fieee', 108, '3fc00000', '3ff80000 00000000'],
  ['singbas', 'Div', 84, '3f800000 40400000', '3eaaaaab'],
  ['singbas', 'Div by zero', 84, '3f800000 0', '7f800000'],
  ['singtrans', 'Exp', 78, '3f800000', '402df854'],
])('mathieee%s %s', (name, _, offset, operands, expected) => {
  const loading = operands.split(' ').map((long, index) => ` move.l #$${long},d${index}`);
  const { run, value } = program(
    ` library mathieee${name}\n${loading.join('\n')}\n jsr -${offset}(a6)\ndone: rts`,
  );
  run('until done');
  const longs = expected.split(' ').map((long) => parseInt(long, 16));
  expect(longs.map((_, index) => value(`d${index}`) >>> 0)).toEqual(longs);
  expect(value('sr & 8') !== 0).toBe(longs[0] >= 2 ** 31);
});
