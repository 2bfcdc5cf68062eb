import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { InputDecoder } from '../../../../src/clients/screen/terminal/input.ts';

const events: string[] = [];
const listener = {
  pasted: (text) => events.push(`pasted ${text}`),
  key: (name) => events.push(name),
  mouse: ({ action, button, x, y }) => events.push(`${action} ${button} ${x},${y}`),
  acknowledged: () => events.push('acknowledged'),
  keyChanged: (change) => events.push(change ? `${change.key} ${change.down ? 'down' : 'up'}` : 'all up'),
  answered: (answer) => events.push(answer),
};
let decoder: InputDecoder;

/** A number among the chunks is a wait in milliseconds. */
function decode(...chunks: (string | Buffer | number)[]): string[] {
  for (const chunk of chunks) {
    if (typeof chunk === 'number') vi.advanceTimersByTime(chunk);
    else decoder.write(chunk);
  }
  vi.runAllTimers();
  return events.splice(0);
}

const known = Object.entries({
  s: 's',
  ' ': ' ',
  é: 'é',
  '\r': 'ENTER',
  '\t': 'TAB',
  '\x03': 'CTRL_C',
  '\x7f': 'BACKSPACE',
  '\x1bq': 'ALT_Q',
  '\x1bé': 'ALT_é',
  '\x1b\x1b[A': 'ALT_UP',
  '\x1b[[A': 'F1',
  '\x1b[3$': 'SHIFT_DELETE',
  '\x1bO5P': 'CTRL_F1',
  '\x1b[200~q\x1b[Aé\x1b\x1b[201~': 'pasted q\x1b[Aé\x1b',
  '\x1b[A': 'UP',
  '\x1bOB': 'DOWN',
  '\x1b[Z': 'SHIFT_TAB',
  '\x1b[20~': 'F9',
  '\x1b[21~': 'F10',
  '\x1b[23~': 'F11',
  '\x1b[0n': 'acknowledged',
  '\x1b[>84;0;0c': '\x1b[>84;0;0c',
  '\x1bP1$r0;48:2::1:2:3m\x1b\\': '\x1bP1$r0;48:2::1:2:3m\x1b\\',
  '\x1b]11;rgb:ffff/ffff/ffff\x07': '\x1b]11;rgb:ffff/ffff/ffff\x07',
  '\x1b[<0;11;5M': 'press left 10,4',
  '\x1b[<2;300;100m': 'release right 299,99',
  '\x1b[<35;1;1M': 'move none 0,0',
  '\x1b[<65;2;3M': 'wheelDown none 1,2',
  '\x1b[M q!': 'press left 80,0',
});

describe('terminal input', () => {
  beforeEach(() => {
    vi.useFakeTimers();
    decoder = new InputDecoder(listener, 'xterm-256color');
  });
  afterEach(() => void vi.useRealTimers());

  it('gives the same events however the bytes are cut', () => {
    const property = fc.property(fc.array(fc.constantFrom(...known)), fc.array(fc.nat(12)), (sent, sizes) => {
      const stream = [...Buffer.from(sent.map(([bytes]) => bytes).join(''))];
      const chunks = [...sizes, Infinity].map((size) => Buffer.from(stream.splice(0, size)));
      expect(decode(...chunks)).toEqual(sent.map(([, event]) => event));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('waits for the rest of a report that is held up', () => {
    expect(decode('\x1b[<0;1', 300, '1;5M')).toEqual(['press left 10,4']);
    expect(decode('\x1b', 300, '[0n')).toEqual(['ESCAPE', 'acknowledged']);
  });

  it("reads kitty's presses and releases, by the keys' places on an American keyboard", () => {
    decoder.reportsReleases = true;
    const sent = ['97u', '97;1:3u', '1092::97;2u', '57441;2u', 'D', '1;1:3D', '13~', '13;1:3u', 'O'];
    expect(decode(...sent.map((sequence) => `\x1b[${sequence}`)).join()).toBe(
      'a down,a up,a down,lshift down,LEFT down,LEFT up,F3 down,ENTER up,all up',
    );
    decoder.reportsReleases = false;
  });

  it.each([
    ['xterm', 'OP [1;2Q [1;5R [15;3~ [24;6~', 'F1 SHIFT_F2 CTRL_F3 ALT_F5 CTRL_SHIFT_F12'],
    [
      'xterm',
      'OH [1;7F [6;4~ OE Op Oy OM Ok Oo',
      'HOME CTRL_ALT_END ALT_SHIFT_PAGE_DOWN kp5 kp0 kp9 kpenter kpplus kpdivide',
    ],
    ['xterm', '[27;5;113~ [113;3u [97:65;2u [97;1:3u', 'CTRL_Q ALT_Q A'],
    [
      'xterm',
      '\t D 1 . \x7f \r \x01 \x1c \x1bOP',
      'ALT_TAB ALT_SHIFT_D ALT_1 ALT_. ALT_BACKSPACE ALT_ENTER CTRL_ALT_A CTRL_ALT_\\ ALT_F1',
    ],
    [
      'rxvt-unicode',
      '[11~ [7~ [8^ [2@ [a Od OA [25~ [34^',
      'F1 HOME CTRL_END CTRL_SHIFT_INSERT SHIFT_UP CTRL_LEFT UP SHIFT_F3 CTRL_SHIFT_F10',
    ],
    ['rxvt', 'OA [23$', 'CTRL_SHIFT_UP SHIFT_F11'],
    ['putty', '[14~ [1~ [4~ OP OQ Ol', 'F4 HOME END kpdivide kpplus'],
    ['putty-vt100', 'OP OT OX O[', 'F1 F5 F9 F12'],
    ['linux', '[[E [G \t [25~ [P', 'F5 kp5 SHIFT_TAB SHIFT_F1'],
  ])('under TERM=%s, reads Esc and %j', (term, sent, names) => {
    decoder = new InputDecoder(listener, term);
    expect(decode(...sent.split(' ').map((rest) => `\x1b${rest}`)).join(' ')).toBe(names);
  });

  it('tells Esc and Alt chords from the start of a sequence, by a pause or by what follows', () => {
    const keys = { '': 'ESCAPE', '[': 'ALT_[', ']': 'ALT_]', O: 'ALT_SHIFT_O', P: 'ALT_SHIFT_P', _: 'ALT__' };
    for (const [rest, name] of Object.entries(keys)) {
      expect(decode(`\x1b${rest}`, 300, 'q')).toEqual([name, 'q']);
      expect(decode(`\x1b${rest}\x1b[0n`)).toEqual([name, 'acknowledged']);
    }
    expect(decode('\x1b\x1b')).toEqual(['ALT_ESCAPE']);
  });

  it.each([
    '[99q',
    '[1;2;3 q',
    '[99~',
    '[[Z',
    'Oz',
    '_Gq=1\x1b\\',
    '^q\x1b\\',
    '[57428u',
    '[99999999u',
    '[M\x1b[I',
    '[201~',
  ])('drops Esc %j whole', (rest) => expect(decode(`\x1b${rest}s`)).toEqual(['s']));

  it("reads kitty's keypad and modifiers, whatever the locks and the text", () => {
    decoder.reportsReleases = true;
    const sent = ['57417;129u', '57427~', 'E', '57453u', '57358;65u', '97:65;66:2;65u', '1;1:3R', '57360u'];
    expect(decode(...sent.map((sequence) => `\x1b[${sequence}`)).join()).toBe(
      'kp4 down,kp5 down,kp5 down,ralt down,capslock down,a down,F3 up',
    );
  });

  it('mistakes no mouse button for another', () => {
    const reports = (...codes: string[]) =>
      decode(...codes.map((code) => code.replace(/(\d+)(.)/, '\x1b[<$1;1;1$2')))
        .join()
        .replaceAll(' 0,0', '');
    expect(reports('1M', '33M', '1m', '30M', '18m')).toBe(
      'press middle,move middle,release middle,press right,release right',
    );
    expect(reports('80M', '69M', '64m', '66M', '67M')).toBe('wheelUp none,wheelDown none');
    expect(reports('128M', '129M', '130m', '131M', '160M')).toBe('move none');
  });

  it('reads the old mouse report, whose release names no button and whose bytes are no UTF-8', () => {
    const report = (code: number) => Buffer.from([0x1b, 0x5b, 0x4d, 32 + code, 0xc3, 0xa9]);
    expect(decode(...[2, 128, 3, 3].map(report))).toEqual(['press right 162,136', 'release right 162,136']);
  });

  it('keeps a paste whole over pauses and answers, and ends one that is too long or has no end', () => {
    expect(decode('\x1b[200~q', 2000, '\x1b[0nq\x1b', 2000, '[201~s')).toEqual([
      'acknowledged',
      'pasted qq',
      's',
    ]);
    expect(decode('\x1b[200~', ...Array(300).fill('q'.repeat(4096)), '\x1b[201~')).toEqual([
      'pasted undefined',
    ]);
    expect(decode('\x1b[200~q', 6000, 's')).toEqual(['pasted q', 's']);
  });

  it('takes CR, LF and CRLF each for one Enter', () => {
    expect(decode('a\rb\nc\r', '\nd').join()).toBe('a,ENTER,b,ENTER,c,ENTER,d');
  });

  it('makes no keys of replies that it did not ask for, nor of an abandoned sequence', () => {
    expect(decode('\x1b[62;4R\x1b[0;5n', '\x1b[12', 2000, 'q')).toEqual(['q']);
  });
});
