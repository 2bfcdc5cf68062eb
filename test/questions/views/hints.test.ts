import { expect, test } from 'vitest';
import { guest } from '../../target/guest.ts';

const hintsOf = (source, commands = 'pause') =>
  guest(`start: ${source.join('\n ')}\nlives: dc.w 3`)
    .run(`${commands}; disasm start ${source.length}`)
    .instructions.map(({ hint }) => hint ?? '');

test('a listing follows what is loaded into an address register, until it is changed', () => {
  const source = [
    'lea $dff000,a0',
    'move.w 6(a0),$180(a0)',
    'tst.w (a0)+',
    'clr.w $180(a0)',
    'btst #6,$bfe001',
  ];
  expect(hintsOf(source)).toEqual(['', 'VHPOSR, COLOR00', '', '', 'CIA-A PRA']);
});

test('a call is named by the library that its base leads to', () => {
  const source = ['move.l 4.w,a6', 'jsr -132(a6)', 'movem.l (sp)+,a5-a6', 'jsr -132(a6)'];
  expect(hintsOf(source)).toEqual(['', 'Forbid', '', '']);
});

test('away from the PC only the lasting registers are taken as they are', () => {
  const source = ['tst.w -2(a0)', 'tst.w -2(a4)', 'rts', 'tst.w -2(a0)', 'tst.w -2(a4)'];
  expect(hintsOf(source, 'set a0=lives+2; set a4=a0')).toEqual(['lives', 'lives', '', '', 'lives']);
  expect(hintsOf(source, 'set a0=$20002')[0]).toBe('$020000');
});

test("a chip's base that is taken as an address is no register", () => {
  const { run } = guest(`
start:  lea     $dff000,a6
        pea     $dff000
        lea     $bfe001,a0
        lea     $bfd000,a1
        lea     0(a6),a2
        lea     $dff180,a3
        tst.w   $dff000
        tst.b   $bfe001`);
  const names = run('disasm start 8').text.match(/BLTDDAT|CIA-. \w+|COLOR00/g);
  expect(names).toEqual(['COLOR00', 'BLTDDAT', 'CIA-A PRA']);
});
