import { expect, test } from 'vitest';
import { guest } from '../target/guest.ts';

const NAMING = [
  'bra.s there',
  'bsr.w there',
  'dbf d0,there',
  'lea there(pc),a0',
  'move.b there(pc,d0.w),d1',
  'move.l #there,d0',
  'move.l #$12345678,there',
  'move.w #7,-100(a4)',
];

test('refs finds every way of naming an address, and no neighbour', () => {
  const source = NAMING.map((line, index) => `r${index}: ${line}\n tst.w there+2\n tst.w -100(a0)`).join(
    '\n',
  );
  const { run, value } = guest(`${source}\nthere: rts`);
  const { addresses } = run('set a4=there+100; set a0=a4; refs there');
  expect(addresses).toEqual(NAMING.map((_, index) => value(`r${index}`)));
});
