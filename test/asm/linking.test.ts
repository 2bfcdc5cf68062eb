import { expect, test } from 'vitest';
import { formatListing } from '../../src/asm/listing.ts';
import { halfbrite } from '../cli/halfbrite.ts';
import { scratch } from '../target/guest.ts';
import { build, code, failure } from './helpers.ts';

const lines = (text) => text.replaceAll('|', '\n');

/** The arguments that link `main.s` with `one.s` and `two.s`. */
function linked(main, one, two = '', options = {}) {
  const files = { 'one.s': lines(one), 'two.s': lines(two) };
  return [lines(main), { files, link: Object.keys(files), ...options }];
}

test.each([
  ['xdef', ' xdef far|far: rts'],
  ['a header that says xref', ' xref other,far|far: rts'],
  ['two colons', 'far:: rts'],
])('a name is shared by %s', (_, source) => {
  expect(code(...linked(' bsr far', source, ' bra far'))).toBe('61000002' + '4e750000' + '6000fffa');
});

test('a shared constant can decide the layout of an earlier source', () => {
  expect(code(...linked(' dcb.b SIZE,7', ' xdef SIZE|SIZE equ 4'))).toBe('07070707');
});

test('each source has its own names, macros, registers and counters, and all have the defines', () => {
  const source = (n) => `m macro| dc.b ${n},N| endm|r equr d${n}|f rs.b ${n}|loop m| moveq #__RS,r`;
  const bytes = code(...linked(source(1), source(2), source(3), { defines: ['N=9'] }));
  expect(bytes).toBe('01097201' + '02097402' + '03097603');
});

test('sections of one name are joined, and each source begins in the code', () => {
  const { sections } = build(...linked(' nop| data_c| dc.b 1', ' rts| data_c| dc.b 2'));
  expect(sections.map(({ bytes }) => Buffer.from(bytes).toString('hex'))).toEqual([
    '4e7100004e750000',
    '0100000002000000',
  ]);
});

test('a name that two sources use is told apart by its file, unless it means the same', () => {
  const { symbols } = build(...linked('W = 1|loop nop', 'W = 1|loop nop'));
  expect(symbols.map(({ name }) => name)).toEqual(['W', 'loop', 'loop@one']);
});

test.each([
  ['a name that is not shared', 'far: rts', '', "main.s:1:6: error: 'far' is not defined"],
  ['one that is only declared', ' xref far', '', '--link adds the source that has it'],
  ['one that is shared twice', 'far:: rts', 'far:: rts', 'exported twice, defined at one.s:1 and at two.s:1'],
])('%s is an error', (_, one, two, message) => {
  expect(failure(...linked(' jsr far', one, two)).message).toContain(message);
});

test('the command line takes several at once, the main one among them', () => {
  const file = scratch({
    'a.s': ' bsr five\n rts',
    'b.s': 'five:: bra more',
    'c.s': 'more:: moveq #5,d0\n rts',
  });
  const run = (...args) => halfbrite(['run', ...args], { cwd: file() });
  expect(
    run('a.s', '--link', './a.s', 'b.s', 'c.s', '-x', 'break c.s:2; continue; expect d0 == 5').status,
  ).toBe(0);
  expect(run('a.s', '--link', 'b.s', file('b.s'), 'c.s', '--frames', '0').status).toBe(0);
  for (const args of [['run'], ['asm', '-o', 'a']])
    expect(halfbrite([...args, '--link', 'b.s', 'a.s'], { cwd: file() }).stderr).toContain('before --link');
  expect(run('a.s', '--link', 'd.s').stderr).toContain('cannot read d.s');
});

test.each(
  [
    ['lines', ` end${'\n'.repeat(1_100_000)}`, 'with two.s, the source has over 2,000,000 lines'],
    ['bytes', Buffer.alloc(65 << 20), 'with two.s, the files have over 128 MiB'],
  ].map(([what, source, message]) => ({ what, source, message })),
)('the limit on $what is for all files together', ({ source, message }) => {
  const files = { 'one.s': source, 'two.s': source };
  expect(failure(' rts', { files, link: Object.keys(files) }).message).toContain(message);
});

test('the listing shows no control character of a file name or a section name', () => {
  const files = { 'a\x1b[2J.s': ' section "b\x1b[2J",data\n dc.w 1' };
  const listing = formatListing(build(' rts', { files, link: Object.keys(files), listing: true }));
  expect(listing).toMatch(/File a\?\[2J.s.*b\?\[2J: data/s);
});
