/** The keyboard, the joysticks and the serial line. */
import { quote } from '../../asm/errors.ts';
import { UserError } from '../../formats/errors.ts';
import { joystickSwitches } from '../../machine/ports.ts';
import { PRESS_FRAMES } from '../input/action-queue.ts';
import type { Push } from '../input/joysticks.ts';
import { chordNamed, chordTyping, keyNames } from '../input/key-names.ts';
import { command, type Report } from '../language/command.ts';
import { file, ArgumentReader, optional, required, UsageError } from '../language/parameters.ts';
import { delivering } from '../running/report.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';

const TYPING_FRAMES = 2;

const escapes: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  e: '\x1b',
  b: '\b',
  '\\': '\\',
};
const ESCAPES = '`\\n`, `\\r`, `\\t`, `\\b`, `\\e`, `\\\\` and `\\xHH` are escapes.';

const quotedText = required('"TEXT"', (input) =>
  input.word().replace(/\\(?:x([\da-f]{2})|(.))/gi, (whole, code?: string, letter = '') => {
    const character = code ? String.fromCharCode(parseInt(code, 16)) : escapes[letter];
    if (character === undefined) throw new UserError(`${quote(whole)} is no escape; a backslash is \\\\`);
    return character;
  }),
);

const chord = required('NAME', (input) => chordNamed(input.word()));

function readPush(input: ArgumentReader): Push {
  const words = input
    .take(/.*/s)
    .toLowerCase()
    .split(/[\s+,]+/);
  const switches = words
    .filter((word) => !/^port[01]$/.test(word))
    .map((word) => {
      const name = joystickSwitches.find((candidate) => candidate === word);
      if (!name) throw new UsageError(`${quote(word)} is not one of ${joystickSwitches.join(', ')}`);
      return name;
    });
  return { port: words.includes('port0') ? 0 : 1, switches };
}

export const push = required('SWITCH...', readPush);

function sendSerial({ serialInput }: Session, bytes: Uint8Array): Report {
  serialInput.send(bytes);
  return { data: { length: bytes.length }, lines: [`${counted(bytes.length, 'byte')} on the way`] };
}

export const keyCommands = [
  command({
    name: 'key',
    usesNoFiles: true,
    parameters: [chord],
    summary: `Hold a key for ${PRESS_FRAMES} frames and release it`,
    details:
      `NAME is the character on the key, or one of ${keyNames.join(', ')}. \`+\` joins keys, as in \`ctrl+c\`. ` +
      'A breakpoint stops it early, and the release still comes when it was due.',
    example: 'key space',
    run(session, keys) {
      session.keyboard.press(keys, PRESS_FRAMES);
      return delivering(session, session.keyboard);
    },
  }),
  command({
    name: 'key hold',
    usesNoFiles: true,
    parameters: [chord],
    summary: 'Press a key, and leave it down',
    example: 'key hold left; frame 50',
    run(session, keys) {
      session.keyboard.hold(keys);
      return delivering(session, session.keyboard);
    },
  }),
  command({
    name: 'key release',
    usesNoFiles: true,
    parameters: [chord],
    summary: 'Let go of a key',
    example: 'key hold left; frame 50; key release left',
    run(session, keys) {
      session.keyboard.release(keys);
      return delivering(session, session.keyboard);
    },
  }),
  command({
    name: 'type',
    usesNoFiles: true,
    parameters: [quotedText],
    summary: 'Type text on an American keyboard',
    details: `${ESCAPES} \`\\n\` is Return.`,
    example: 'type "dir df0:\\n"',
    run(session, text) {
      const chords = [...text.replace(/\r\n?/g, '\n')].map((character) => {
        const keys = chordTyping(character);
        if (!keys) throw new UserError(`no key types ${quote(character)}`);
        return keys;
      });
      for (const keys of chords) session.keyboard.press(keys, TYPING_FRAMES);
      return delivering(session, session.keyboard);
    },
  }),
  command({
    name: 'joy',
    usesNoFiles: true,
    parameters: [push],
    summary: `Push the joystick for ${PRESS_FRAMES} frames and let go`,
    details: `The switches are ${joystickSwitches.join(', ')}. With \`port0\` among them, it is the joystick in the mouse's port.`,
    example: 'joy up right fire',
    run(session, switches) {
      session.joysticks.hold(switches, PRESS_FRAMES);
      session.joysticks.release(switches);
      return delivering(session, session.joysticks);
    },
  }),
  command({
    name: 'joy hold',
    usesNoFiles: true,
    parameters: [push],
    summary: 'Push the joystick, and leave it there',
    example: 'joy hold left; frame 50',
    run(session, switches) {
      session.joysticks.hold(switches);
      return delivering(session, session.joysticks);
    },
  }),
  command({
    name: 'joy release',
    usesNoFiles: true,
    parameters: [optional(push)],
    summary: "Let go of some of the joystick's switches, or all",
    example: 'joy hold left fire; joy release fire',
    run(session, switches: Push = { port: 1, switches: [] }) {
      session.joysticks.release(switches);
      return delivering(session, session.joysticks);
    },
  }),
  command({
    name: 'serial',
    usesNoFiles: true,
    parameters: [quotedText],
    summary: "Send text to the guest's serial port",
    details: `It arrives in Latin-1 while the machine runs, as fast as the guest takes it. ${ESCAPES}`,
    example: 'serial "help\\r"',
    run(session, text) {
      const beyond = /[^\0-\xff]/u.exec(text);
      if (beyond) throw new UserError(`Latin-1 has no ${quote(beyond[0])}`);
      return sendSerial(session, Buffer.from(text, 'latin1'));
    },
  }),
  command({
    name: 'serial file',
    parameters: [file()],
    summary: "Send a file's bytes to the guest's serial port",
    example: 'serial file setup.txt',
    run: (session, file) => sendSerial(session, session.files.read(file)),
  }),
];
