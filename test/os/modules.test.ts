import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodeHunk } from '../../src/formats/programs/hunk.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { build } from '../asm/helpers.ts';
import { drive, scratch } from '../target/guest.ts';
import { deviceUser } from './devices.ts';
import { PRELUDE, returned } from './programs.ts';

/** Its Open counts, its first function returns the long word that InitStruct has set, and its BeginIO fails with 7. */
const module = (name, type) => `
tag:    dc.w    $4afc
        dc.l    tag,end
        dc.b    $80,3,${type},0
        dc.l    name,name,tables
tables: dc.l    50,functions,data,init
functions: dc.w -1,opened-functions,nothing-functions,nothing-functions,nothing-functions,first-functions,-1
data:   dc.b    $80,40
        dc.l    1000
        dc.w    0
init:   move.l  d0,a0
        addq.l  #5,40(a0)
        rts
opened: addq.l  #1,40(a6)
        move.l  a6,d0
nothing: rts
first:  move.l  40(a6),d0
        move.b  #7,31(a1)
        rts
name:   dc.b    "${name}",0
        even
end:`;

const INIT = ' lea tag,a1\n moveq #0,d1\n move.l 4.w,a6\n jsr -102(a6)';
const USE = ' library own\n library own\n lea $40000,a1\n jmp -30(a6)';

test('a resident library is made, started and opened', () => {
  expect(returned(`${INIT}\n${USE}\n${module('own.library', 9)}`)).toBe(1007);
});

test("a program's own device gets its requests", () => {
  const { run } = deviceUser(`${INIT}\n open own,0\n command 2\n rts\n${module('own.device', 3)}`);
  expect(run('continue').returned).toBe(7);
});

test.each(['Libs/own.library', 'own.library'])('a library is loaded from %s', (place) => {
  const file = scratch();
  mkdirSync(file('Libs'));
  writeFileSync(file(place), encodeHunk(build(` moveq #-1,d0\n rts\n${module('own.library', 9)}`)));
  writeFileSync(file('user.s'), PRELUDE + USE);
  expect(drive(openTarget({ file: file('user.s') })).run('continue').returned).toBe(1007);
});

test('InitStruct repeats, counts and takes long offsets', () => {
  const { run, bytes } = deviceUser(` lea table,a1\n lea buffer,a2\n moveq #0,d0\n move.l 4.w,a6\n jmp -78(a6)
table: dc.b $62,7\n dc.w $1100,$0102,$0304\n dc.l $e000000a\n dc.b 9,0,0`);
  run('continue');
  expect(bytes('buffer', 12).toString('hex')).toBe('070707000102030400000900');
});
