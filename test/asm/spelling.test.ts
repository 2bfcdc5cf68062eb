import { expect, test } from 'vitest';
import { COUNTER, guest } from '../target/guest.ts';
import { failure } from './helpers.ts';

const suggestion = (text) => /did you mean '(.*)'\?/.exec(text)?.[1];

test.each([
  ['main_loop: bra main_lop', 'main_loop'],
  [' bra STRAT|start: rts', 'start'],
  ['a:|.loop: nop|b:|.look: bra .lool', '.look'],
  ['a:|.loop: nop|b: bra .lop', undefined],
  ['d: bra e', undefined],
  ['start: bra finish', undefined],
  [' moevq #0,d0', 'moveq'],
  [' inlcude a.i', 'include'],
  [' incbn a.raw', 'incbin'],
  ['WaitBlit macro| endm| WaitBilt', 'WaitBlit'],
])('the source %j gets the suggestion %s', (source, name) => {
  expect(suggestion(failure(source.replaceAll('|', '\n')).message)).toBe(name);
});

test.each([
  ['break stroe', 'store'],
  ['print [bufer].w', 'buffer'],
  ['print dmacno', 'DMACON'],
  ['print fraem', 'frame'],
  ['brake loop', 'break'],
  ['help contineu', 'continue'],
  ['pkoe.w 0 0', 'poke.w'],
  ['xyzzy', undefined],
])('the command %j gets the suggestion %s', (line, name) => {
  expect(suggestion(guest(COUNTER).attempt(line).text)).toBe(name);
});

test.each([
  ['exec/types.i', true],
  ['Include:Hardware/Custom.i', true],
  ['dos_lib.i', true],
  ['my_graphics/logo.i', false],
  ['graphics/logo.raw', false],
])('whether the missing %s is put down to the NDK: %s', (file, isNdk) => {
  expect(failure(` include "${file}"`).message.includes("the NDK's include_i folder with -I")).toBe(isNdk);
});
