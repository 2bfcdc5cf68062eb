import { describe, expect, it, vi } from 'vitest';
import { Abilities } from '../../../../src/clients/screen/terminal/abilities.ts';

function told(answers: string[], environment: Record<string, string> = {}): Abilities {
  vi.unstubAllEnvs();
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  const abilities = new Abilities();
  for (const answer of answers) abilities.learn(answer);
  return abilities;
}

const setting = (parameters: string) => `\x1bP1$r${parameters}m\x1b\\`;
const TMUX = '\x1b[>84;0;0c';

describe("the terminal's answers", () => {
  it.each([
    [['\x1b[>41;379;0c', setting('0;48:2::1:2:3')], 'linux', 'truecolor'],
    [[setting('48;2;1;2;3')], 'rxvt-unicode-256color', 'truecolor'],
    [[setting('0;48;5;16')], 'xterm-256color', '256'],
    [[setting('0')], 'xterm-256color', 'truecolor'],
    [['\x1b[>1;95;0c'], 'xterm-256color', '256'],
    [['\x1b[>83;40900;0c'], 'screen', '256'],
    [[TMUX], 'screen', 'truecolor'],
    [[], 'linux', '16'],
  ])('%j under TERM=%s mean %s colours', (answers, TERM, colours) => {
    expect(told(answers, { TERM }).colours).toBe(colours);
  });

  it('cap the rate only behind a multiplexer, and most over SSH', () => {
    const remote = { SSH_CONNECTION: 'yes' };
    const caps = [told([], remote).rateCap, told([TMUX]).rateCap, told([TMUX], remote).rateCap];
    expect(caps).toEqual([Infinity, 1_000_000, 100_000]);
  });
});
