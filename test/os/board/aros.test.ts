/** The same calls give the same answers with no ROM and under AROS, where Debian's fs-uae has brought it. */
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../target/guest.ts';
import { BUFFER, dosGuest, NEW_FILE, OLD_FILE, READ_WRITE } from '../dos-calls.ts';
import { program } from '../programs.ts';

const [SHARED, EXCLUSIVE] = [-2, -1];
const [BEGINNING, END] = [-1, 1];
const Fib = {
  type: BUFFER + 4,
  name: BUFFER + 8,
  protection: BUFFER + 116,
  size: BUFFER + 124,
  comment: BUFFER + 144,
};

function tour(options) {
  const other = scratch({ 'far.txt': 'far' });
  const { call, error, save, load, text, long } = dosGuest({ volumes: [`Other=${other()}`], ...options });
  const succeeds = (name, ...args) => call(name, ...args) !== 0 || call('IoErr');
  const facts = () => [
    text(Fib.name),
    Math.sign(long(Fib.type)),
    long(Fib.size),
    long(Fib.protection),
    text(Fib.comment),
  ];
  const nameOf = (lock) => (call('NameFromLock', lock, BUFFER, 200), text().replace(/^[^:]*/, ''));
  function list(name) {
    const lock = call('Lock', name, SHARED);
    const all = [];
    for (call('Examine', lock, BUFFER); all.length < 20 && call('ExNext', lock, BUFFER);) all.push(facts());
    all.push(call('IoErr'));
    call('UnLock', lock);
    return all;
  }

  call('UnLock', call('CreateDir', 'saves'));
  for (const name of ['one', 'Two', 'three']) save(`saves/${name}`, name);
  const file = call('Open', 'saves/one', READ_WRITE);
  const folder = call('Lock', 'SYS:saves', SHARED);
  const fresh = call('Open', 'fresh', NEW_FILE);
  return {
    names: [
      'saves/ONE',
      'df0:saves/two',
      'PROGDIR:saves/three',
      'Other:far.txt',
      '/outside',
      'saves/none',
    ].map(load),
    seeking: [call('Seek', file, 0, END), call('Write', file, 'more', 4), call('Seek', file, 0, BEGINNING)],
    pastTheEnd: [call('Seek', file, 99, BEGINNING), call('IoErr')],
    cut: [call('SetFileSize', file, 5, BEGINNING), call('ExamineFH', file, BUFFER) !== 0, facts()],
    ofHandles: [
      nameOf(call('ParentOfFH', file)),
      nameOf(call('DupLockFromFH', file)),
      nameOf(call('ParentDir', folder)),
    ],
    fromLock: call('Read', call('OpenFromLock', call('Lock', 'Other:far.txt', SHARED)), BUFFER, 99),
    sameLock: ['saves', ''].map((name) => call('SameLock', folder, call('Lock', name, SHARED)) === 0),
    inUse: [
      error('DeleteFile', 'saves/one'),
      error('Open', 'fresh', OLD_FILE),
      error('Lock', 'saves', EXCLUSIVE),
    ],
    shared: [call('ChangeMode', 1, fresh, SHARED) !== 0, load('fresh')],
    changes: [
      succeeds('Rename', 'saves/Two', 'saves/four'),
      succeeds('Rename', 'saves/four', 'Other:four'),
      succeeds('SetComment', 'saves/four', 'a comment'),
      succeeds('SetProtection', 'saves/four', 1),
      succeeds('DeleteFile', 'saves/four'),
      succeeds('DeleteFile', 'saves/three'),
    ],
    saves: list('saves'),
    top: list('').map((entry) => entry[0]),
  };
}

const withAros = test.skipIf(!fs.existsSync('/usr/share/fs-uae/fs-uae.dat'));

withAros('only a library that is not in the ROM is missed', () => {
  const { target, run } = program(' library mathffp\n library diskfont\n rts', { rom: 'aros' });
  target.runner.frameLimit = 3000;
  run('continue');
  expect(target.host.takeNotices()).toEqual([expect.stringMatching(/^diskfont.library/)]);
});

withAros('AROS has the tree that the stand-in has', () => {
  const expected = tour({});
  expect(expected.saves).toEqual([['four', -1, 3, 1, 'a comment'], ['one', -1, 5, 0, ''], 232]);
  expect(tour({ rom: 'aros' })).toEqual(expected);
});
