// Our painter against terminal-kit's ScreenBufferHD with delta, on the same frames.
import termkit from 'terminal-kit';
import { Writable } from 'node:stream';
import type { Dimensions } from '../../src/base/geometry.ts';
import { Painter } from '../../src/clients/screen/picture/painter.ts';
import { Resampler } from '../../src/clients/screen/picture/resample.ts';
import { Viewport, type Image, type Projection } from '../../src/clients/screen/picture/viewport.ts';
import { blockSets } from '../../src/formats/pictures/blocks.ts';

export interface Cost {
  readonly bytes: number;
  readonly cpuMs: number;
}

/** Returns the bytes that it sent for the frame. */
type Encoder = (frame: number) => number;

/** Its time includes scaling the picture and making the bytes. */
function ours(placements: readonly Projection[], size: Dimensions): Encoder {
  const painter = new Painter(blockSets.half, 'truecolor', size);
  return (frame) => {
    painter.show([placements[frame]]);
    return painter.paint().length;
  };
}

/** It is handed the picture already scaled, and only the cells that changed are put into its buffer. */
function terminalKit(placements: readonly Projection[], size: Dimensions): Encoder {
  let sent = 0;
  const stdout = new Writable({
    write(bytes: Buffer, _encoding, done) {
      sent += bytes.length;
      done();
    },
  }) as unknown as NodeJS.WriteStream;
  const name = 'xterm-truecolor';
  const terminal = termkit.createTerminal({ appId: name, appName: name, generic: name, stdout });
  Object.assign(terminal, size);
  const buffer = new termkit.ScreenBufferHD({ dst: terminal, ...size });
  const resampler = new Resampler(placements[0], blockSets.half);
  const frames = placements.map(({ image }) =>
    Array.from({ length: size.height }, (_, y) => resampler.dotsOf(y, image.colours).slice()),
  );
  const colour = (rgb: number) => ({ r: rgb >> 16, g: (rgb >> 8) & 255, b: rgb & 255, a: 255 });
  let shown: Int32Array[] | undefined;
  return (frame) => {
    sent = 0;
    frames[frame].forEach((dots, y) => {
      for (let x = 0, below = size.width; x < size.width; x++, below++) {
        if (shown?.[y][x] === dots[x] && shown[y][below] === dots[below]) continue;
        // The published types give `put` only the attributes of the 256-colour buffer.
        const attr = { color: colour(dots[x]), bgColor: colour(dots[below]) } as object;
        buffer.put({ x, y, attr, wrap: false, dx: 1, dy: 0 }, '▀');
      }
    });
    shown = frames[frame];
    buffer.draw({ delta: true });
    return sent;
  };
}

/** The mean for a frame, after a first pass that warms the code up and fills the screen. */
export function costOf(encode: Encoder, count: number): Cost {
  for (let frame = count - 1; frame >= 0; frame--) encode(frame);
  const before = process.cpuUsage();
  let bytes = 0;
  for (let frame = 1; frame < count; frame++) bytes += encode(frame);
  const { user, system } = process.cpuUsage(before);
  return { bytes: bytes / (count - 1), cpuMs: (user + system) / 1000 / (count - 1) };
}

export function compareEncoders(images: readonly Image[], size: Dimensions): Record<'ours' | 'theirs', Cost> {
  const placements = images.map((image) => new Viewport([]).place(image, { x: 0, y: 0, ...size }));
  return {
    ours: costOf(ours(placements, size), images.length),
    theirs: costOf(terminalKit(placements, size), images.length),
  };
}
