import fs from 'node:fs';
import { expect, test } from 'vitest';
import { closeHost, openHost } from '../../src/target/media/guest-files.ts';
import { dosImage } from '../formats/disks/dos-disks.ts';
import { scratch } from '../target/guest.ts';
import { BUFFER, dosGuest, NEW_FILE, OLD_FILE, READ_WRITE } from './dos-calls.ts';

const SHARED = -2;

test.each(['Work:', 'RAM:T/', 'df1:'])('files are made, changed, listed and deleted on %s', (top) => {
  const file = scratch({ 'disk.adf': dosImage({}) });
  const { call, save, load, error, text, long } = dosGuest({
    disks: [undefined, file('disk.adf')],
    volumes: [`work=${scratch()()}`],
  });
  call('UnLock', call('CreateDir', `${top}Saves`));
  save(`${top}saves/One`, 'abcdef');
  const handle = call('Open', `${top}SAVES/one`, READ_WRITE);
  expect([call('Seek', handle, -2, 1), call('Write', handle, 'XYZ', 3), call('Seek', handle, 1, 1)]).toEqual([
    0, 3, -1,
  ]);
  expect([error('DeleteFile', `${top}saves/one`), call('SetFileSize', handle, 6, -1)]).toEqual([202, 6]);
  call('Close', handle);
  save(`${top}other`, '');
  call('Rename', `${top}other`, `${top}saves/Two`);
  call('SetComment', `${top}saves/two`, 'note');
  call('SetProtection', `${top}saves/two`, 1);
  expect([load(`${top}saves/one`), load(`${top}other`)]).toEqual(['abcdXY', 205]);
  expect([`${top}saves`, `${top}saves/two`].map((name) => error('DeleteFile', name))).toEqual([216, 222]);
  expect([error('CreateDir', `${top}saves`), error('Rename', `${top}saves/one`, 'here')]).toEqual([203, 215]);

  const lock = call('Lock', `${top}saves`, SHARED);
  const listed = [];
  for (call('Examine', lock, BUFFER); call('ExNext', lock, BUFFER); call('DeleteFile', `${top}saves/one`))
    listed.push([text(BUFFER + 8), long(BUFFER + 124), text(BUFFER + 144)]);
  expect([...listed, call('IoErr')]).toEqual([['One', 6, ''], ['Two', 0, 'note'], 232]);
});

test('a disk gets the writes itself, unless it is full or protected', () => {
  const file = scratch({ 'disk.adf': dosImage({}, 'Saves') });
  const { call, save, error, volume, run, target, text } = dosGuest({ disks: [undefined, file('disk.adf')] });
  save('Saves:score', '100');
  expect([
    String(volume(1).read(volume(1).find(['score']))),
    target.machine.drives.status(1).modified,
  ]).toEqual(['100', true]);
  call('NameFromLock', call('Lock', 'df1:SCORE', SHARED), BUFFER, 99);
  expect([text(), error('SetFileSize', call('Open', 'df1:big', NEW_FILE), 900_000, -1)]).toEqual([
    'Saves:score',
    221,
  ]);
  run('disk protect df1');
  expect(error('Open', 'df1:more', NEW_FILE)).toBe(214);
});

test('changing the past undoes the writes that came after, and a saved state holds those before', () => {
  const { save, load, call, run, target, file } = dosGuest();
  save('kept', 'first');
  call('Rename', 'guest.s', 'moved');
  const { cycle } = run('step');
  save('kept', 'second');
  save('ram:lost', 'lost');
  target.history.moveTo(cycle);
  save('new', 'third');
  const all = () => ['kept', 'ram:lost', 'new', 'guest.s'].map(load);
  expect(all()).toEqual(['first', 205, 'third', 205]);
  run(`save ${file('state')}`);
  save('kept', 'fourth');
  run(`load ${file('state')}`);
  expect([...all(), load('moved')]).toEqual([
    'first',
    205,
    'third',
    205,
    fs.readFileSync(file('guest.s'), 'latin1'),
  ]);
});

function writingTo(folder) {
  const subject = dosGuest({ volumes: [`Work=${folder()}`] });
  const { files, machine, os } = subject.target;
  return { ...subject, close: (how) => closeHost(files, machine, os.host, { savable: [], ...how }) };
}

test('a folder changes only when that is asked for, and is otherwise kept for the next start', () => {
  const folder = scratch({ a: 'old', b: 'moved' });
  const { save, call, close, target } = writingTo(folder);
  save('work:A', 'new');
  call('CreateDir', 'work:sub');
  call('Rename', 'work:b', 'work:sub/c');
  expect(close({})).toEqual([
    "the guest's writes to a, b, sub, sub/c were not saved; --save-files keeps them",
  ]);
  close({ keeps: true });
  const { host } = openHost(
    target.files,
    { file: folder(), launch: { disk: { isFolder: true } } },
    { withKeptFiles: true },
  );
  expect(String(host.layers.at(0, '').find(['a']).bytes)).toBe('new');
  expect([fs.readdirSync(folder()), fs.readFileSync(folder('a'), 'utf8')]).toEqual([['a', 'b'], 'old']);
  close({ savable: [folder()] });
  expect(fs.readdirSync(folder())).toEqual(['a', 'sub']);
  expect(['a', 'sub/c'].map((name) => fs.readFileSync(folder(name), 'utf8'))).toEqual(['new', 'moved']);
});

test.each(['leak', 'out/secret', '../secret'])('saving %s touches nothing outside the folder', (name) => {
  const outside = scratch({ secret: 'secret' });
  fs.mkdirSync(outside('inner'));
  const folder = (inner = '') => outside(`inner/${inner}`).replace(/\/$/, '');
  fs.symlinkSync(outside('secret'), folder('leak'));
  fs.symlinkSync(outside(), folder('out'));
  const { save, call, close } = writingTo(folder);
  if (name.includes('/')) call('CreateDir', `work:${name.split('/')[0]}`);
  save(`work:${name}`, 'changed');
  expect(() => close({ savable: [folder()] })).toThrow(/leads out of/);
  expect(fs.readFileSync(outside('secret'), 'utf8')).toBe('secret');
});

test("a disk's name stands for the program's folder, though a file has that name too", () => {
  const { call, save, load } = dosGuest();
  save('game', 'program');
  save('Game:score', '1');
  call('CurrentDir', call('Lock', 'Game:', SHARED));
  expect(load('score')).toBe('1');
});

test('buffered reading, assigns, patterns, variables and texts', () => {
  const { call, save, load, text, long, place, target } = dosGuest();
  const poke = (address, value) => target.machine.poke(address, 4, value);
  call('AssignPath', 'Data', 'ram:t');
  save('data:a.txt', 'one\ntwo');
  save('data:b.iff', '');
  const file = call('Open', 't:a.txt', OLD_FILE);
  expect([call('FGetC', file), call('UnGetC', file, -1), text(call('FGets', file, BUFFER, 99))]).toEqual([
    111,
    -1,
    'one\n',
  ]);
  expect([text(call('FGets', file, BUFFER, 99)), call('FGets', file, BUFFER, 99)]).toEqual(['two', 0]);

  const anchor = place([0, 0, 0, 0, 99, ...Array(100).fill(0)]);
  const found = [];
  for (let error = call('MatchFirst', 'ram:#?/~(#?.IFF)', anchor); !error; error = call('MatchNext', anchor))
    found.push(text(anchor + 280));
  call('MatchEnd', anchor);
  expect(found).toEqual(['ram:T/a.txt']);

  call('SetVar', 'Level', '7', -1, 0x100);
  call('SetVar', 'level', 'own', -1, 0);
  expect([load('env:level'), call('GetVar', 'LEVEL', BUFFER, 99, 0), text()]).toEqual(['7', 3, 'own']);
  call('Fault', 205, 'x', BUFFER, 99);
  expect(text()).toBe('x: object not found');
  const date = place([5352, 1336, 1800, 0, 0, 0, 0]);
  [14, 18, 22].forEach((field, index) => poke(date + field, BUFFER + 20 * index));
  call('DateToStr', date);
  expect([0, 20, 40].map((offset) => text(BUFFER + offset))).toEqual(['Thursday', '27-Aug-92', '22:16:36']);
  poke(date, 0);
  expect([call('StrToDate', date), long(date)]).toEqual([-1, 5352]);
});

test("a file that is named as it lay on its author's hard disk is found beside the program", () => {
  const { call, save, load } = dosGuest();
  call('UnLock', call('CreateDir', 'data'));
  save('data/title', 'found');
  const names = [
    'Work:code/game/data/title',
    'dh1:game/data/title',
    'dh0:game/data/title',
    'ram:game/data/title',
  ];
  expect(names.map(load)).toEqual(['found', 'found', 'found', 205]);
});
