import type { BlockSet } from '../../formats/blocks.ts';
import type { Placement } from './viewport.ts';

/** For each dot along one axis, `starts[dot]` up to `starts[dot + 1]` are the pixels under it and their shares. */
interface Coverage {
  readonly starts: number[];
  readonly pixels: number[];
  readonly shares: number[];
}

function coverage(dots: number, origin: number, step: number, limit: number): Coverage {
  const result: Coverage = { starts: [0], pixels: [], shares: [] };
  for (let dot = 0; dot < dots; dot++) {
    const from = origin + dot * step;
    const to = from + step;
    for (let pixel = Math.floor(from); pixel < to; pixel++) {
      result.pixels.push(Math.min(pixel, limit - 1));
      result.shares.push((Math.min(to, pixel + 1) - Math.max(from, pixel)) / step);
    }
    result.starts.push(result.pixels.length);
  }
  return result;
}

/** The 0xRRGGBB of each dot of each cell, row by row: the mean of the area that the dot covers. */
export function resample({ image, cells, origin, step }: Placement, { across, down }: BlockSet): Int32Array {
  const { colours } = image;
  const width = cells.width * across;
  const height = cells.height * down;
  const columns = coverage(width, origin.x, step.width / across, image.width);
  const rows = coverage(height, origin.y, step.height / down, image.height);
  const dots = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let red = 0.5;
      let green = 0.5;
      let blue = 0.5;
      for (let row = rows.starts[y]; row < rows.starts[y + 1]; row++) {
        const line = rows.pixels[row] * image.width;
        const rowShare = rows.shares[row] * 17;
        for (let column = columns.starts[x]; column < columns.starts[x + 1]; column++) {
          const colour = colours[line + columns.pixels[column]];
          const share = rowShare * columns.shares[column];
          red += (colour >> 8) * share;
          green += ((colour >> 4) & 15) * share;
          blue += (colour & 15) * share;
        }
      }
      dots[y * width + x] = (red << 16) | (green << 8) | blue;
    }
  }
  return dots;
}
