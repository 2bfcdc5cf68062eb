import fs from 'node:fs';
import { expect, it } from 'vitest';
import { scratch } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

const PROGRAM = `
start:  moveq   #41,d2
again:  lea     $20000,a1
        bsr.w   *+$1000
        dbf     d2,again
idle:   bra.s   idle
        ds.b    $1000-10
        subq.w  #1,4(a1)
        rts`;

async function browsing() {
  const file = scratch({ 'guest.s': PROGRAM });
  const screen = new FakeTerminal(120, 40, 'until idle; goto again+8', { file: file('guest.s') });
  await screen.shows(/42 .*bsr\.w/);
  return { screen, hooks: () => fs.readFileSync(file('guest.hooks'), 'utf8') };
}

it('counts by itself, follows a call, lists its references and goes back', async () => {
  const { screen } = await browsing();
  screen.type('\r');
  await screen.shows('routine, entered 42 times');
  screen.type('X');
  await screen.shows(/call +42 .*again\+6/);
  screen.type('\r');
  await screen.shows(/Disassembly .*again\+6/);
  screen.type('\x7f');
  await screen.shows(/subq\.w +#1,4\(a1\) +; \[\$ffd6\]/);
  screen.type('/start\r');
  await screen.shows(/Disassembly .* start /);
});

it('labels, renames, comments and names a field at the cursor', async () => {
  const { screen, hooks } = await browsing();
  for (const [keys, shown] of [
    ['\rLhurt\r', 'hurt:'],
    ['L_hero\r', 'hurt_hero:'],
    [';one; or more\r', 'hurt_hero:  ; one; or more'],
    ['Factor\r', 'points at actor'],
    ['Fhealth\r', '#1,health(a1)'],
    ['U', 'removed hurt_hero'],
  ]) {
    screen.type(keys);
    await screen.shows(shown);
  }
  await eventually(() =>
    expect(hooks()).toMatch(/; one; or more\nusing actor a1 .*\nfield actor.health \$4 w\n$/),
  );
  expect(hooks()).not.toContain('hurt');
});
