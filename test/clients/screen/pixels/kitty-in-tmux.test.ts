/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import { expect, it } from 'vitest';
import { KittyInTmux } from '../../../../src/clients/screen/pixels/kitty-in-tmux.ts';
import type { Patch } from '../../../../src/clients/screen/pixels/protocol.ts';

const redAt = (x: number): Patch => ({
  cells: { x, y: 1, width: 2, height: 2 },
  width: 4,
  height: 4,
  palette: [0xf00],
  samples: Uint16Array.of(0),
  lefts: Int32Array.of(0, 4),
  rowStarts: new Int32Array(4),
});

it("kitty's images pass through tmux, and show where placeholders of their colour are written", () => {
  const kitty = new KittyInTmux({ width: 10, height: 4 });
  const output = kitty.encode(redAt(3));
  const passed = /^\x1bPtmux;\x1b\x1b_Ga=T,f=100,i=(\d+),c=2,r=2,U=1,q=2,m=0;[\w+/=]+\x1b\x1b\\\x1b\\(.*)$/s;
  const [, image, text] = passed.exec(output) ?? expect.fail(output);
  const row = (accent: string) => `\u{10eeee}${accent}\u0305\u{10eeee}${accent}\u030d`;
  const colour = [+image >> 16, (+image >> 8) & 255, +image & 255].join(';');
  expect(text).toBe(`\x1b[38;2;${colour}m\x1b[2;4H${row('\u0305')}\x1b[3;4H${row('\u030d')}\x1b[m`);

  kitty.sent(redAt(3).cells);
  for (let count = 0; count < 0x10000; count++)
    expect(kitty.sent(redAt(6).cells).includes(image)).toBe(false);
  expect(kitty.withdraw()).toContain(`a=d,d=I,i=${image},`);
});
