// The three pixel protocols on the same frames, and a whole frame against img2sixel's.
import { spawnSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { Viewport, type Image, type Projection } from '../../src/clients/screen/picture/viewport.ts';
import { pixelPainterFor } from '../../src/clients/screen/pixels/choose.ts';
import { Graphics } from '../../src/clients/screen/terminal/graphics.ts';
import { pixelProtocols, type PixelProtocol } from '../../src/commands/language/viewpoint.ts';
import { toRgb24 } from '../../src/formats/pictures/blocks.ts';
import { rounded } from '../measure.ts';
import type { Row } from '../table.ts';
import { costOf } from './encoders.ts';

const terminal = { size: { width: 120, height: 40 }, graphics: new Graphics() };
const PANE = { x: 0, y: 0, width: 80, height: 32 };
/** What a link of 1 Mbit/s is given at a time. */
const THIN_BUDGET = 3750;

function placed(image: Image): Projection {
  const viewport = new Viewport([]);
  viewport.usePixels(terminal.graphics.cell);
  return viewport.place(image, PANE);
}

/** Takes each picture in turn, and returns the bytes that it sent for it. */
function sender(protocol: PixelProtocol, budget = Infinity): (picture: Projection) => number {
  const painter = pixelPainterFor(protocol, terminal);
  painter.expose(new Uint8Array(terminal.size.width * terminal.size.height).fill(1));
  return (picture) => {
    let bytes = 0;
    painter.show(picture);
    while (!painter.isFinished) bytes += painter.paint(budget).length;
    return bytes;
  };
}

/** It gets the picture at the same scale, and is told not to dither. */
function img2sixelBytes({ image, scale }: Projection): number | undefined {
  const across = image.hires ? scale / 2 : scale;
  const down = image.woven ? scale / 2 : scale;
  const png = new PNG({ width: image.width * across, height: image.height * down });
  for (let at = 0; at < png.width * png.height; at++) {
    const colour =
      image.colours[Math.floor(at / png.width / down) * image.width + Math.floor((at % png.width) / across)];
    png.data.writeUInt32BE(toRgb24(colour) * 256 + 255, 4 * at);
  }
  const input = PNG.sync.write(png, { colorType: 2 });
  const { status, stdout } = spawnSync('img2sixel', ['-d', 'none', '-E', 'size'], {
    input,
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout.length : undefined;
}

export function wholeFrame(image: Image): Row {
  const picture = placed(image);
  const kB = (bytes?: number) => (bytes === undefined ? 'not installed' : rounded(bytes / 1000, 1));
  return {
    img2sixel: kB(img2sixelBytes(picture)),
    ...Object.fromEntries(pixelProtocols.map((protocol) => [protocol, kB(sender(protocol)(picture))])),
    'sixel in pieces, for 1 Mbit/s': kB(sender('sixel', THIN_BUDGET)(picture)),
  };
}

export function changingFrames(images: readonly Image[]): Row {
  const pictures = images.map(placed);
  return Object.fromEntries(
    pixelProtocols.map((protocol) => {
      const send = sender(protocol);
      const { bytes, cpuMs } = costOf((frame) => send(pictures[frame]), pictures.length);
      return [protocol, `${(bytes / 1000).toFixed(1)} / ${cpuMs.toFixed(2)}`];
    }),
  );
}
