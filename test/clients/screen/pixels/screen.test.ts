import { describe, expect, it } from 'vitest';
import { eventually, FakeTerminal } from '../fake-terminal.ts';
import { Glass } from './glass.ts';

const CELL = { width: 8, height: 16 };
const SIXEL_ANSWERS = '\x1b[6;16;8t\x1b[?62;4c';

async function paused(commands = '', answers = SIXEL_ANSWERS): Promise<FakeTerminal> {
  const screen = new FakeTerminal(120, 40, `speed warp; frame 100; ${commands}`, { sample: 'realm' });
  await screen.shows('Paused');
  await screen.press(answers);
  return screen;
}

/** The top left of each pixel at twice the size, from what has been sent since the terminal was last cleared. */
function shown(screen: FakeTerminal): number[] {
  const glass = new Glass({ width: 960, height: 640 }, CELL);
  glass.write(screen.latest.split('\x1b[2J').at(-1) ?? '');
  const { pixels } = glass;
  return Array.from(
    { length: 320 * 200 },
    (_, at) => pixels[Math.floor(at / 320) * 2 * 960 + (at % 320) * 2],
  );
}

const showsFrame = (screen: FakeTerminal) =>
  eventually(() => expect(shown(screen).join()).toBe(screen.target.picture('window').colours.join()));

describe('real pixels on the screen', () => {
  it('are offered, come on one key beside the same panes, and are remembered', async () => {
    const first = await paused();
    await first.shows('at 25% Shift-g: sixel');
    first.type('G');
    await first.shows('320x200 at 200% sixel');
    await first.shows('Registers');
    await showsFrame(first);
    const second = await paused();
    await second.shows('at 200% sixel');
    second.type('G');
    await second.shows('half blocks');
    await (await paused()).shows('at 25% Shift-g: sixel');
  });

  it('leave the blocks in a terminal that tells of none, unless a protocol is named', async () => {
    const screen = await paused('cells pixels', '');
    await screen.shows('no pixels here');
    screen.type(':cells iterm\r');
    await showsFrame(screen);
  });

  it('name the very pixel that is clicked, and give the mouse and the images back at the end', async () => {
    const screen = await paused('cells kitty');
    await showsFrame(screen);
    screen.type('\x1b[?1016;1$y');
    screen.click(2 * 123, 2 * 45 + 1);
    await screen.shows('Pixel 123,45 is');
    screen.latest = '';
    screen.type('q');
    await screen.ended;
    expect(screen.latest).toContain('\x1b_Ga=d,d=A,q=2\x1b\\\x1b[?1016l');
  });

  it('show a bitmap too', async () => {
    const screen = await paused('cells sixel; bitmap 0 64x64');
    await screen.shows(/64x64 at [2-9]00% sixel/);
  });
});
