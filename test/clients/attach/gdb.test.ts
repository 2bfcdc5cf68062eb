import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { expect, it } from 'vitest';
import { frame } from '../../../src/clients/gdb/packets.ts';
import { guest, scratch } from '../../target/guest.ts';
import { client } from '../gdb/client.ts';
import { eventually, hosted, started } from './hosted.ts';

function attachedGdb(cwd?) {
  const process = started(['gdb', '--attach', '--stdio'], cwd);
  return { ...process, ...client(process.child.stdin, process.child.stdout) };
}

it('gdb pauses the program, shares its stops, and lets it run on', async () => {
  const { controller, type, stops, value } = await hosted();
  const file = scratch();
  const store = value('store').toString(16);
  type('continue');
  const { ask, monitor, ended } = attachedGdb(file());
  await ask('?');
  expect([controller.running, stops]).toEqual([false, ['interrupted']]);
  await ask(`Z0,${store},2`);
  expect(await ask('c')).toMatch(/^T05swbreak/);
  await ask(`z0,${store},2`);
  const paused = ask('c');
  await eventually(() => expect(controller.running).toBe(true));
  controller.pause();
  expect(await paused).toMatch(/^T02/);
  await monitor('savemem m.bin 0 4');
  expect([await ask('D'), (await ended).status]).toEqual(['OK', 0]);
  expect([controller.running, stops, fs.readdirSync(file())]).toEqual([
    true,
    ['interrupted', 'breakpoint', 'interrupted'],
    ['m.bin'],
  ]);
});

it('a gdb that dies takes its breakpoints with it, and a paused program stays paused', async () => {
  const { controller, target, type } = await hosted();
  type('break 4');
  const { ask, child } = attachedGdb();
  await ask('Z0,2,2');
  void ask('c');
  await eventually(() => expect(controller.running).toBe(true));
  child.kill('SIGKILL');
  await eventually(() => expect(controller.running).toBe(false));
  expect(target.breakpoints.all.map(({ address }) => address)).toEqual([4]);
});

it.each([
  ['reloaded', (controller) => controller.replaceTarget(guest(' nop').target)],
  ['ended', (controller) => controller.end('finished')],
])('gdb is let go when the screen has %s', async (what, act) => {
  const { controller } = await hosted();
  const { ask, ended } = attachedGdb();
  await ask('Z0,2,2');
  act(controller);
  expect(controller.target.breakpoints.all).toEqual([]);
  expect(await ended).toMatchObject({ status: 0, stderr: expect.stringContaining(`has ${what}`) });
});

it('through a port only gdb pauses the program, and it can use no files', async () => {
  const { controller, type, stops } = await hosted();
  type('continue');
  const { seen, ended } = started(['gdb', '--attach', '--port', '0']);
  const port = await eventually(() => Number(/:(\d+)/.exec(seen.stderr)[1]));
  await once(
    connect(port, '127.0.0.1')
      .end(`POST / HTTP/1.1\r\n\r\n${frame('?')}`)
      .resume(),
    'close',
  );
  expect(stops).toEqual([]);
  const socket = connect(port, '127.0.0.1');
  const { ask, monitor } = client(socket, socket);
  expect(await monitor('dump frame.png')).toMatch(/cannot be given through a port/);
  await ask('D');
  expect([(await ended).status, controller.running]).toEqual([0, true]);
});
