import { expect, test } from 'vitest';
import { MOTOR_ON, transfer } from '../chipset/floppy.ts';
import { readingKeys } from '../chipset/keys.ts';
import { scratch } from '../debugger/guest.ts';
import { RESULTS, romOf } from '../machine/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

test('i gives the Amiga every key until Ctrl-]', async () => {
  const file = scratch({ rom: romOf(readingKeys()).rom });
  const screen = new FakeTerminal(120, 40, 'speed warp', { rom: file('rom') });
  screen.type('iqq\x03\x1a\x1b[A');
  await screen.shows('go to the Amiga');
  const codes = [0x10, 0x90, 0x10, 0x90, 0x63, 0x33, 0xb3, 0xe3, 0x63, 0x31, 0xb1, 0xe3, 0x4c, 0xcc];
  await eventually(() => expect([...screen.session.machine.peekBytes(RESULTS, codes.length)]).toEqual(codes));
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
