import fs from 'node:fs';
import readline from 'node:readline';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { COUNTER, scratch, STRIPES } from '../target/guest.ts';
import { halfbrite, HALFBRITE } from './halfbrite.ts';

const SENDER = `
        move.w  #30,$dff032
again:  lea     text,a0
next:   move.w  #$100,d0
        move.b  (a0)+,d0
        beq.s   sent
wait:   btst    #5,$dff018
        beq.s   wait
        move.w  d0,$dff030
        bra.s   next
sent:   ifd     FOREVER
        bra.s   again
        endif
        bra.s   sent
text:   dc.b    'hi',27,'[2J',10,0
`;

function inFolder(files = {}) {
  const file = scratch({ 'count.s': COUNTER, 'send.s': SENDER, 'stripes.s': STRIPES, ...files });
  return { file, run: (args, input) => halfbrite(['run', ...args], { cwd: file(), input }) };
}

const objects = ({ stdout }) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('-x and --script run in the order given', () => {
  const { run } = inFolder({ two: '\ufeffprint 2\r\n\r\n' });
  const result = run(
    ['count.s', '-x', 'p 1', '--script=two', '-x', 'p 3; p 4', '--script', '-', '-xp 6', '--json'],
    'p 5',
  );
  expect(objects(result)).toEqual([1, 2, 3, 4, 5, 6].map((value) => ({ command: 'print', ok: true, value })));
});

test.each([
  ['quit', (child) => child.stdin.write('quit\n'), 0],
  ['a mistake', (child) => child.stdin.write('oops\n'), 2],
  ['the end of input', (child) => child.stdin.end(), 0],
  ['Ctrl-C', (child) => child.kill('SIGINT'), 130],
])('--script - answers each line as it comes, until %s', async (_, finish, status) => {
  const args = [HALFBRITE, 'run', 'count.s', '--json', '--script', '-'];
  const child = spawn(process.execPath, args, { cwd: inFolder().file() });
  const errors = child.stderr.toArray();
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const [index, text] of ['\ufeffp 0\r', '\np 1\np', ' 2\r\n'].entries()) {
    child.stdin.write(text);
    expect(JSON.parse((await answers.next()).value).value).toBe(index);
  }
  finish(child);
  expect(await once(child, 'exit')).toEqual([status, null]);
  expect((await errors).join('')).toMatch(status === 2 ? /^-:4: 'oops'/ : /^$/);
});

test('--json gives one object for each command and nothing else', () => {
  const commands = 'b store; c; expect d0 == 9; nonsense; regs';
  const result = inFolder().run(['count.s', '--json', '--stats', '-x', commands]);
  expect(objects(result)).toMatchObject([
    { command: 'break', ok: true },
    {
      command: 'continue',
      ok: true,
      reason: 'breakpoint',
      pc: 0x1000c,
      symbol: 'store',
      frame: 0,
      cycle: expect.any(Number),
    },
    { command: 'expect', ok: false },
    { command: 'nonsense', ok: false, error: expect.stringMatching(/no such command/) },
  ]);
  expect(result.status).toBe(2);
  expect(result.stderr).toMatch(/^expect failed.*\n'nonsense'.*\n0 frames in/);
});

test('the frames after the commands pass over breakpoints, and then comes the dump', () => {
  const { run, file } = inFolder();
  const args = [
    'stripes.s',
    '-x',
    'break idle; frame 5',
    '--frames',
    '4',
    '--dump',
    'a.idx',
    '--crop',
    'standard',
  ];
  expect(run([...args, '--stats'])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^--frames passed over breakpoint 1 \d+ times.*\n4 frames in/),
  });
  const dumped = fs.readFileSync(file('a.idx'));
  expect([dumped.length, dumped[4], dumped[12]]).toEqual([320 * 256, 1, 3]);
});

test('a dump with no name takes the next free number', () => {
  const { run, file } = inFolder({ 'halfbrite-001.png': 'mine' });
  expect(run(['count.s', '-x', 'frame; dump; dump']).stdout).toMatch(
    /halfbrite-002\.png.*\n.*halfbrite-003\.png/,
  );
  expect(fs.readFileSync(file('halfbrite-001.png'), 'utf8')).toBe('mine');
});

test('serial output goes to a file or a pipe byte for byte', () => {
  const { run, file } = inFolder();
  expect(run(['send.s', '--frames', '2', '--serial', '-']).stdout).toBe('hi\x1b[2J\n');
  expect(run(['send.s', '--frames', '2', '--serial', 'log']).stdout).toBe('');
  expect(fs.readFileSync(file('log'), 'latin1')).toBe('hi\x1b[2J\n');
});

test('text from a hook file puts no escape in the output', () => {
  const { run } = inFolder({ 'count.hooks': 'here = loop ; \x1b[31m\u009b2J\nclock \x1b]x\x07 loop' });
  for (const format of [[], ['--json']]) {
    const { status, stdout } = run(['count.s', '-x', 'disasm; hooks; clocks', ...format]);
    expect([status, stdout.includes('[31m'), /[^\P{Cc}\n]/u.test(stdout)]).toEqual([0, true, false]);
  }
});

test('a closed pipe ends it quietly', async () => {
  const args = [HALFBRITE, 'run', 'send.s', '-DFOREVER', '--serial', '-', '--max-frames', '1000000000'];
  const child = spawn(process.execPath, args, { cwd: inFolder().file() });
  const errors = child.stderr.toArray();
  child.stdout.once('data', () => child.stdout.destroy());
  expect([await once(child, 'exit'), await errors]).toEqual([[0, null], []]);
});

describe('exit status', () => {
  test.each([
    [0, ' moveq #0,d0\n rts', [], /^$/],
    [1, ' moveq #7,d0\n rts', [], /returned 7/],
    [1, COUNTER, ['-x', 'expect 0; expect 1'], /expect failed/],
    [3, COUNTER, ['--max-frames', '3'], /limit of 3 frames/],
    [3, COUNTER, ['--max-frames', '3', '-x', 'continue; expect 0'], /limit/],
    [4, 'oops: illegal', ['--frames', '1'], /illegal instruction at \$\w+ <oops>/],
  ])('%i for %j %j', (status, source, args, message) => {
    const result = inFolder({ 'a.s': source }).run(['a.s', ...args]);
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });

  test.each([
    [['missing.s'], /cannot read missing\.s/],
    [['count.s', '--bogus'], /Unknown argument: bogus/],
    [['count.s', '--frames', 'many'], /--frames: 'many'/],
    [['count.s', '--frames'], /frames/],
    [['count.s', '--chip', '100'], /--chip: '100' is not one of 512, 1024/],
    [['count.s', '--at', '$1000'], /--at is for raw bytes/],
    [['count.s', '--sample', 'realm'], /only one of FILE and --sample/],
    [['--sample', '../samples'], /no sample/],
    [['count.s', '--dump', 'a.gif'], /must end in/],
    [['count.s', '--dump', 'nowhere/a.png'], /cannot write nowhere\/a\.png/],
    [['count.s', '--serial', 'count.s'], /it is an input/],
    [['count.s', '-x', 'savemem count.s 0 4'], /it is an input/],
    [['count.s', '--json', '--serial', '-'], /give --serial a file/],
    [['count.s', '--hooks', 'send.s'], /send\.s:2: cannot understand/],
  ])('2 and one line for %j', (args, message) => {
    const { run, file } = inFolder();
    const { status, stdout, stderr } = run(args);
    expect([status, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringMatching(message), '']]);
    expect(fs.readFileSync(file('count.s'), 'utf8')).toBe(COUNTER);
  });

  test('2 for a source with a fault, which is named by file and line', () => {
    const result = inFolder({ 'a.s': ' nop\n jump away' }).run(['a.s']);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/a\.s:2/) });
  });

  test('2 for the screen with no terminal, which points to run', () => {
    const result = halfbrite(['count.s'], { cwd: inFolder().file() });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/halfbrite run/) });
  });
});
