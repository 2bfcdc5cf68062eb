import { describe, expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, guest, scratch } from '../guest.ts';
import { look } from '../history/look.ts';

/** Sums, in d0, all that it sees of the buttons, the sticks and the serial line. */
const LISTENER = `
        move.w  #30,$dff032
loop:   add.b   $bfe001,d0
        add.b   $bfec01,d0
        add.w   $dff00c,d0
        add.w   $dff018,d0
        move.w  #$0800,$dff09c
        bra.s   loop
`;
const cutShort = (frame: number, input: string) => `break beam 9 if frame == ${frame}; ${input}; delete`;

describe('a state holds the rest of', () => {
  test.each([
    ['typing', 'type "Hello"'],
    ['a push of a stick that is also held', 'joy hold left; joy fire'],
    ['serial text', `serial "${'0123456789'.repeat(900)}"; frame 9`],
  ])('%s', (_, input) => {
    const first = guest(LISTENER);
    expect(first.run(`frame; ${cutShort(5, input)}; save ${first.file('s')}`).frame).toBe(5);
    const second = drive(openTarget({ file: first.file('s') }));
    for (const { run } of [first, second]) run('frame 150');
    expect(look(second.target)).toEqual(look(first.target));
  });

  test('a click whose pointer is still on its way', () => {
    const file = scratch()('s');
    drive(openTarget({ sample: 'realm' })).run(`frame 100; ${cutShort(100, 'click 300,190')}; save ${file}`);
    const { run, value, target } = drive(openTarget({ file }));
    const isDown = () => value('[$bfe001].b & $40') === 0;
    expect(target.pointer.position).not.toEqual({ x: 300, y: 190 });
    run('frame 20');
    expect([target.pointer.position, isDown()]).toEqual([{ x: 300, y: 190 }, true]);
    run('frame 20');
    expect(isDown()).toBe(false);
  });
});

describe.each(['', 'frame 30; rewind 32'])('a script that ends during a press (%s)', (detour) => {
  test.each([
    [60, 'click 5,5'],
    [5, 'key a'],
    [5, 'joy up fire'],
  ])('lets go when the session would have: frame %i of %s', (frame, input) => {
    const [first, second] = [guest(LISTENER), guest(LISTENER)];
    first.run(`frame; ${cutShort(frame, input)}; ${detour}; history save ${first.file('s')}`);
    second.run(`source ${first.file('s')}`);
    expect(second.target.releases.busy).toBe(true);
    for (const { run } of [first, second]) run('frame 40');
    expect(look(second.target)).toEqual(look(first.target));
  });
});
