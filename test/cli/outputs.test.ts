/** Every command and option that writes a file, when the writing goes wrong. */
import fs from 'node:fs';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Status } from '../../src/commands/language/report.ts';
import { Files } from '../../src/host/files.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, scratch, STRIPES } from '../target/guest.ts';
import { halfbrite, HALFBRITE } from './halfbrite.ts';

const TALKER = `start: move.w #$141,$dff030\n move.w #500,d0\n.wait: dbf d0,.wait\n bra.s start`;

const contents = (folder) =>
  Object.fromEntries(fs.readdirSync(folder()).map((name) => [name, fs.readFileSync(folder(name), 'latin1')]));

const inShell = (line, cwd) =>
  spawnSync('sh', ['-c', `halfbrite() { "${process.execPath}" "${HALFBRITE}" "$@"; }; ${line}`], {
    cwd,
    encoding: 'utf8',
  });

describe.each([
  ['dump FILE', 'old.png'],
  ['bitmap plane1 320x200; bitmap save FILE', 'old.png'],
  ['contour save FILE', 'old.png'],
  ['record FILE 2', 'old.gif'],
  ['savemem FILE 0 16', 'old'],
  ['save FILE', 'old'],
  ['trace FILE 5', 'old'],
  ['history save FILE', 'old'],
  ['profile 1 FILE', 'old.json'],
  ['hooks save FILE', 'old.hooks'],
  ['hooks export FILE', 'old'],
  ['disk save df0 FILE', 'old.adf'],
])('%s', (command, name) => {
  test('leaves the old file if the disk is full or it is an input, and says so of a missing folder', () => {
    const folder = scratch({
      'guest.s': STRIPES,
      'guest.hooks': 'contour plane1 32x32',
      'in.adf': Buffer.alloc(901_120),
      [name]: '# old',
    });
    const { target, run, attempt } = drive(
      openTarget({ file: folder('guest.s'), disks: [folder('in.adf')] }),
    );
    run('frame 3');
    const before = contents(folder);
    const refused = (file, message) => {
      expect(attempt(command.replace('FILE', folder(file)))).toMatchObject({
        status: Status.Mistake,
        text: expect.stringMatching(message),
      });
      expect(contents(folder)).toEqual(before);
    };
    refused(`missing/${name}`, /no such file/);
    const full = vi.spyOn(fs, 'writeFileSync').mockImplementation((descriptor) => {
      fs.writeSync(descriptor, 'part');
      throw Object.assign(new Error(), { code: 'ENOSPC' });
    });
    onTestFinished(() => full.mockRestore());
    refused(name, /cannot write .*ENOSPC/);
    full.mockRestore();
    // Adding to a hook file that has been read is what `hooks save` is for.
    if (command.startsWith('hooks save')) return;
    target.files.read(folder(name));
    refused(name, /it is an input/);
  });
});

test.each([
  'run guest.s --frames 3 --dump old.png --serial old --audio old.wav',
  'asm guest.s -o old --listing old.png',
  'disasm guest.s --at 0 -o old',
])('"%s" leaves the old files when it may write nothing', (args) => {
  const folder = scratch({ 'guest.s': TALKER, old: 'old', 'old.png': 'old', 'old.wav': 'old' });
  const before = contents(folder);
  const { status, stderr } = inShell(`ulimit -f 0; halfbrite ${args}`, folder());
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^halfbrite: cannot write .*file too large\n$/),
  ]);
  expect(contents(folder)).toEqual(before);
});

test('an output that fails does not cost the others', () => {
  const folder = scratch({ 'guest.s': TALKER });
  const { status, stderr } = inShell(
    'ulimit -f 40; halfbrite run guest.s --frames 50 --audio long.wav --serial sent --dump f.png',
    folder(),
  );
  expect([status, stderr]).toEqual([2, 'halfbrite: cannot write long.wav: file too large\n']);
  expect(fs.readdirSync(folder())).toEqual(['f.png', 'guest.s', 'sent']);
});

test('two options do not share a file', () => {
  const { stderr } = halfbrite(['run', '--serial', 'f.png', '--dump', './f.png'], { cwd: scratch()() });
  expect(stderr).toBe('halfbrite: --serial and --dump name the same file\n');
});

test('/dev/stdout adds to the file that it stands for', () => {
  const folder = scratch({ 'guest.s': TALKER, log: 'earlier\n' });
  inShell('halfbrite run guest.s --frames 1 --serial /dev/stdout >> log', folder());
  expect(contents(folder).log).toMatch(/^earlier\nA+$/);
});

test.each([
  ['a closed pipe', (child) => child.stdout.destroy(), 0],
  ['SIGTERM', (child) => child.kill('SIGTERM'), 143],
])('%s ends a run with its files written and no draft left', async (_, end, status) => {
  // Some frames pass before the first log, or there might be none to save.
  const folder = scratch({ 'guest.s': ` moveq #-1,d0\nidle: dbf d0,idle\n${TALKER}` });
  const args = ['run', 'guest.s', '--serial', 'sent', '-x', 'log start "x"; record film.gif 30000'];
  const child = spawn(process.execPath, [HALFBRITE, ...args], { cwd: folder() });
  // The first line only confirms the log, and comes before the recording begins.
  await new Promise((logged) => child.stdout.on('data', (chunk) => /x$/m.test(chunk) && logged(chunk)));
  end(child);
  expect(await once(child, 'exit')).toEqual([status, null]);
  expect(fs.readdirSync(folder())).toEqual(['film.gif', 'guest.s', 'sent']);
});

test('a link to a file that is not there yet stays a link', () => {
  const folder = scratch();
  fs.symlinkSync('later', folder('link'));
  new Files().write(folder('link'), 'new');
  expect(contents(folder)).toEqual({ later: 'new', link: 'new' });
});

test('a file that becomes an input while it is being written is kept', () => {
  const [folder, files] = [scratch({ file: 'old' }), new Files()];
  const draft = files.draft(folder('file'));
  files.read(folder('file'));
  expect(draft.finish).toThrow(/it is an input/);
  expect(contents(folder)).toEqual({ file: 'old' });
});

describe('a named pipe', () => {
  const withPipe = () => {
    const folder = scratch({ 'guest.s': TALKER });
    execFileSync('mkfifo', [folder('pipe')]);
    return folder;
  };

  test('with nobody at its other end is refused', () => {
    const pipe = withPipe()('pipe');
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
    onTestFinished(() => clock.mockRestore());
    expect(() => new Files().read(pipe)).toThrow(/nothing has come from .*pipe/);
    expect(() => new Files().write(pipe, 'x')).toThrow(/nothing has read from .*pipe/);
  });

  test('is read, and written until its reader leaves', () => {
    const line =
      'echo "savemem pipe 0 500000" > pipe && head -c 4 pipe > head & halfbrite run guest.s --script pipe';
    const folder = withPipe();
    expect(inShell(line, folder())).toMatchObject({ status: 0, stderr: '' });
    expect(fs.statSync(folder('head')).size).toBe(4);
  });
});
