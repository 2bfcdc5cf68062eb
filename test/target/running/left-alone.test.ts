import { expect, test } from 'vitest';
import { guest } from '../guest.ts';

const waiting = (frames, counter) => `
        move.w  #${frames - 1},${counter}
.line:  cmp.b   #200,$dff006
        bne.s   .line
.leave: cmp.b   #200,$dff006
        beq.s   .leave
        dbf     ${counter},.line`;

test.each([3, 600])('a source that runs for %i frames returns only what it has set', (frames) => {
  const returned = (source) => guest(`start:${source}\n rts`).run('continue').returned;
  expect(returned(waiting(frames, 'd1'))).toBe(0);
  expect(returned(` movem.l d0-a6,-(sp)${waiting(frames, 'd0')}\n movem.l (sp)+,d0-a6`)).toBe(0);
  expect(returned(` moveq #1,d0${waiting(frames, 'd1')}`)).toBe(1);
  expect(returned(`${waiting(frames, 'd1')}\n moveq #1,d0`)).toBe(1);
});

test('so it does after a reset, and from a state', () => {
  const { run, file } = guest(`start:${waiting(3, 'd1')}\n rts`);
  expect(run(`frame 1; save ${file('a.state')}; continue; reset; continue`).returned).toBe(0);
  expect(run(`load ${file('a.state')}; continue`).returned).toBe(0);
  expect(run('reset; continue').returned).toBe(0);
});
