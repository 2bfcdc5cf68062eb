import { expect, it } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { pendingInput } from '../../../src/target/states/input.ts';
import { drive, guest } from '../guest.ts';

/** Adds up the ports in every frame, so that input which comes a frame late shows. Its pointer goes at half speed. */
const program = (follows) => `
start:  cmp.b   #100,$dff006
        bne.s   start
wait:   cmp.b   #101,$dff006
        bne.s   wait
        rol.l   #1,d7
        add.l   $dff00a,d7
        add.b   $bfe001,d7
        add.b   $bfec01,d7
        ${follows ? '' : 'bra.s start'}
        lea     at_x,a0
        move.b  $dff00b,d0
        bsr.s   follow
        move.b  $dff00a,d0
        bsr.s   follow
        bra.s   start
follow: move.b  d0,d1
        sub.b   4(a0),d0
        move.b  d1,4(a0)
        ext.w   d0
        asr.w   #1,d0
        add.w   (a0),d0
        bpl.s   .low
        moveq   #0,d0
.low:   cmp.w   #319,d0
        ble.s   .high
        move.w  #319,d0
.high:  move.w  d0,(a0)+
        rts
at_x:   dc.w    200
at_y:   dc.w    200
        dc.l    0
`;

const ways = {
  counting: { source: program(false), hooks: '' },
  'a hook': { source: program(true), hooks: 'pointer at_x at_y' },
  'a search': { source: program(true), hooks: '' },
};

it.each(Object.keys(ways))(
  'goes on alike from the middle of input, with the mouse steered by %s',
  (way) => {
    const unbroken = guest(ways[way].source, { hooks: ways[way].hooks });
    const { pointer, keyboard, joysticks } = unbroken.target;
    unbroken.run('frame 3');
    pointer.moveTo(10, 30);
    pointer.setButton('left', true);
    keyboard.after(pointer.requests[1], () => keyboard.type([[0x20], [0x21]]));
    joysticks.tap(1, 'up');
    const moments = [2, 3, 9, 41, 30];
    for (const [index, frames] of moments.entries())
      unbroken.run(`frame ${frames}; save ${unbroken.file(`${index}.state`)}`);
    const end = ({ run, target, value }) => {
      run(`frame ${120 - target.machine.frame}; mouse 60,60; frame 2`);
      return [value('d7'), value('JOY0DAT'), value('cycle'), pendingInput(target)];
    };
    const expected = end(unbroken);
    expect(pointer.bearings.found !== undefined).toBe(way === 'a search');
    for (const index of moments.keys())
      expect(end(drive(openTarget({ file: unbroken.file(`${index}.state`) })))).toEqual(expected);
  },
  60_000,
);

it('keeps where the mouse is and what the stick holds in a state of the past', () => {
  const { run, file, target } = guest(program(false));
  target.joysticks.hold({ port: 1, switches: ['up'] });
  run(`frame 3; mouse 50,50; frame 5; rstep; save ${file('s.state')}`);
  const { pointer, joysticks } = openTarget({ file: file('s.state') });
  expect([pointer.bearings.reckoned, [...joysticks.closed[1]]]).toEqual([
    target.pointer.bearings.reckoned,
    ['up'],
  ]);
  expect(pointer.bearings.reckoned).toBeDefined();
});
