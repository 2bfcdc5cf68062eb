import { expect, test } from 'vitest';
import { addPart } from '../../src/os/files/paths.ts';
import { compilePattern } from '../../src/os/files/patterns.ts';
import { parametersOf, readArguments } from '../../src/os/files/templates.ts';
import { returned } from './programs.ts';

test.each([
  ['#?.info', 'a.info .info', 'a.inf'],
  ['a?(b|cd|%)', 'axb axcd ax', 'a axc'],
  ['#(ab)c', 'c ababc', 'abac'],
  ['~(#?.o)', 'a.c o', 'a.o'],
  ['[a-c][~0-9]', 'bx', 'b1 dx'],
  ["'#'?*", '#?*', 'a*'],
  ['#(#(#a))b', 'aab', 'a'.repeat(40)],
])('%s matches %s and not %s', (pattern, fitting, others) => {
  const matches = compilePattern(pattern, () => {});
  expect(`${fitting} ${others}`.split(' ').filter(matches)).toEqual(fitting.split(' '));
});

test.each([
  ['FROM/A,TO=AS', 'as b a ; c', [['a'], ['b']]],
  ['NAME,ALL/S', '"all" ALL', [['all'], ['ALL']]],
  ['A,REST/F', '"x*"y" p  "q"\n', [['x"y'], ['p  "q"']]],
  ['A/A', '', 'required argument missing'],
  ['A', 'x y', 'wrong number of arguments'],
  ['A/K', 'a', 'value after keyword missing'],
  ['A/N', '1x', 'bad number'],
  ['A', '"x', 'unmatched quotes'],
])('%s reads %j', (template, line, expected) => {
  const read = () => readArguments(parametersOf(template), line);
  if (typeof expected === 'string') expect(read).toThrow(expected);
  else expect(read()).toEqual(expected);
});

test('AddPart joins names as the Autodocs show', () => {
  const pairs = [
    ['a:', 'b'],
    ['a:b', 'c'],
    ['a:b/', '/c'],
    ['a:b', ':c'],
    ['a:b', 'd:e'],
    ['', 'f'],
  ];
  expect(pairs.map(([folder, name]) => addPart(folder, name)).join(' ')).toBe('a:b a:b/c a:b//c a:c d:e f');
});

test.each([
  ['GetTagData', ' move.l #$80000001,d0\n lea tags,a0\n jmp -36(a6)', 9],
  ['Date2Amiga', ' lea clock,a0\n jmp -126(a6)', 462_492_996],
  ['Stricmp', ' string a0,"Abc"\n string a1,"aBC"\n jmp -162(a6)', 0],
  ['SMult64', ' moveq #-2,d0\n move.l #$40000001,d1\n jsr -198(a6)\n move.l d1,d0\n rts', -1],
])("utility.library's %s", (_, source, result) => {
  const data =
    'tags: dc.l 3,1,$80000001,8,1,0,2,more\nmore: dc.l $80000001,9,0\nclock: dc.w 36,16,22,27,8,1992,0';
  expect(returned(` library utility\n${source}\n${data}`)).toBe(result);
});
