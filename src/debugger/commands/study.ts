/** The commands that show what a hook file declares. */
import { UserError } from '../../formats/errors.ts';
import { command } from '../command.ts';
import type { Contour } from '../contour.ts';
import { counted } from '../text.ts';

const SKETCH_COLUMNS = 80;
/** The bit of each dot of a braille cell, by row and column. */
const BRAILLE_DOTS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
];

/** In braille, without the empty rows above and below. A dot is set if any of its pixels is, so no line vanishes. */
function sketch({ width, height }: Contour, pixels: Uint8Array): string[] {
  const scale = Math.ceil(width / (2 * SKETCH_COLUMNS));
  const rows = Array.from({ length: Math.ceil(height / scale / 4) }, () => new Uint8Array(SKETCH_COLUMNS));
  pixels.forEach((set, index) => {
    const [x, y] = [index % width, index / width].map((place) => Math.floor(place / scale));
    if (set) rows[y >> 2][x >> 1] |= BRAILLE_DOTS[y & 3][x & 1];
  });
  const lines = rows.map((row) =>
    String.fromCharCode(...[...row].map((dots) => (dots ? 0x2800 + dots : 32))),
  );
  const drawn = (line: string) => line.trim() !== '';
  return lines.slice(lines.findIndex(drawn), lines.findLastIndex(drawn) + 1).map((line) => line.trimEnd());
}

export const studyCommands = [
  command({
    name: 'clocks',
    parameters: [],
    summary: 'Show how often each declared clock has ticked, and its intervals in emulated ms',
    example: 'frame 100; clocks',
    run(session) {
      const clocks = session.clocks.readings();
      if (clocks.length === 0)
        return { data: { clocks }, lines: ['no hook file has a "clock NAME ADDR" line'] };
      const rows = clocks.map(({ name, count, lastMs, minMs, medianMs, maxMs }) => [
        name,
        String(count),
        ...[lastMs, minMs, medianMs, maxMs].map((ms) => ms?.toFixed(2) ?? '-'),
      ]);
      return { data: { clocks }, table: [['clock', 'count', 'last ms', 'min', 'median', 'max'], ...rows] };
    },
  }),
  command({
    name: 'clocks reset',
    parameters: [],
    summary: 'Start counting and measuring afresh',
    example: 'frame 100; clocks reset; frame 50; clocks',
    run(session) {
      session.clocks.reset();
      return { data: { clocks: session.clocks.readings() }, lines: ['clocks reset'] };
    },
  }),
  command({
    name: 'contour',
    parameters: [],
    summary: "Sketch the hook file's contour bitmap, and say where the program last read it",
    example: 'frame 100; contour',
    run({ contour, names }) {
      if (!contour) throw new UserError('no hook file has a "contour ADDR WIDTHxHEIGHT" line');
      const { address, width, height, lastRead = null } = contour;
      const pixels = contour.pixels();
      const set = pixels.reduce((sum, pixel) => sum + pixel, 0);
      const read = lastRead ? `last read at ${lastRead.x},${lastRead.y}` : 'not read yet';
      const summary = `${width}x${height} at ${names.describe(address)}, ${counted(set, 'pixel')} set, ${read}`;
      return {
        data: { address, width, height, set, lastRead },
        lines: [...sketch(contour, pixels), summary],
      };
    },
  }),
];
