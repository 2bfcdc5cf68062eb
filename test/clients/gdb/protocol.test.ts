import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { serve } from '../../../src/clients/gdb/conversation.ts';
import { frame, PacketReader } from '../../../src/clients/gdb/packets.ts';
import { commandGroups } from '../../../src/commands/index.ts';
import { commandsOf } from '../../../src/commands/language/command.ts';
import { Controller } from '../../../src/controller/controller.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { HALFBRITE } from '../../cli/halfbrite.ts';
import { COUNTER, ENABLE_VBLANK, execute, guest, scratch } from '../../target/guest.ts';
import { client } from './client.ts';

function debugged(source = COUNTER) {
  const { target, value } = guest(source);
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serve(new Controller(target), { input, output });
  onTestFinished(() => void input.end());
  const at = (name) => value(name).toString(16);
  return { ...client(input, output), input, served, value, at };
}

describe('packets', () => {
  it('have the checksum that the protocol gives them', () => expect(frame('OK')).toBe('$OK#9a'));

  it('carry any bytes, however they are cut up', () =>
    fc.assert(
      fc.property(fc.uint8Array(), fc.nat(), (bytes, cut) => {
        const text = Buffer.from(bytes).toString('latin1');
        const [sent, reader] = [frame(text), new PacketReader()];
        const pieces = [sent.slice(0, cut % sent.length), sent.slice(cut % sent.length)];
        expect(pieces.flatMap((piece) => [...reader.read(piece)])).toEqual([{ kind: 'packet', text }]);
      }),
      { seed: 1 },
    ));

  it('are asked for again when damaged, and get an answer when malformed or unknown', async () => {
    const { send, ask } = debugged();
    expect(await send('$g#00')).toBe('again');
    for (const text of ['mzz', 'p99', 'M100,2:00', 'Z0,101,2', 'Mf00000,1:00'])
      expect(await ask(text)).toBe('E01');
    expect(await ask('vFile:open:00,0,0')).toBe('');
  });

  it('are not looked for in an HTTP request', async () => {
    const { input, served, value } = debugged();
    input.write(`POST / HTTP/1.1\r\n\r\n${frame('P1=00000007')}`);
    expect([await served, value('d1')]).toEqual([false, 0]);
  });
});

it('describes the registers, and reads and writes them and memory', async () => {
  const { ask, value, at } = debugged();
  expect(await ask('qXfer:features:read:target.xml:0,fff')).toMatch(
    /^l.*m68k.core.*"d0".*"fp".*"sp".*"ps".*"pc"/s,
  );
  expect((await ask('g')).slice(17 * 8, 18 * 8)).toBe(at('start').padStart(8, '0'));
  await ask('P3=fffffffe');
  await ask(`X${at('buffer')},3:#$}`);
  await ask(`M${at('buffer+4')},2:abcd`);
  expect([value('d3'), await ask('p3'), await ask(`m${at('buffer')},6`)]).toEqual([
    2 ** 32 - 2,
    'fffffffe',
    '23247d00abcd',
  ]);
});

it('runs to breakpoints, forwards and back', async () => {
  const { ask, value, at } = debugged();
  await ask(`Z0,${at('store')},2`);
  for (const [packet, d0] of [
    ['c', 1],
    ['vCont;c', 2],
    ['bc', 1],
  ]) {
    expect([await ask(packet), value('d0')]).toEqual([expect.stringMatching(/^T05swbreak/), d0]);
  }
  await ask(`z0,${at('store')},2`);
  expect([await ask('bs'), value('pc')]).toEqual(['T05thread:1;', value('loop')]);
  expect(await ask('bc')).toContain('replaylog:begin');
});

it('stops after a watched write, and before it when going back', async () => {
  const { ask, value, at } = debugged();
  await ask(`Z2,${at('total')},4`);
  await ask('c');
  expect([await ask('c'), value('[total].l')]).toEqual([`T05watch:${at('total')};thread:1;`, 2]);
  expect([await ask('bc'), value('[total].l'), value('pc')]).toEqual([
    expect.stringContaining('watch'),
    1,
    value('store'),
  ]);
});

it('steps past an interrupt in both directions', async () => {
  const { ask, value, monitor } = debugged(
    `start: ${ENABLE_VBLANK}\nidle: stop #$2000\nwoken: nop\nlast: bra.s idle\nvblank: move.w #$20,$dff09c\n rte`,
  );
  await monitor('until last; until idle');
  const places = [];
  for (const packet of ['s', 's', 'bs', 'bs']) places.push((await ask(packet), value('pc')));
  expect(places).toEqual(['woken', 'last', 'woken', 'idle'].map(value));
});

it('can be interrupted', async () => {
  const { ask, input } = debugged();
  const stopped = ask('c');
  setImmediate(() => input.write('\x03'));
  expect(await stopped).toMatch(/^T02/);
});

it.each([
  ['moveq #5,d0\n rts', 'W05'],
  ['illegal', 'T04thread:1;'],
  ['moveq #0,d0\n divu d0,d1', 'T08thread:1;'],
  ['move.w 1,d0', 'T0athread:1;'],
])('tells how "%s" ends', async (code, reply) =>
  expect(await debugged(`start: ${code}`).ask('c')).toBe(reply),
);

describe('a port', () => {
  it('serves gdb on loopback, refuses it files, and closes when it leaves', async () => {
    const file = scratch();
    const child = spawn(process.execPath, [HALFBRITE, 'gdb', '--port', '0'], { cwd: file() });
    onTestFinished(() => void child.kill());
    const [, host, port] = /([\d.]+):(\d+)/.exec(String((await once(child.stderr, 'data'))[0])) ?? [];
    expect(host).toBe('127.0.0.1');
    const socket = connect(Number(port), host);
    const { ask, monitor } = client(socket, socket);
    expect(await monitor('print 6*7')).toContain('42');
    for (const line of ['dump', 'print 1; savemem a 0 1', 'label a 0', 'source a'])
      expect(await monitor(line)).toContain('cannot be given through a port');
    await ask('D');
    expect([(await once(child, 'exit'))[0], fs.readdirSync(file())]).toEqual([0, []]);
  });

  it("gives only commands that leave alone all files but the program's own", () => {
    const target = openTarget({ sample: 'realm' });
    const [read, draft] = ['read', 'draft'].map((method) => vi.spyOn(target.files, method));
    for (const { example } of commandsOf(commandGroups).filter(({ usesNoFiles }) => usesNoFiles)) {
      target.runner.frameLimit = target.machine.frame + 1;
      expect([...execute(target, example.split(';').at(-1))]).not.toEqual([]);
    }
    expect(read.mock.calls.filter(([file]) => file !== path.resolve('samples/realm/realm.s'))).toEqual([]);
    expect(draft).not.toHaveBeenCalled();
  });
});
