import { expect, test } from 'vitest';
import { program } from './programs.ts';
import { testReleasedStates } from './released.ts';

testReleasedStates();

test("sections and allocations lie where they did in 0.1.0, since users' hook files hold their addresses", () => {
  const source = ' moveq #8,d0\n moveq #0,d1\n exec AllocMem\nstart: rts\n data_c\nchip: dc.w 0';
  const addresses = (sizes) => {
    const { run, value } = program(source, { sizes });
    run('until start');
    return ['start', 'chip', 'd0', 'sp'].map(value);
  };
  expect([addresses({}), addresses({ slowKb: 0 })]).toEqual([
    [0xc02554, 0x10008, 0xc02558, 0xc7e7f8],
    [0x10024, 0x10008, 0x29c0, 0x7e7f8],
  ]);
});
