import fs from 'node:fs';
import { expect, test } from 'vitest';
import { halfbrite } from '../cli/halfbrite.ts';
import { scratch } from '../target/guest.ts';
import { PRELUDE, program, returned } from './programs.ts';

const [OLD_FILE, NEW_FILE, READ_WRITE] = [1005, 1006, 1004];

/** Prints the file from its second byte on, or returns the error. */
function typing(name: string, mode = OLD_FILE) {
  const subject = program(`
        library dos
        string  d1,"${name}"
        move.l  #${mode},d2
        call    Open
        move.l  d0,d4
        bne.s   opened
        jmp     _IoErr(a6)
opened: moveq   #1,d2           ; the handle is in d1 too
        moveq   #-1,d3
        call    Seek
        move.l  d4,d1
        move.l  #buffer,d2
        moveq   #100,d3
        call    Read
        move.l  d0,d3
        call    Output
        move.l  d0,d1
        call    Write
done:   rts
buffer: ds.b    100`);
  const { file } = subject;
  const outside = scratch({ secret: '-secret' });
  fs.mkdirSync(file('Data'));
  fs.writeFileSync(file('Data/Level.txt'), '-level');
  fs.symlinkSync(file('Data/Level.txt'), file('link'));
  fs.symlinkSync(outside('secret'), file('leak'));
  fs.symlinkSync(file('..'), file('up'));
  return subject;
}

test.each(['Data/Level.txt', 'data/LEVEL.TXT', 'PROGDIR:data/level.txt', 'df0:data//data/level.txt', 'link'])(
  'reads %s',
  (name) => {
    const { run, output } = typing(name);
    expect([run('continue').returned, output()]).toEqual([5, 'level']);
  },
);

test.each(['missing', 'leak', 'up', '..', '/', ':/guest.s', 'data/../guest.s', 'data///guest.s'])(
  'finds no %s',
  (name) => {
    expect(typing(name).run('continue').returned).toBe(205);
  },
);

test.each([
  [NEW_FILE, 0],
  [READ_WRITE, 5],
])('leaves the original alone in mode %i', (mode, length) => {
  const { run, file } = typing('data/level.txt', mode);
  expect([run('continue').returned, fs.readFileSync(file('Data/Level.txt'), 'utf8')]).toEqual([
    length,
    '-level',
  ]);
});

test('a snapshot holds an open file and its position', () => {
  const { run, target, output } = typing('link');
  run('until opened');
  const snapshot = target.machine.snapshot();
  run('until done');
  target.machine.restore(snapshot);
  run('until done');
  expect(output()).toBe('levellevel');
});

test('going over the past prints nothing again, and ends in the same state', () => {
  const { run, target, output } = typing('link');
  const { cycle } = run('until opened');
  run('until done');
  const state = Buffer.from(target.machine.snapshot());
  target.history.moveTo(cycle);
  run('until done');
  expect([output(), state.equals(target.machine.snapshot())]).toEqual(['level', true]);
});

test('Delay counts frames, and Exit ends the program from any depth', () => {
  const source =
    ' library dos\n moveq #25,d1\n call Delay\n bsr deep\n illegal\ndeep: moveq #10,d1\n call Exit';
  expect(program(source).run('continue')).toMatchObject({ returned: 10, frame: 25 });
});

test('a length that no memory has is no output', () => {
  expect(
    returned(' library dos\n call Output\n move.l d0,d1\n moveq #-1,d3\n call Write\n rts'),
  ).toBeUndefined();
});

test('run prints the output as text, and keeps it out of JSON', () => {
  const source = ` library dos\n move.l #text,d1\n call VPrintf\n moveq #5,d0\n rts\ntext: dc.b $9b,"1m",$e9,27,"[0m",10,0`;
  const cwd = scratch({ 'p.s': PRELUDE + source })();
  expect(halfbrite(['run', 'p.s'], { cwd })).toMatchObject({
    status: 1,
    stdout: 'é\n',
    stderr: expect.stringMatching(/returned 5/),
  });
  const { stdout, stderr } = halfbrite(['run', 'p.s', '--json', '-x', 'continue'], { cwd });
  expect([JSON.parse(stdout).returned, stderr[0]]).toEqual([5, 'é']);
});

test('run begins a new line for its own report after output that ends none', () => {
  const source = ' library dos\n string d1,"a"\n moveq #0,d2\n call VPrintf\n bra.s *';
  const cwd = scratch({ 'p.s': PRELUDE + source })();
  expect(halfbrite(['run', 'p.s', '--frames', '1'], { cwd }).stdout).toBe('a');
  expect(halfbrite(['run', 'p.s', '-x', 'frame'], { cwd }).stdout).toMatch(/^a\nstopped/);
});
