import { describe, expect, it, vi } from 'vitest';
import { colourMatcher, guessColourDepth } from '../../../../src/clients/screen/terminal/colours.ts';

describe('the guess at the terminal', () => {
  it.each([
    [{ TERM: 'xterm-256color', SSH_CONNECTION: 'yes' }, 'truecolor'],
    [{ TERM: 'xterm' }, 'truecolor'],
    [{ TERM: 'screen', TMUX: 'yes' }, 'truecolor'],
    [{ TERM: 'tmux-256color' }, 'truecolor'],
    [{ TERM: 'alacritty' }, 'truecolor'],
    [{ TERM: 'rxvt-unicode-256color', COLORTERM: 'truecolor' }, 'truecolor'],
    [{ TERM: 'rxvt-unicode-256color' }, '256'],
    [{ TERM: 'screen-256color', STY: '1.tty' }, '256'],
    [{ TERM: 'xterm-256color', TERM_PROGRAM: 'Apple_Terminal' }, '256'],
    [{ TERM: 'linux' }, '16'],
    [{}, 'truecolor'],
  ])('takes %j for %s', (environment, depth) => {
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    expect(guessColourDepth()).toBe(depth);
  });
});

describe('colour matching', () => {
  it('finds the cube and the greys of 256 colours', () => {
    const colours = [0x000000, 0xff0000, 0x0088ff, 0x444444, 0xffffff];
    expect(colours.map(colourMatcher('256'))).toEqual([16, 196, 33, 238, 231]);
  });

  it('keeps the hue in 16 colours', () => {
    const colours = [0x111111, 0xaa0011, 0x00bb00, 0x0000aa, 0xffff44, 0xffffff];
    expect(colours.map(colourMatcher('16'))).toEqual([0, 1, 2, 4, 11, 15]);
  });
});
