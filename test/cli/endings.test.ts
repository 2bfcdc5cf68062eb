/** Real processes, each of which is ended in one way after its guest has saved. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { constants } from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../clients/screen/fake-terminal.ts';
import { savingGuest, wordOn } from '../target/saving-guest.ts';
import { halfbrite, HALFBRITE } from './halfbrite.ts';

/** SIGUSR2 stands for a bug. After it has made `again`, the test gets a signal in with each file that is saved. */
const PRELOAD = `
const fs = require('fs');
const { fsyncSync } = fs;
fs.writeFileSync('pid', String(process.pid));
process.on('SIGUSR2', () => { throw new Error('a bug'); });
fs.fsyncSync = (descriptor) => {
  if (fs.existsSync('again')) for (const signal of ['SIGTERM', 'SIGHUP']) process.kill(process.pid, signal);
  fsyncSync(descriptor);
};`;
const FLOOD = 'mem 0 65536; '.repeat(4);
const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

async function begin(client: string[], onTerminal: boolean) {
  const { file, writes } = savingGuest({ 'preload.cjs': PRELOAD });
  const outputs = ['--save-disks', '--serial', 'sent', '--audio', 'heard.wav'];
  const commands = `speed warp; ${writes('one')}; rewind 40; print 4241+1`;
  const words = [process.execPath, '-r', './preload.cjs', HALFBRITE, ...client.slice(0, 1)];
  words.push('--rom', 'rom', '--df0', 'a.adf', ...outputs, '-x', commands, ...client.slice(1));
  const line = `exec ${words.map((word) => `'${word}'`).join(' ')}`;
  const [program, ...args] = onTerminal ? ['script', '-qec', line, 'typescript'] : words;
  const child = spawn(program, args, { cwd: file(), env: { ...process.env, SHELL: '/bin/sh' } });
  const exit = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (said += chunk));
  const says = (pattern: RegExp) => eventually(() => pattern.exec(said) ?? expect.fail(said.slice(-2000)));
  await says(/4242/);
  const pid = Number(fs.readFileSync(file('pid'), 'utf8'));
  return { child, file, says, exit, kill: (signal: string) => process.kill(pid, signal) };
}

const bySignal = (signal: string) => [signal, ({ kill }) => kill(signal), 128 + constants.signals[signal]];
const bySignals = [
  ...['SIGTERM', 'SIGHUP', 'SIGQUIT'].map(bySignal),
  ['a bug', ({ kill }) => kill('SIGUSR2'), 1],
  [
    'more signals during the saving',
    ({ kill, file }) => {
      fs.writeFileSync(file('again'), '');
      kill('SIGTERM');
    },
    143,
  ],
];

/** Ends it once it has put out more than its reader takes. */
async function whileStalled({ child, file, kill }) {
  child.stdout.pause();
  child.stdin.write(`savemem flooding 0 1; ${FLOOD}\n`);
  await eventually(() => fs.statSync(file('flooding')));
  kill('SIGTERM');
}

/** Ctrl-S stops the terminal's output. */
async function whileStopped({ child, file, kill }, keys = '') {
  child.stdin.write(`\x13${keys}savemem stopped 0 1; regs\r`);
  await eventually(() => fs.statSync(file('stopped')));
  kill('SIGTERM');
}

async function gdbOnPort({ says }) {
  const socket = connect(Number((await says(/127.0.0.1:(\d+)/))[1]), '127.0.0.1');
  return socket.on('error', () => {}).resume();
}

const types =
  (text: string) =>
  ({ child }) =>
    child.stdin.write(text);

const clients = [
  {
    name: 'run',
    client: ['run', '--script', '-'],
    endings: [
      ['quit', types('quit\n'), 0],
      ['the end of its script', ({ child }) => child.stdin.end(), 0],
      ['a mistake', types('oops\n'), 2],
      ['a closed pipe', ({ child }) => child.stdout.destroy() && child.stdin.write('regs\n'), 0],
      ['SIGTERM while its pipe is full', whileStalled, 143],
      bySignal('SIGINT'),
      ...bySignals,
    ],
  },
  {
    name: 'run on a terminal',
    client: ['run', '--script', '-'],
    onTerminal: true,
    endings: [
      ['Ctrl-C', types('\x03'), 130],
      ['SIGTERM while the terminal has stopped', whileStopped, 143],
    ],
  },
  {
    name: 'gdb on stdio',
    client: ['gdb', '--stdio'],
    rescues: true,
    endings: [
      ['kill', types('$k#6b'), 0],
      ['the end of its input', ({ child }) => child.stdin.end(), 0],
      ...bySignals,
    ],
  },
  {
    name: 'gdb on a port',
    client: ['gdb', '--port', '0'],
    rescues: true,
    endings: [
      ['kill', async (session) => (await gdbOnPort(session)).end('$k#6b'), 0],
      [
        'SIGINT with gdb connected',
        async (session) => {
          const socket = await gdbOnPort(session);
          socket.write('$?#3f');
          await once(socket, 'data');
          session.kill('SIGINT');
        },
        130,
      ],
      ...bySignals,
    ],
  },
  {
    name: 'the screen',
    client: [],
    onTerminal: true,
    rescues: true,
    endings: [
      ['q', types('q'), 0],
      ['quit', types(':quit\r'), 0],
      ['the loss of its terminal', ({ child }) => child.kill('SIGKILL'), null],
      ['SIGTERM while the terminal has stopped', (session) => whileStopped(session, ':'), 143],
      bySignal('SIGINT'),
      ...bySignals,
    ],
  },
];

describe.skipIf(process.platform === 'win32').each(clients)(
  '$name',
  ({ client, onTerminal, rescues, endings }) => {
    test.skipIf(onTerminal && !hasScript).each(endings)('keeps everything on %s', async (_, end, status) => {
      const session = await begin(client, onTerminal);
      const { file } = session;
      await end(session);
      expect((await session.exit)[0]).toBe(status);
      const states = process.env.XDG_STATE_HOME;
      const rescued = () =>
        (fs.existsSync(states) ? fs.readdirSync(states, { recursive: true }) : []).filter((name) =>
          name.endsWith('.state'),
        );
      // With its terminal gone, nothing waits for the process.
      await eventually(() => expect(rescued()).toHaveLength(rescues && status !== 0 ? 2 : 0));
      expect([wordOn(file('a.adf')), fs.readFileSync(file('sent'), 'latin1')]).toEqual(['one', 'A']);
      expect(fs.statSync(file('heard.wav')).size).toBeGreaterThan(100_000);
      expect(fs.readdirSync(file()).filter((name) => name.startsWith('.'))).toEqual([]);
    });
  },
);

test.skipIf(process.platform === 'win32')(
  'a reader of --audio that has stalled does not hold up a signal',
  async () => {
    const { file, writes } = savingGuest();
    spawnSync('mkfifo', [file('pipe')]);
    const reader = fs.openSync(file('pipe'), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    onTestFinished(() => fs.closeSync(reader));
    const args = [
      'run',
      'a.adf',
      '--rom',
      'rom',
      '--save-disks',
      '--audio',
      'pipe',
      '-x',
      `${writes('one')}; savemem done 0 1`,
    ];
    const child = spawn(process.execPath, [HALFBRITE, ...args, '--script', '-'], { cwd: file() });
    onTestFinished(() => void child.kill('SIGKILL'));
    await eventually(() => fs.statSync(file('done')));
    child.kill('SIGTERM');
    expect([await once(child, 'exit'), wordOn(file('a.adf'))]).toEqual([[143, null], 'one']);
  },
);

test.each([
  ['run', '-x', 'oops'],
  ['run', '--dump', 'frame.txt'],
  ['gdb', '--stdio', '-x', 'oops'],
  ['--sample', 'realm', '--watch'],
])('a mistake before anything has run leaves old files alone: %s %s %s', (...args) => {
  const { file } = savingGuest({ sent: 'old', 'heard.wav': 'old' });
  const before = fs.readdirSync(file());
  expect(halfbrite([...args, '--serial', 'sent', '--audio', 'heard.wav'], { cwd: file() }).status).toBe(2);
  expect(['sent', 'heard.wav'].map((name) => fs.readFileSync(file(name), 'latin1'))).toEqual(['old', 'old']);
  expect(fs.readdirSync(file())).toEqual(before);
});
