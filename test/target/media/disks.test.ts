import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Watcher } from '../../../src/controller/reloading.ts';
import { Files } from '../../../src/host/files.ts';
import { Saves } from '../../../src/host/saves.ts';
import { dataFolder } from '../../../src/host/user-folders.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive } from '../guest.ts';
import { image, savingGuest, wordOn } from '../saving-guest.ts';

function setUp(files = {}) {
  const { file, writes } = savingGuest(files);
  const optionsFor = (disks) => ({ rom: file('rom'), disks: disks.map(file) });
  function open(options = {}, saves?: Saves, disks = ['a.adf']) {
    const { target, run } = drive(openTarget({ ...optionsFor(disks), ...options }, new Files(saves)));
    /** A word in capitals has the guest save it, and `@` is the folder. */
    const play = (line: string) =>
      run(
        line.replace(/ONE|TWO|SIX/g, (word) => writes(word.toLowerCase())).replaceAll('@', file() + path.sep),
      );
    return {
      target,
      play,
      close: () => target.disks.close(),
      has: (at = 0) => wordOn(target.disks.diskIn(at)),
    };
  }
  const copies = () => fs.readdirSync(file()).filter((name) => /^a-\d+\.adf$/.test(name));
  return {
    file,
    writes,
    open,
    optionsFor,
    screen: (disks?: string[], options = {}) => open({}, new Saves(options), disks),
    copies: () => copies().map((name) => wordOn(file(name))),
  };
}

function kept(): string[] {
  const names = fs.readdirSync(dataFolder('saves'), { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => /\d-\w+\.adf$/.test(name))
    .map((name) => wordOn(dataFolder('saves', name)))
    .sort();
}

describe.each([
  ['ONE; TWO', 'two', []],
  ['ONE; rewind 50', 'one', []],
  ['ONE; TWO; rewind 50; frame 50; SIX', 'six', []],
  ['ONE; rewind 50; poke.b 8 0; frame 60', 'one', []],
  ['ONE; TWO; rewind 50; poke.b 8 0', 'two', []],
  ['ONE; TWO; rewind 50; poke.b 8 0; SIX', 'six', ['two']],
  ['ONE; TWO; rewind 50; poke.b 8 0; TWO', 'two', []],
  ['ONE; rewind 50; poke.b 8 0; TWO; rewind 50; poke.b 8 0; SIX', 'six', ['one', 'two']],
  ['save @s; ONE; load @s', 'one', []],
  ['ONE; save @s; TWO; load @s; frame 5', 'two', []],
  ['ONE; save @s; TWO; load @s; SIX', 'six', ['two']],
  ['ONE; reset; frame 5', 'one', []],
  ['ONE; eject df0', 'one', []],
  ['ONE; insert df0 @a.adf; frame 5', 'one', []],
  ['ONE; insert df0 @b.adf; TWO; rewind 100; poke.b 8 0', 'one', []],
  ['ONE; eject df0; frame 2; rewind 50; poke.b 8 0; TWO', 'two', ['one']],
  ['ONE; eject df0; insert df0 @a.adf; TWO', 'two', []],
])('after %s', (line, last, aside) => {
  test('--save-disks saves the last writes, and a copy of any that they were not built on', () => {
    const { open, file, copies } = setUp();
    const { play, close } = open({ saveDisks: true });
    play(line);
    close();
    expect([wordOn(file('a.adf')), copies()]).toEqual([last, aside]);
  });

  test('the screen keeps the same, and leaves the image alone', () => {
    const { screen, file, copies } = setUp();
    const { play, close } = screen();
    play(line);
    close();
    expect([screen().has(), wordOn(file('a.adf')), copies()]).toEqual([last, 'nothing', []]);
    if (!line.includes('b.adf')) expect(kept()).toEqual([last, ...aside].sort());
  });
});

test('whatever is done after a write, it is in some file unless the guest has written over it', () => {
  const step = fc.constantFrom(
    'rewind 30',
    'rewind 70; set d7=d7',
    'load @s',
    'reset; frame 1',
    'frame 9',
    'disk save df0',
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
      const { open, file, copies } = setUp();
      const { play, close, has } = open({ saveDisks: true });
      play(['frame 80; save @s; ONE', ...steps, 'set d7=d7'].join('; '));
      const isUndone = has() === 'nothing';
      if (isUndone && !steps.includes('disk save df0')) play('TWO');
      close();
      expect([wordOn(file('a.adf')), ...copies()]).toContain('one');
    }),
    { seed: 1, numRuns: 6 },
  );
});

test.each(['', '; reset', '; eject df0', '; rewind 10', '; load @s'])(
  'a track that is being written is finished first%s',
  (then) => {
    const { open, file, writes } = setUp();
    const { target, play, close } = open({ saveDisks: true });
    play(`save @s; ${writes('one', { frames: 5 })}`);
    expect(wordOn(target.disks.diskIn(0))).toBe('torn');
    play(`print 0${then}`);
    close();
    expect(wordOn(file('a.adf'))).toBe('one');
  },
);

test('each drive is saved to its own image, though another cannot be', () => {
  const { open, file, writes } = setUp();
  const { play, close } = open({ saveDisks: true }, undefined, ['a.adf', 'b.adf']);
  play(`ONE; ${writes('two', { drive: 1, frames: 60 })}; rewind 100`);
  fs.writeFileSync(file('a.adf'), 'changed');
  const folder = process.cwd();
  process.chdir(file());
  try {
    close();
  } finally {
    process.chdir(folder);
  }
  expect(['halfbrite-001.adf', 'b.adf'].map((name) => wordOn(file(name)))).toEqual(['one', 'two']);
});

test('"disk save" in the past makes a copy of the newer writes', () => {
  for (const line of ['ONE; TWO', 'ONE; TWO; disk save df0']) {
    const { open, file, copies } = setUp();
    open().play(`${line}; rewind 50; disk save df0`);
    expect([wordOn(file('a.adf')), copies()]).toEqual(['one', ['two']]);
  }
});

test('a session with no saves reads none, keeps none, and says what it dropped', () => {
  const { screen, open } = setUp();
  const first = screen();
  first.play('ONE');
  first.close();
  const { play, close, has } = open();
  expect(has()).toBe('nothing');
  play('TWO; rewind 50; poke.b 8 0; SIX; rewind 50');
  expect(close()).toEqual([
    expect.stringMatching(/no longer has were not saved/),
    expect.stringMatching(/a.adf were not saved/),
  ]);
  expect(kept()).toEqual(['one']);
});

describe("a game's saves", () => {
  function saved(files = {}) {
    const all = setUp(files);
    const { play, close } = all.screen();
    play('ONE');
    close();
    return all;
  }

  test('are kept once the guest is quiet, before any end', () => {
    const { screen, writes } = setUp();
    const { target, play } = screen();
    const after = (line: string) => {
      play(line);
      target.disks.keepWhenQuiet();
      return screen().has();
    };
    expect([writes('one', { frames: 5 }), 'frame 20', 'frame'].map(after)).toEqual([
      'nothing',
      'nothing',
      'one',
    ]);
  });

  test('go by content, and come with a note on insert too', () => {
    const { screen } = saved({ 'renamed.adf': image });
    const { play, has } = screen(['b.adf']);
    expect(has()).toBe('nothing');
    expect(play('insert df0 @renamed.adf').text).toMatch(/has the guest's earlier writes/);
    expect(has()).toBe('one');
  });

  test('replace those that they were built on, over a state too', () => {
    const { screen } = saved();
    const second = screen();
    second.play('TWO; save @s');
    second.close();
    const third = screen();
    third.play('load @s; SIX');
    third.close();
    expect(kept()).toEqual(['six']);
  });

  test('outlast a clean start', () => {
    const { screen } = saved();
    const { play, close, has } = screen(undefined, { startsClean: true });
    expect(has()).toBe('nothing');
    play('TWO');
    close();
    expect(kept()).toEqual(['one', 'two']);
  });

  test('of two screens are both kept', () => {
    const { screen } = saved();
    const [left, right] = [screen(), screen()];
    left.play('TWO');
    right.play('SIX');
    left.close();
    right.close();
    expect(kept()).toEqual(['six', 'two']);
    expect(screen().target.disks.takeNews()).toEqual([expect.stringMatching(/beside other versions/)]);
  });

  test('do not pass between blank disks, or between twins in one session', () => {
    const blank = Buffer.alloc(901_120);
    expect(saved({ 'a.adf': blank, 'b.adf': blank }).screen(['b.adf']).has()).toBe('nothing');
    const { screen, writes } = setUp({ 'b.adf': image });
    const { play, close } = screen(['a.adf', 'b.adf']);
    play(`ONE; ${writes('two', { drive: 1, frames: 60 })}`);
    close();
    expect([screen(['b.adf']).has(), screen(['a.adf']).has()]).toEqual(['two', 'one']);
  });

  test('that are damaged are passed over with a note, and not replaced', () => {
    const { screen } = saved();
    const [folder] = fs.readdirSync(dataFolder('saves'));
    const damaged = dataFolder('saves', folder, '9-abc.adf');
    fs.writeFileSync(damaged, 'UAE-1ADF');
    const { play, close } = screen();
    play('TWO');
    expect([close()[0], fs.existsSync(damaged)]).toEqual([
      expect.stringMatching(/without its kept writes/),
      true,
    ]);
  });

  test('that cannot be kept are told of once, and count as at risk', () => {
    const { target, play } = setUp().screen();
    fs.mkdirSync(dataFolder(), { recursive: true });
    fs.writeFileSync(dataFolder('saves'), '');
    play('ONE');
    expect([target.disks.secure().length, target.disks.secure().length]).toEqual([1, 1]);
    expect(target.disks.takeNews()).toEqual([expect.stringMatching(/are not kept: cannot make/)]);
  });

  test.each([false, true])('outlast a reload, with --save-disks %s', (saveDisks) => {
    const { open, file, optionsFor } = setUp();
    const { target, play } = open({ saveDisks }, new Saves({ startsClean: true }));
    const watcher = new Watcher(target, (files) =>
      openTarget({ ...optionsFor(['a.adf']), saveDisks }, files),
    );
    play('ONE; rewind 50');
    fs.utimesSync(file('rom'), 1, 1);
    expect([watcher.poll(), watcher.poll(), watcher.poll(), watcher.poll()]).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect([wordOn(watcher.target.disks.diskIn(0)), wordOn(file('a.adf'))]).toEqual([
      'one',
      saveDisks ? 'one' : 'nothing',
    ]);
  });
});
