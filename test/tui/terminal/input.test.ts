import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { InputDecoder } from '../../../src/tui/terminal/input.ts';

const events: string[] = [];
const decoder = new InputDecoder({
  key: (name) => events.push(name),
  mouse: ({ action, button, x, y }) => events.push(`${action} ${button} ${x},${y}`),
  acknowledged: () => events.push('acknowledged'),
  keyChanged: (change) => events.push(change ? `${change.key} ${change.down ? 'down' : 'up'}` : 'all up'),
  answered: (answer) => events.push(answer),
});

/** A number among the chunks is a wait in milliseconds. */
function decode(...chunks: (string | number)[]): string[] {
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
  '\x1b': 'ESCAPE',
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
  '\x1b[M#q!': 'release left 80,0',
});

describe('terminal input', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it('gives the same events however the bytes are cut', () => {
    const property = fc.property(fc.array(fc.constantFrom(...known)), fc.array(fc.nat(12)), (sent, sizes) => {
      const characters = [...sent.map(([bytes]) => bytes).join('')];
      const chunks = [...sizes, Infinity].map((size) => characters.splice(0, size).join(''));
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

  it('takes CR, LF and CRLF each for one Enter', () => {
    expect(decode('a\rb\nc\r', '\nd').join()).toBe('a,ENTER,b,ENTER,c,ENTER,d');
  });

  it('makes no keys of replies that it did not ask for, nor of an abandoned sequence', () => {
    expect(decode('\x1b[62;4R\x1b[0;5n', '\x1b[12', 2000, 'q')).toEqual(['q']);
  });
});
