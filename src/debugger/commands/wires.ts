/** Input as the machine gets it: at once, and with no steering. `history save` writes these. */
import { command, type Report } from '../language/command.ts';
import { choice, integer, oneOrMore } from '../language/parameters.ts';
import { push } from './keys.ts';

const position = choice(['down', 'up']);
const counts = (usage: string) => integer(usage, -255, 255);
const SILENT: Report = {};

export const wireCommands = [
  command({
    name: 'wire key',
    usesNoFiles: true,
    parameters: [integer('CODE', 0, 0x7f), position],
    summary: "Move a key at once, by the Amiga's number for it",
    example: 'wire key $40 down',
    run: ({ machine }, key, moved) => (machine.ports.setKey(key, moved === 'down'), SILENT),
  }),
  command({
    name: 'wire mouse',
    usesNoFiles: true,
    parameters: [counts('DX'), counts('DY')],
    summary: "Turn the mouse's counters at once",
    example: 'wire mouse 10,-4',
    run: ({ machine }, dx, dy) => (machine.ports.moveMouse(dx, dy), SILENT),
  }),
  command({
    name: 'wire button',
    usesNoFiles: true,
    parameters: [choice(['left', 'right']), position],
    summary: 'Move a mouse button at once',
    example: 'wire button left down',
    run: ({ machine }, button, moved) => (machine.ports.setMouseButton(button, moved === 'down'), SILENT),
  }),
  command({
    name: 'wire joy',
    usesNoFiles: true,
    parameters: [push],
    summary: 'Close these switches of a joystick at once, and open its others',
    example: 'wire joy port1 up fire',
    run: ({ machine }, { port, switches }) => (machine.ports.setJoystick(port, new Set(switches)), SILENT),
  }),
  command({
    name: 'wire serial',
    usesNoFiles: true,
    parameters: [oneOrMore(integer('BYTE', 0, 255))],
    summary: 'Put bytes on the serial line at once, as far as it has room',
    example: 'wire serial 104 105',
    run: ({ machine }, bytes) => (machine.ports.sendSerial(Uint8Array.from(bytes)), SILENT),
  }),
];
