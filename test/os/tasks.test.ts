import { expect, test } from 'vitest';
import { program } from './programs.ts';

const task = (name, priority) => `
${name}: dc.l 0,0\n dc.b 1,${priority}\n ds.b 44\n dc.l ${name}_top\n ds.b 34+400\n${name}_top:`;

/** `mark N` adds a digit to `order`, and `spawn` starts the task of that name at `NAME_code`. */
function tasks(source, priorities = {}) {
  return program(`
mark    macro
        move.l  d0,-(sp)
        move.l  order,d0
        lsl.l   #4,d0
        addq.l  #\\1,d0
        move.l  d0,order
        move.l  (sp)+,d0
        endm
spawn   macro
        lea     \\1,a1
        lea     \\1_code,a2
        sub.l   a3,a3
        move.l  4.w,a6
        jsr     -282(a6)
        endm
        move.l  4.w,a6
        move.l  276(a6),main
${source}
${Object.entries(priorities)
  .map(([name, priority]) => task(name, priority))
  .join('\n')}
main:   dc.l    0
order:  dc.l    0
lock:   ds.b    46`);
}

function order(source, priorities) {
  const { run, value } = tasks(source, priorities);
  expect(run('until done').symbol).toBe('done');
  return value('[order].l').toString(16);
}

const WAIT = ' move.l #$1000,d0\n exec Wait';
const wake = (task) => ` move.l ${task},a1\n move.l #$1000,d0\n exec Signal`;
const onLock = (call) => ` lea lock,a0\n exec ${call}`;

test.each([
  ['a higher task runs at once', ' spawn one\n mark 2\ndone: rts\none_code: mark 1\n rts', { one: 1 }, '12'],
  [
    'a lower one runs while the other waits',
    ` spawn one\n mark 1\n${WAIT}\n mark 3\ndone: rts\none_code: mark 2\n${wake('main')}\n mark 4\n rts`,
    { one: -1 },
    '123',
  ],
  [
    'Forbid holds a higher one back until Permit',
    ' jsr -132(a6)\n spawn one\n mark 1\n jsr -138(a6)\n mark 3\ndone: rts\none_code: mark 2\n rts',
    { one: 1 },
    '123',
  ],
  [
    'Wait lifts a Disable, which then holds again',
    ` call Disable\n spawn one\n mark 1\n${WAIT}\n btst #6,$dff01c\n bne done\n mark 3\ndone: rts\none_code: mark 2\n${wake('main')}\n rts`,
    { one: 1 },
    '123',
  ],
  [
    'WaitTOF lets a lower one run',
    ' spawn one\n mark 1\n library graphics\n call WaitTOF\n mark 3\ndone: rts\none_code: mark 2\n bra.s *',
    { one: -1 },
    '123',
  ],
  [
    'WaitTOF lifts a Forbid',
    ' spawn one\n jsr -132(a6)\n mark 1\n library graphics\n call WaitTOF\n mark 3\ndone: rts\none_code: mark 2\n bra.s *',
    { one: -1 },
    '123',
  ],
  [
    'lowering its priority gives way',
    ' spawn one\n mark 1\n move.l main,a1\n moveq #-5,d0\n jsr -300(a6)\n mark 3\ndone: rts\none_code: mark 2\n rts',
    { one: -1 },
    '123',
  ],
  [
    'a task that was removed does not wake',
    ` spawn one\n lea one,a1\n jsr -288(a6)\n${wake('#one')}\n mark 2\ndone: rts\none_code: mark 1\n${WAIT}\n mark 7\n rts`,
    { one: 1 },
    '12',
  ],
  [
    'a semaphore goes to those that wait, in the order of their coming',
    `${onLock('InitSemaphore')}\n call ObtainSemaphore\n spawn one\n spawn two\n mark 1\n${onLock('ReleaseSemaphore')}
     mark 4\ndone: rts
one_code:${onLock('ObtainSemaphore')}\n mark 2\n jmp _ReleaseSemaphore(a6)
two_code:${onLock('ObtainSemaphore')}\n mark 3\n jmp _ReleaseSemaphore(a6)`,
    { one: 1, two: 2 },
    '1234',
  ],
  [
    'an exception comes in the midst of a wait',
    ` move.l main,a1\n move.l #handler,42(a1)\n move.l #$2000,d0\n move.l d0,d1\n jsr -312(a6)\n spawn one\n${WAIT}\n mark 4
done: rts\nhandler: mark 2\n rts
one_code: mark 1\n move.l main,a1\n move.l #$2000,d0\n exec Signal\n mark 3\n${wake('main')}\n rts`,
    { one: -1 },
    '1234',
  ],
])('%s', (_, source, priorities, expected) => {
  expect(order(source, priorities)).toBe(expected);
});

test('equal tasks share the time, keep their registers, and starve a lower one', () => {
  const counting = (name) =>
    `${name}_code: moveq #0,d5\n.lap: addq.l #1,d5\n move.l d5,${name}_laps\n bra.s .lap\n${name}_laps: dc.l 0`;
  const { run, value } = tasks(
    ` spawn one\n spawn low\n${['first', 'one', 'low'].map(counting).join('\n')}`,
    { one: 0, low: -1 },
  );
  run('frame 40');
  expect(value('[one_laps].l') / value('[first_laps].l')).toBeCloseTo(1, 1);
  expect(value('[low_laps].l')).toBe(0);
});
