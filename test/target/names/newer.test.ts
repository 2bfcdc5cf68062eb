import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { COUNTER, drive, guest, scratch } from '../guest.ts';

const text = (file) => fs.readFileSync(file('guest.hooks'), 'utf8');
const OLD =
  'mark = loop\ngone = store\ncomment start ; first\ncomment loop ; goes\nclock a loop\nclock b loop\nfill loop\n';
const NEW = 'mark = store\ncomment start ; second\nclock a store\nfill store\n';

it('keeps over a state what the session has changed since', () => {
  const { run, file, value, target } = guest(COUNTER, { hooks: OLD });
  run(`contour use buffer 16x8; save ${file('s.state')}`);
  run('label mark store; comment start second; comment loop ""; clock add a store; clock delete b');
  run(`contour use total 16x1; load ${file('s.state')}; hooks save`);
  expect(value('mark')).toBe(value('store'));
  expect([...target.names.comments.values()]).toEqual(['second', '']);
  expect(target.clocks.places).toEqual([{ name: 'a', address: value('store') }]);
  expect(target.fills.contour.address).toBe(value('total'));
  expect(text(file)).not.toMatch(/first|goes|mark = loop|clock a loop/);
});

it.each(['as FILE', 'over another program', 'in the same session'])(
  'writes nothing older over an edited hook file, with the state opened %s',
  (how) => {
    const first = guest(COUNTER, { hooks: OLD });
    const { file } = first;
    first.run(`save ${file('s.state')}`);
    fs.writeFileSync(file('guest.hooks'), NEW);
    const other = how === 'as FILE' ? file('s.state') : scratch({ 'other.s': 'nop: rts' })('other.s');
    const { run, target } = how === 'in the same session' ? first : drive(openTarget({ file: other }));
    run(`load ${file('s.state')}; hooks save`);
    expect(text(file)).toBe(NEW);
    if (target === first.target) return;
    expect([...target.names.comments.values()]).toEqual(['second']);
    expect(target.names.find('gone')).toBeUndefined();
  },
);

it('moves what the session knows to a state of an earlier build', () => {
  const { run, file } = guest(COUNTER);
  run(`save ${file('s.state')}`);
  fs.writeFileSync(file('guest.s'), COUNTER.replace('loop:', '  nop\nloop:'));
  const later = drive(openTarget({ file: file('guest.s') }));
  later.run(`clock add a store; comment store here; load ${file('s.state')}`);
  const store = run('print store').value;
  expect(later.target.clocks.places).toEqual([{ name: 'a', address: store }]);
  expect([...later.target.names.comments]).toEqual([[store, 'here']]);
});

it('saves a hook that has moved, and moved back, in its place', () => {
  const { run, file } = guest(COUNTER, { hooks: '  CLOCK a loop ; why\r\n' });
  run('clock add a store; hooks save');
  expect(text(file)).toBe('  clock a store ; why\r\n');
  run('clock add a loop; hooks save');
  expect(text(file)).toBe('  clock a loop ; why\r\n');
});

it('gets past a lock that was left behind, and leaves none', () => {
  const { run, file } = guest(COUNTER);
  fs.mkdirSync(file('.guest.hooks.lock'));
  run('label mark loop');
  expect(text(file)).toBe('mark = loop\n');
  expect(fs.readdirSync(file()).sort()).toEqual(['guest.hooks', 'guest.s']);
});

it('keeps the labels of two runs at once, one through a link to a file that is not there yet', async () => {
  const file = scratch({ 'a.s': COUNTER, 'b.s': COUNTER });
  fs.symlinkSync('a.hooks', file('b.hooks'));
  const labels = (who) => Array.from({ length: 60 }, (_, index) => `label ${who}_${index} loop`).join(';');
  const run = (who) =>
    promisify(execFile)(process.execPath, ['bin/halfbrite.js', 'run', file(`${who}.s`), '-x', labels(who)]);
  await Promise.all([run('a'), run('b')]);
  expect(fs.readFileSync(file('a.hooks'), 'utf8').trim().split('\n')).toHaveLength(120);
}, 60_000);
