import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { closeHost } from '../../../src/target/media/guest-files.ts';
import { zipOf } from '../../formats/archives/archives.ts';
import { edgeLong, fuzz, survives } from '../../fuzz/fuzz.ts';
import { drive, scratch } from '../../target/guest.ts';
import { Place, smallKickstart } from './small-kickstart.ts';

/** From dos/dosextens.h. */
// prettier-ignore
const Action = {
  locate: 8, delete: 16, examine: 23, examineNext: 24, parent: 29, read: 82, write: 87, findInput: 1005,
  findOutput: 1006, end: 1007, examineFile: 1034,
};
const BUFFER = 0x20000;
const HANDLE = 0x7500;
const FILES = {
  's/startup-sequence': 'echo hello\n',
  'libs/a.library': 'a library',
  'data/level1': 'the level',
};

function folderWith(files) {
  const file = scratch();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(file(`game/${name}`)), { recursive: true });
    fs.writeFileSync(file(`game/${name}`), content);
  }
  return file;
}

function client(target) {
  const session = drive(target);
  const { machine } = target;
  const long = (address) => machine.peek(address, 4) | 0;
  const bcplText = (address) => String(Buffer.from(machine.peekBytes(address + 1, machine.peek(address, 1))));
  const bcpl = (text) => (
    machine.pokeBytes(0x7600, Buffer.from([text.length, ...Buffer.from(text)])),
    0x7600 / 4
  );

  function post(type, ...args) {
    machine.poke(Place.packet + 8, 4, type);
    args.forEach((value, index) =>
      machine.poke(Place.packet + 20 + 4 * index, 4, typeof value === 'string' ? bcpl(value) : value),
    );
    machine.setRegister('pc', smallKickstart.labels.ask);
  }

  function ask(type, ...args) {
    post(type, ...args);
    session.run(`until ${smallKickstart.labels.done}`);
    return long(Place.packet + 12);
  }

  const withFile = (type, lock, name, use) => {
    if (!ask(type, HANDLE / 4, lock, name)) return long(Place.packet + 16);
    const result = use(long(HANDLE + 36));
    ask(Action.end, long(HANDLE + 36));
    return result;
  };
  return {
    ...session,
    long,
    post,
    ask,
    withFile,
    fileName: () => bcplText(BUFFER + 8),
    /** Its content, or the error. */
    load: (name, lock = 0) =>
      withFile(Action.findInput, lock, name, (file) =>
        Buffer.from(machine.peekBytes(BUFFER, ask(Action.read, file, BUFFER, 0x40000))).toString(),
      ),
    save(name, text) {
      machine.pokeBytes(BUFFER, Buffer.from(text));
      withFile(Action.findOutput, 0, name, (file) => ask(Action.write, file, BUFFER, text.length));
    },
    entry(name) {
      for (let entry = 4 * long(Place.devices); entry; entry = 4 * long(entry))
        if (bcplText(4 * long(entry + 40)) === name)
          return { port: long(entry + 8), lock: long(entry + 12), entry };
    },
  };
}

function booted(options) {
  const subject = client(openTarget({ rom: scratch({ rom: smallKickstart.rom })('rom'), ...options }));
  subject.run(`until ${smallKickstart.labels.done}`);
  return subject;
}

describe('a folder under a ROM', () => {
  test('becomes the system volume, and the shell goes on with its startup-sequence', () => {
    const { entry, load, long, ask } = booted({ file: folderWith(FILES)('game') });
    expect(load('LIBS:a.library', entry('LIBS').lock)).toBe('a library');
    expect(load('FONTS:data/level1', entry('FONTS').lock)).toBe('the level');
    expect(load(':data/level1', entry('LIBS').lock)).toBe('the level');
    expect([entry('game').port, entry('DF0').port, long(Place.shell + 168)]).toEqual(
      Array(3).fill(entry('DH0').port),
    );
    expect(long(4 * entry('SYS').lock + 16)).toBe(entry('game').entry / 4);
    expect(ask(Action.read, long(4 * long(Place.cli + 32) + 36), BUFFER, 100)).toBe('echo hello\n'.length);
  });

  test('tells of a library that it lacks', () => {
    const { entry, load, target } = booted({ file: folderWith(FILES)('game') });
    load('b.library');
    load('LIBS:a.library', entry('LIBS').lock);
    load('LIBS:c.library', entry('LIBS').lock);
    expect(target.host.takeNotices()).toEqual([
      'c.library is asked for, and is neither in the ROM nor in LIBS:',
    ]);
  });

  test('gives df0 its name back when a disk is inserted', () => {
    const { entry, run } = booted({ file: folderWith(FILES)('game') });
    run(`insert df0 "${scratch({ 'a.adf': Buffer.alloc(901120) })('a.adf')}"; frame 2`);
    expect(entry('DF0').port).toBe(Place.floppyPort);
  });

  test('is listed, and no name leads out of it', () => {
    const file = folderWith(FILES);
    fs.writeFileSync(file('secret'), 'outside');
    const { ask, load, fileName, withFile } = booted({ file: file('game') });
    const top = ask(Action.locate, 0, '', -2);
    const names = [];
    for (ask(Action.examine, top, BUFFER / 4); ask(Action.examineNext, top, BUFFER / 4);)
      names.push(fileName());
    expect(names).toEqual(['data', 'libs', 's']);
    expect(ask(Action.parent, top)).toBe(0);
    expect(['/secret', '../secret', 'data///secret'].map((name) => load(name))).toEqual([205, 205, 205]);
    withFile(Action.findInput, 0, 'DATA/LEVEL1', (handle) => ask(Action.examineFile, handle, BUFFER / 4));
    expect(fileName()).toBe('level1');
  });

  test('is listed by a ROM that hands the last name back as a C string', () => {
    const { ask, fileName, target } = booted({ file: folderWith(FILES)('game') });
    const top = ask(Action.locate, 0, '', -2);
    ask(Action.examine, top, BUFFER / 4);
    ask(Action.examineNext, top, BUFFER / 4);
    target.machine.pokeBytes(BUFFER + 8, Buffer.from('data\0'));
    ask(Action.examineNext, top, BUFFER / 4);
    expect(fileName()).toBe('libs');
  });

  test('has the files of each moment, in the history and in a state', () => {
    const file = folderWith(FILES);
    const { target, save, load, run, ask } = booted({ file: file('game') });
    save('scores', 'first');
    run('frame 2');
    const { cycle } = target.machine;
    run('frame 2');
    save('scores', 'second');
    ask(Action.delete, 0, 'data/level1');
    run(`save "${file('a.state')}"`);
    target.history.moveTo(cycle);
    expect([load('scores'), load('data/level1')]).toEqual(['first', 'the level']);
    const later = client(openTarget({ file: file('a.state'), rom: target.origin.rom }));
    expect([later.load('scores'), later.load('data/level1')]).toEqual(['second', 205]);
    later.run(`reset; until ${smallKickstart.labels.done}`);
    expect(later.load('scores')).toBe('second');
  });

  test('changes only when it is saved', () => {
    const file = folderWith(FILES);
    const { target, save } = booted({ file: file('game') });
    const close = (savable) => closeHost(target.files, target.machine, target.host, { savable });
    save('data/level1', 'changed');
    expect(close([]).join()).toContain('were not saved');
    expect(fs.readFileSync(file('game/data/level1'), 'utf8')).toBe('the level');
    close([file('game')]);
    expect(fs.readFileSync(file('game/data/level1'), 'utf8')).toBe('changed');
  });

  test('takes any packet', () => {
    const { target, post, run, ask } = booted({ file: folderWith(FILES)('game') });
    const held = fc.constant(ask(Action.locate, 0, 'data/level1', -2));
    const type = fc.oneof(fc.nat(41), fc.constantFrom(82, 87), fc.integer({ min: 1004, max: 1035 }));
    const args = fc.array(fc.oneof(edgeLong, held, fc.constantFrom('', 'data', ':', '/')), {
      minLength: 4,
      maxLength: 4,
    });
    run('frame 2');
    const { cycle } = target.machine;
    fuzz(
      100,
      fc.property(type, args, (chosen, values) => {
        target.history.moveTo(cycle);
        post(chosen, ...values);
        survives(target, ['frame 1']);
      }),
    );
  });
});

test('a ROM with nothing else to boot starts from a --drive, which may be an archive', () => {
  const zip = scratch({ 'game.zip': zipOf(FILES) })('game.zip');
  const { entry, load } = booted({ volumes: [`Work=${zip}`] });
  expect(entry('SYS').port).toBe(entry('WORK').port);
  expect(load('Work:data/level1')).toBe('the level');
});

test("a --drive cannot have a floppy drive's name", () => {
  expect(() => booted({ volumes: [`df1=${scratch()()}`], drives: 2 })).toThrow(/df1/);
});
