import { expect, test } from 'vitest';
import { guest } from '../guest.ts';

/** Loses a life now and then, and ends when there are none. */
const GAME = `
start:  move.w  #3000,d0
.wait:  dbf     d0,.wait
        addq.l  #1,d7
        subq.b  #1,lives
        bne.s   start
over:   bra.s   over
lives:  dc.b    50,7
`;

const stateOf = ({ value }) => ['cycle', 'pc', 'd0', 'd7', '[lives].w'].map(value);

test('holds a value and not its neighbour, while it is enabled', () => {
  const { run, value } = guest(GAME);
  run('freeze.b lives 3; frame 20');
  expect(value('[lives].w')).toBe(0x0307);
  expect(run('breaks').breakpoints).toMatchObject([{ kind: 'freeze', value: 3, hits: value('d7') }]);
  run('disable 1; frame 2');
  expect([value('[lives].b'), value('pc')]).toEqual([0, value('over')]);
});

test('the past replays as it was, with the freeze or without', () => {
  const game = guest(GAME);
  game.run('frame 2');
  const before = stateOf(game);
  game.run('freeze.b lives -2; frame 20');
  const after = stateOf(game);
  for (const change of ['breaks', 'delete']) {
    game.run(`${change}; seek 0; seek ${before[0] - 1000}`);
    expect(game.value('[lives].b')).toBeLessThan(50);
    game.run(`seek ${after[0] - 1000}`);
    expect(game.target.history.present.cycle).toBe(after[0]);
    game.run(`seek ${after[0]}`);
    expect(stateOf(game)).toEqual(after);
  }
});

test('one that is set in the past saves the player, and a replay script does the same', () => {
  const [game, other] = [guest(GAME), guest(GAME)];
  game.run('frame 20; rewind 15; freeze.b lives 9; frame 20; delete; frame 1');
  expect(game.value('[lives].b')).toBeGreaterThan(0);
  other.run(game.target.script.commands([]).join(';'));
  expect(stateOf(other)).toEqual(stateOf(game));
});

test.each([
  ['freeze.w lives+1 0', /is odd/],
  ['freeze.w COLOR00 0', /no RAM/],
  ['freeze.b lives 256', /VALUE/],
])('%s is refused', (line, message) => {
  const { attempt, target } = guest(GAME);
  expect([attempt(line).text, target.breakpoints.all]).toEqual([expect.stringMatching(message), []]);
});

test('a saved state keeps those that are enabled', () => {
  const { run, value, file } = guest(GAME);
  run('freeze.b lives 3; freeze.b lives+1 9; disable 2; poke.b lives+1 8');
  run(`save ${file('s')}; delete; load ${file('s')}; breaks restore; frame 20`);
  expect(value('[lives].w')).toBe(0x0308);
});

test('a replay script with more repairs than a file may hold says how to give it', () => {
  const { run, file } = guest('start: addq.w #1,count\n bra.s start\ncount: dc.w 0');
  expect(run(`freeze.w count 0; frame 1; history save ${file('few')}`).text).not.toContain('stdin');
  expect(run(`frame 40; history save ${file('many')}`).text).toContain('--script -');
});
