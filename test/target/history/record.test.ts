import fs from 'node:fs';
import { expect, it } from 'vitest';
import { Status } from '../../../src/commands/language/report.ts';
import { decodePng } from '../../../src/formats/pictures/png.ts';
import { guest, STRIPES } from '../guest.ts';

/** Each frame's size and palette, found by walking the file's blocks. */
function readGif(gif) {
  const frames = [];
  let at = 13;
  const table = (flags) =>
    flags & 0x80 ? gif.toString('hex', at, (at += 6 << (flags & 7))).match(/.{6}/g) : undefined;
  const global = table(gif[10]);
  while (gif[at] !== 0x3b) {
    if (gif[at] === 0x21) at += 2;
    else {
      const [width, height, flags] = [gif.readUInt16LE(at + 5), gif.readUInt16LE(at + 7), gif[at + 9]];
      at += 10;
      frames.push({ width, height, palette: new Set(table(flags) ?? global) });
      at++;
    }
    for (let length = 1; length > 0; at += length + 1) length = gif.readUInt8(at);
  }
  return { size: [gif.readUInt16LE(6), gif.readUInt16LE(8)], frames };
}

it('records a GIF in exact colours, as large as its largest frame', () => {
  const { run, file } = guest(STRIPES);
  expect(run(`record ${file('a.gif')} 6`)).toMatchObject({ frames: 6, frame: 6, reason: 'done' });
  const { size, frames } = readGif(fs.readFileSync(file('a.gif')));
  expect([size, frames.length, frames[5].height]).toEqual([[320, 256], 6, 200]);
  expect([...frames[5].palette]).toEqual(expect.arrayContaining(['001122', 'ff0000', '00ff00', '00ffff']));
});

it('records numbered files that equal dumps, up to a breakpoint', () => {
  const { run, file } = guest(STRIPES);
  expect(run(`frame 4; break idle if frame == 6; record ${file('f%02d.png')} 9`).frames).toBe(2);
  run(`expect screen ${file('f02.png')}`);
  expect(fs.readdirSync(file()).filter((name) => name.endsWith('.png'))).toEqual(['f01.png', 'f02.png']);
});

it('shows a screen that is not as expected, and where', () => {
  const { run, attempt, file } = guest(STRIPES);
  run(`frame 5; dump ${file('a.png')}; poke.b plane1 $8f; frame 2; dump ${file('b.png')}`);
  expect(attempt(`expect screen ${file('a.png')}`)).toMatchObject({
    status: Status.Failed,
    diff: file('a.diff.png'),
  });
  expect(fs.readFileSync(file('a.actual.png'))).toEqual(fs.readFileSync(file('b.png')));
  const marked = [...decodePng(fs.readFileSync(file('a.diff.png'))).entries()].filter(
    ([, rgb]) => rgb === 0xff00ff,
  );
  expect(marked).toEqual([[0, 0xff00ff]]);
});
