/** The screen at rest on the realm sample. */
import { expect } from 'vitest';
import { toRgb24 } from '../../../src/formats/pictures/blocks.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

export const STARTED = 'speed warp; frame 100';

export async function paused(columns = 120, rows = 40, commands = STARTED): Promise<FakeTerminal> {
  const screen = new FakeTerminal(columns, rows, commands);
  await screen.shows('Paused');
  await screen.press('');
  return screen;
}

/** The cells that differ from the frame averaged over squares of `size` pixels. */
export function wrongCells(screen: FakeTerminal, size: number, left = 0, top = 0): string[] {
  const { width, height, colours } = screen.target.picture('window');
  const wrong = [];
  for (let y = 0; y < height / size; y++) {
    for (let x = 0; x < width / size; x++) {
      const square = Array.from({ length: size * size }, (_, at) =>
        toRgb24(colours[(y * size + Math.floor(at / size)) * width + x * size + (at % size)]),
      );
      const channel = (shift: number) =>
        Math.round(square.reduce((sum, rgb) => sum + ((rgb >> shift) & 255), 0) / square.length) << shift;
      const shown = screen.halves(left + x, top + (y >> 1))?.[y & 1];
      if (shown !== (channel(16) | channel(8) | channel(0))) wrong.push(`${x},${y}`);
    }
  }
  return wrong;
}

/** Paused at 120x40, once the whole picture has arrived and nothing follows it. */
export async function painted(): Promise<FakeTerminal> {
  const screen = await paused();
  await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
  await screen.press('');
  return screen;
}
