import { expect, it } from 'vitest';
import { Graphics } from '../../../../src/clients/screen/terminal/graphics.ts';
import { readOutside } from '../../../../src/clients/screen/terminal/tmux.ts';

it.each([
  ['sixel', 'bpaste,RGB,sixel,title|XTerm(379)|off|8|17'],
  [undefined, 'bpaste,RGB,title|XTerm(379)|on|8|17'],
  ['kitty', 'bpaste,RGB|kitty(0.28.1)|on|8|17'],
  ['kitty', 'bpaste,RGB|ghostty 1.1.3|all|8|17'],
  [undefined, 'bpaste,RGB|kitty(0.28.1)|off|8|17'],
  [undefined, 'bpaste,RGB|kitty(0.26.5)|on|8|17'],
])('a tmux with sixel has %s pixels in the terminal %s', (best, told) => {
  const graphics = new Graphics();
  for (const answer of ['\x1b[>84;0;0c', '\x1b[?1;2;4c']) graphics.learn(answer, { width: 120, height: 40 });
  graphics.learnOutside(readOutside(`${told}\n`) ?? expect.fail());
  expect([graphics.best, graphics.cell]).toEqual([best, { width: 8, height: 17 }]);
});

it('a tmux with no terminal attached tells nothing', () => {
  expect(readOutside('||off||\n')).toBeUndefined();
});
