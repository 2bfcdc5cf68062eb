import { expect, test } from 'vitest';
import { libraries } from '../../src/os/libraries/index.ts';
import { signaturesOf } from '../../src/questions/library-calls/signatures.ts';
import { guest } from '../target/guest.ts';

const SOURCE = `
start:  move.l  4.w,a6
        lea     dos(pc),a1
        moveq   #33,d0
open:   jsr     -552(a6)
        move.l  d0,a6
        move.l  #name,d1
        moveq   #-2,d2
lock:   jsr     -84(a6)
idle:   bra.s   idle
dos:    dc.b    'dos.library',0
name:   dc.b    'a"',27,'b',0`;

test('the past calls have their names, arguments, places and results', () => {
  const { run, value } = guest(SOURCE);
  const { calls, text } = run('until idle; calls');
  expect(calls).toMatchObject([
    { library: 'exec.library', name: 'OpenLibrary', pc: value('open'), result: value('a6') },
    { library: 'dos.library', name: 'Lock', pc: value('lock'), result: 0 },
  ]);
  expect(text).toContain('OpenLibrary(name="dos.library", version=$21)');
  expect(text).toContain(String.raw`Lock(name="a\"\u001bb", mode=-2) = 0`);
  expect(run('calls exec').count).toBe(1);
  expect(run('calls 1')).toMatchObject({ count: 2, calls: [{ name: 'Lock' }] });
});

test('a log tells of the calls that its condition lets through, and of their results', () => {
  const { run, target } = guest(SOURCE);
  run('log calls if d2.w == $fffe; until idle');
  expect(target.breakpoints.logged.take()).toEqual([
    expect.stringMatching(/^dos.library Lock.*<lock>$/),
    '  Lock returned 0',
  ]);
});

test('a stop at a call is found in both directions, and costs no time', () => {
  const { run, attempt, value } = guest(SOURCE);
  const { cycle } = run('break calls lock; continue');
  expect(value('[a7].l')).toBe(value('idle'));
  expect(run('until idle').cycle).toBe(guest(SOURCE).run('until idle').cycle);
  expect(run('rcontinue').cycle).toBe(cycle);
  expect(attempt('break calls AlocMem').text).toContain('AllocMem');
});

test('every signature is that of a function, and has registers of its own', () => {
  for (const { name, functions } of libraries) {
    for (const [called, { parameters }] of signaturesOf(name)) {
      const registers = parameters.map(({ register }) => register);
      expect(functions, name).toContain(called);
      expect(
        [...new Set(registers)].filter((register) => /^[ad][0-7]$/.test(register)),
        called,
      ).toEqual(registers);
    }
  }
});
