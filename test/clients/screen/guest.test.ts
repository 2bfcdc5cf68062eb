import { expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { MOTOR_ON, transfer } from '../../chipset/floppy.ts';
import { readingKeys } from '../../chipset/keys.ts';
import { RESULTS, romOf } from '../../machine/guest.ts';
import { drive, execute, scratch } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

test('i gives the Amiga every key until Ctrl-]', async () => {
  const file = scratch({ rom: romOf(readingKeys()).rom });
  const screen = new FakeTerminal(120, 40, 'speed warp', { rom: file('rom') });
  screen.type('iqq\x03\x1a\x1b[A');
  await screen.shows('go to the Amiga');
  const codes = [0x10, 0x90, 0x10, 0x90, 0x63, 0x33, 0xb3, 0xe3, 0x63, 0x31, 0xb1, 0xe3, 0x4c, 0xcc];
  await eventually(() => expect([...screen.target.machine.peekBytes(RESULTS, codes.length)]).toEqual(codes));
  screen.type('\x1d ');
  await screen.shows('Paused');
});

test("the drive's light shows its motor, and quitting with unsaved writes takes a second q", async () => {
  const file = scratch({ rom: romOf(MOTOR_ON + transfer('write', 10)).rom, disk: Buffer.alloc(901_120) });
  const screen = new FakeTerminal(80, 24, 'speed warp; frame 30', { rom: file('rom'), file: file('disk') });
  await screen.shows('Paused');
  await screen.shows('● df0:00');
  screen.type('q');
  await screen.shows('Unsaved disk writes');
  screen.type('q');
  expect(await screen.ended).toBeUndefined();
});

test('a terminal that tells of releases holds keys for as long as they are down', async () => {
  const file = scratch({ rom: romOf(readingKeys()).rom });
  const screen = new FakeTerminal(120, 40, 'speed warp', { rom: file('rom') });
  const received = (...codes: number[]) =>
    eventually(() => expect([...screen.target.machine.peekBytes(RESULTS, codes.length)]).toEqual(codes));
  screen.type('\x1b[?0ui');
  await eventually(() => expect(screen.latest).toContain('\x1b[>15u'));
  screen.type('\x1b[113u\x1b[113;1:2u\x1b[A');
  const { frame } = screen.target.machine;
  await eventually(() => expect(screen.target.machine.frame).toBeGreaterThan(frame + 60));
  await received(0x10, 0x4c, 0);
  screen.type('\x1b[113;1:3u\x1b[93;5u');
  await received(0x10, 0x4c, 0x90, 0xcc);
  await eventually(() => expect(screen.latest).toContain('\x1b[<u'));
});

test.each([
  ['timed holds', '', '\x1b[C ', ''],
  ['releases', '\x1b[?0u', '\x1b[C\x1b[32u', '\x1b[1;1:3C\x1b[32;1:3u'],
])('p makes a joystick of the arrows and Space, by %s', async (_, answer, down, up) => {
  const file = scratch({ rom: romOf('idle: bra.s idle').rom });
  const screen = new FakeTerminal(120, 40, 'frame', { rom: file('rom') });
  const { machine } = screen.target;
  const stick = () => ({
    right: (machine.peek(0xdff00c, 2) & 2) !== 0,
    fire: machine.peek(0xbfe001, 1) < 0x80,
  });
  const after = async (keys: string, frames: number) => {
    await screen.press(keys);
    Array.from(execute(screen.target, `frame ${frames}`));
    return stick();
  };
  await screen.shows('Paused');
  await screen.press(`${answer}p`);
  expect(await after(down, 4)).toEqual({ right: true, fire: true });
  expect(await after(up, 20)).toEqual({ right: false, fire: false });
});

test.each([
  ['Alt chords', '\x1bx\x1b!', [0x64, 0x32, 0xb2, 0xe4, 0x64, 0x60, 0x01, 0x81, 0xe0, 0xe4]],
  ['a paste', '\x1b[200~Qé\x1d\r\n\x1b[201~', [0x60, 0x10, 0x90, 0xe0, 0x44, 0xc4]],
  ['a paste that Esc cuts short', '\x1b[200~qqq\x1b[201~\x1b[27u', [0x10, 0x90, 0x45, 0xc5]],
])('the Amiga gets %s', async (_, sent, codes) => {
  const file = scratch({ rom: romOf(readingKeys()).rom });
  const screen = new FakeTerminal(120, 40, 'speed warp', { rom: file('rom') });
  screen.type(`i${sent}`);
  await eventually(() => expect([...screen.target.machine.peekBytes(RESULTS, codes.length)]).toEqual(codes));
});

test('neither a paste nor an Alt chord works the keys of the debugger, and the console runs pasted lines', async () => {
  const file = scratch({ rom: romOf('idle: bra.s idle').rom });
  const screen = new FakeTerminal(120, 40, 'frame', { rom: file('rom') });
  await screen.shows('Paused');
  const { cycle } = screen.target.machine;
  screen.type('\x1bs\x1bq');
  screen.paste('sq\x03');
  await screen.shows('Not pasted');
  screen.type(':\x1bq');
  screen.paste('print\t6*7\r\rprint 7*7\rprint 8');
  await screen.shows('$2a = 42');
  await screen.shows('$31 = 49');
  screen.type('*8\r');
  await screen.shows('$40 = 64');
  expect(screen.target.machine.cycle).toBe(cycle);
});

test('the middle button grounds pin 5 of port 0', () => {
  const { run, value } = drive(openTarget({ rom: scratch({ rom: romOf('idle: bra.s idle').rom })('rom') }));
  run('wire button middle down');
  expect(value('[$dff016].w')).toBe(0x5400);
  run('wire button middle up');
  expect(value('[$dff016].w')).toBe(0x5500);
});

test('typing does not overtake a click', async () => {
  const file = scratch({ rom: romOf(readingKeys()).rom });
  const screen = new FakeTerminal(120, 40, 'frame', { rom: file('rom') });
  const { target } = screen;
  await screen.shows('Paused');
  target.pointer.moveTo(100, 100);
  target.pointer.setButton('left', true);
  await screen.press('iq');
  const after = (frames: number) => {
    Array.from(execute(target, `frame ${frames}`));
    return [target.pointer.busy, target.machine.peek(RESULTS, 1)];
  };
  expect(after(20)).toEqual([true, 0]);
  expect(after(60)).toEqual([false, 0x10]);
});
