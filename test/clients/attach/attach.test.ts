import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { send } from '../../../src/clients/attach/messages.ts';
import { halfbrite } from '../../cli/halfbrite.ts';
import { COUNTER, guest, scratch } from '../../target/guest.ts';
import { eventually, hosted, joined, started } from './hosted.ts';

const attach = (args, cwd?) => started(['attach', ...args], cwd);
const objects = (text) => text.trim().split('\n').map(JSON.parse);
const isFinish = ({ kind }) => kind === 'finished';

describe('attach', () => {
  it.each([
    [['-x', 'break store; continue; regs; breaks'], 0],
    [['--json', '-x', 'step 3; expect d0 == 9', '-x', 'mem total 4'], 1],
    [['-x', 'print 1; nonsense; print 2'], 2],
    [['--json', '-x', 'poke.w loop $4afc; continue; print 1'], 4],
  ])('prints and ends as run does: %j', async (args, status) => {
    const { file } = await hosted();
    const result = await attach(args).ended;
    expect(result).toEqual(halfbrite(['run', file('guest.s'), ...args], { cwd: file() }));
    expect(result.status).toBe(status);
  });

  it('finds files from its own folder, has its own viewpoint, reaches the screen, and quits alone', async () => {
    const { viewpoint, controller } = await hosted();
    viewpoint.screen = { zoom: vi.fn() };
    const file = scratch({ 'a.txt': 'source b.txt\r\nquit\r\nzoom out', 'b.txt': 'savemem m.bin 0 4; dump' });
    const commands = 'zoom in; display live; bitmap 0 16x16';
    const { status } = await attach(['--crop', 'full', '-x', commands, '--script', 'a.txt'], file()).ended;
    expect([status, controller.hasEnded]).toEqual([0, false]);
    expect(fs.readdirSync(file()).sort()).toEqual(['a.txt', 'b.txt', 'halfbrite-001.png', 'm.bin']);
    expect(viewpoint.screen.zoom.mock.calls).toEqual([['in']]);
    expect([viewpoint.display, viewpoint.bitmap, viewpoint.crop]).toEqual(['live', undefined, 'window']);
  });

  it("keeps off the screen's own terminal", async () => {
    await hosted();
    expect((await attach(['-x', 'source -']).ended).stderr).toMatch(/screen's own terminal/);
  });

  it("answers its input line by line, hears others' stops and reloads, and leaves with the screen", async () => {
    const { type, controller } = await hosted();
    const { child, seen, ended } = attach(['--json']);
    child.stdin.write('print 7\n');
    await eventually(() => expect(seen.stdout).toContain('"value":7'));
    type('print 8; break store; continue');
    controller.replaceTarget(guest('fresh: bra.s fresh').target);
    child.stdin.write('print pc == fresh\n');
    await eventually(() => expect(seen.stdout).toContain('"value":1'));
    controller.end('finished');
    const { status, stdout, stderr } = await ended;
    expect(objects(stdout).map(({ command, event, reason }) => [command, event, reason].join())).toEqual([
      'print,,',
      ',stopped,breakpoint',
      'print,,',
    ]);
    expect([status, stderr]).toEqual([0, 'the screen has reloaded its program\nthe screen has ended\n']);
  });

  it('ends a waiting continue with the real stop', async () => {
    const { type, controller } = await hosted();
    const { ended } = attach(['--json', '-x', 'continue; print pc == store']);
    await eventually(() => expect(controller.running).toBe(true));
    type('break store; continue');
    const { status, stdout } = await ended;
    expect([status, ...objects(stdout)]).toMatchObject([0, { reason: 'breakpoint' }, { value: 1 }]);
  });

  it.each([
    ['a step', ({ type }) => type('step')],
    ['a pause', ({ controller }) => controller.pause()],
    ['the end', ({ controller }) => controller.end('SIGTERM')],
  ])('fails when %s cuts its last command short', async (_, cut) => {
    const host = await hosted();
    const { ended } = attach(['-x', 'frame 100000']);
    await eventually(() => expect(host.controller.running).toBe(true));
    cut(host);
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('cut short') });
  });

  it('interrupts its command on Ctrl-C, and says where', async () => {
    const { controller, stops } = await hosted();
    const { child, ended } = attach(['-x', 'continue; print 12345']);
    await eventually(() => expect(controller.running).toBe(true));
    child.kill('SIGINT');
    expect(await ended).toEqual({
      status: 130,
      stdout: expect.stringMatching(/^paused at .*\n$/),
      stderr: '',
    });
    expect(stops).toEqual(['interrupted']);
  });

  it('streams sound as WAV, with no commands and nothing to read', async () => {
    const { controller, target, type } = await hosted();
    const { child, seen, ended } = attach(['--audio', '-']);
    child.stdin.end();
    await eventually(() => expect(target.machine.ports.isRecording).toBe(true));
    type('frame 10');
    await eventually(() => expect(seen.stdout.length).toBeGreaterThan(9 * 882 * 4));
    controller.end('finished');
    const { status, stdout } = await ended;
    expect([status, stdout.slice(0, 4), stdout.slice(36, 40), stdout.length % 4]).toEqual([
      0,
      'RIFF',
      'data',
      0,
    ]);
  });
});

describe('a client', () => {
  it('that dies in a command leaves the program running', async () => {
    const { controller, type, stops, target } = await hosted();
    type('continue');
    const { socket } = await joined({ wantsSound: true });
    send(socket, { kind: 'typed', line: 'break 2; frame 100000' });
    await eventually(() => expect(target.breakpoints.all).toHaveLength(1));
    socket.destroy();
    await eventually(() => expect(target.machine.ports.isRecording).toBe(false));
    expect([controller.running, stops]).toEqual([true, []]);
  });

  it('that does not read has its script held, and loses none of it', async () => {
    const { controller, target, type, stops } = await hosted();
    const { socket, readUpTo } = await joined();
    send(socket, { kind: 'script', lines: ['break 2', ...Array(12).fill('mem 0 $10000'), 'break 4'] });
    await eventually(() => expect([target.breakpoints.all.length, controller.running]).toEqual([1, false]));
    type('step');
    expect(stops).toEqual(['done']);
    const replies = await readUpTo(isFinish);
    expect(replies.filter(({ kind }) => kind === 'outcome')).toHaveLength(14);
    expect(replies.at(-1).finish).toBe('done');
  });

  it('that does not read misses a flood, and is told so', async () => {
    const { type, stops } = await hosted();
    const { readUpTo } = await joined();
    type(`speed warp; log store "${'x'.repeat(1000)}"; frame 10`);
    await eventually(() => expect(stops).toEqual(['done']));
    const replies = await readUpTo(({ kind }) => kind === 'news');
    expect(replies.at(-1).lines[0]).toMatch(/left out/);
    expect(replies.map(({ kind }) => kind)).not.toContain('stopped');
  });

  it.each([
    ['too long a message', Buffer.from('GET / HTTP/1.1\r\n'), /over 64 MiB/],
    ['a damaged one', Buffer.of(0, 0, 0, 1, 0), /damaged/],
  ])('that sends %s is dismissed, and the screen goes on', async (_, bytes, why) => {
    const { controller } = await hosted();
    const { socket, readUpTo } = await joined();
    socket.write(bytes);
    expect((await readUpTo(() => true))[0].why).toMatch(why);
    expect(controller.hasEnded).toBe(false);
  });

  it('of another version is told so', async () => {
    await hosted();
    await expect(joined({ protocol: 0 })).rejects.toThrow(/another version/);
  });

  it("gets completions from the program's names", async () => {
    await hosted(COUNTER);
    const { socket, readUpTo } = await joined();
    send(socket, { kind: 'complete', line: 'break sto' });
    expect((await readUpTo(() => true))[0].lines).toEqual(['break store']);
  });
});
