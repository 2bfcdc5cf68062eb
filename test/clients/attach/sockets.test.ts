import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { chooseScreen } from '../../../src/clients/attach/link.ts';
import { send } from '../../../src/clients/attach/messages.ts';
import { findScreens, prepareSocket } from '../../../src/clients/attach/sockets.ts';
import { scratch } from '../../target/guest.ts';
import { hosted, started } from './hosted.ts';

const inFolder = (name = '') => path.join(process.env.XDG_RUNTIME_DIR, 'halfbrite', name);

it('the socket is in a private folder, and goes at the end', async () => {
  const { controller } = await hosted();
  expect([fs.statSync(inFolder()).mode & 0o777, fs.readdirSync(inFolder())]).toEqual([
    0o700,
    [`${process.pid}.sock`],
  ]);
  controller.end('SIGTERM');
  expect(fs.readdirSync(inFolder())).toEqual([]);
  await expect(chooseScreen()).rejects.toThrow(/no screen is running/);
});

it.each([findScreens, prepareSocket])('a stale socket is removed, and nothing else: %o', async (look) => {
  fs.mkdirSync(inFolder(), 0o700);
  fs.writeFileSync(inFolder('2.sock'), '');
  const killed = `net.createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))`;
  spawnSync(process.execPath, ['-e', killed, inFolder('1.sock')]);
  expect(fs.readdirSync(inFolder())).toHaveLength(2);
  await look();
  expect(fs.readdirSync(inFolder())).toEqual(['2.sock']);
});

it.each([
  [/symbolic link/, () => fs.symlinkSync(scratch()(), inFolder())],
  [/open to other users/, () => (fs.mkdirSync(inFolder()), fs.chmodSync(inFolder(), 0o750))],
  [/no folder/, () => fs.writeFileSync(inFolder(), '')],
  [
    /another user/,
    () => (fs.mkdirSync(inFolder(), 0o700), vi.spyOn(process, 'getuid').mockReturnValue(54321)),
  ],
])('a folder is refused: %s', async (why, make) => {
  onTestFinished(() => void vi.restoreAllMocks());
  make();
  await expect(prepareSocket()).rejects.toThrow(why);
  await expect(findScreens()).rejects.toThrow(why);
});

it('a folder too deep for a socket has a short one stand in for it', async () => {
  vi.stubEnv('XDG_RUNTIME_DIR', scratch()('x'.repeat(120)));
  const { controller } = await hosted();
  const { socket } = await chooseScreen();
  controller.end('finished');
  fs.rmdirSync(path.dirname(socket));
  expect(socket.length).toBeLessThan(104);
});

it('several screens are listed, and --to chooses', async () => {
  await hosted();
  const other = createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', () => send(socket, { kind: 'title', title: 'other', folder: '/' })),
  );
  await once(other.listen(inFolder('1.sock')), 'listening');
  onTestFinished(() => void other.close());
  const { status, stderr } = await started(['attach', '-x', 'print 1']).ended;
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`1 +other.*${process.pid} +guest.s.*--to ID`, 's'));
  expect((await started(['attach', '--to', `${process.pid}`, '-x', 'print 1']).ended).status).toBe(0);
});
