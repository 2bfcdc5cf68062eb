/** The commands about the 1-bit image that bounds a fill. */
import { UserError } from '../../formats/errors.ts';
import type { Point } from '../geometry.ts';
import { command, type Report } from '../language/command.ts';
import { address, choice, file, optional, pointWithin, size } from '../language/parameters.ts';
import { bitmapPicture } from '../pictures/bitmap.ts';
import { toBraille } from '../pictures/braille.ts';
import { MAX_CONTOUR_SIDE, type Contour } from '../pictures/contour.ts';
import { enclosure, MAX_GAP_PIXELS, type Enclosure } from '../pictures/leaks.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';
import { savePicture } from './files.ts';

const SKETCH_AREA = { width: 80, height: 100 };

const place = ({ x, y }: Point) => `${x},${y}`;

function contourOf({ fills }: Session): Contour {
  if (fills.contour) return fills.contour;
  throw new UserError('no hook file has a "contour ADDR WIDTHxHEIGHT" line; add one, or use "contour use"');
}

function sketch(session: Session): Report {
  const contour = contourOf(session);
  const { address, width, height, lastRead = null } = contour;
  const pixels = contour.pixels();
  const set = pixels.reduce((sum, pixel) => sum + pixel, 0);
  const rows = toBraille(pixels, contour, SKETCH_AREA).map((row) => row.trimEnd());
  const read = lastRead ? `last read at ${place(lastRead)}` : 'not read yet';
  return {
    data: { address, width, height, set, lastRead },
    lines: [
      ...rows.slice(rows.findIndex(Boolean), rows.findLastIndex(Boolean) + 1),
      `${width}x${height} at ${session.names.describe(address)}, ${counted(set, 'pixel')} set, ${read}`,
    ],
  };
}

/** From the hook file's table as memory holds it now, or else where the last fill began. */
function startPoints({ machine, fills }: Session, { firstRead }: Contour): Point[] {
  const { starts, routine } = fills;
  if (starts) {
    return Array.from({ length: starts.count }, (_, index) => {
      const entry = starts.address + 4 * index;
      return { x: machine.peek(entry, 2), y: machine.peek(entry + 2, 2) };
    });
  }
  if (routine && firstRead?.width === 1) return [{ x: firstRead.x, y: firstRead.y }];
  throw new UserError('no hook file has a "starts ADDR COUNT" line; add one, or give a start point X,Y');
}

function describe(verdict: Enclosure): string {
  switch (verdict.result) {
    case 'inside':
      return `stays inside, ${counted(verdict.area, 'pixel')}`;
    case 'leaks': {
      const gaps = verdict.gaps.map((gap) => `at ${place(gap)} (a gap of ${counted(gap.size, 'pixel')})`);
      return `leaks ${gaps.join(' and ') || `through over ${MAX_GAP_PIXELS} pixels: no outline is around it`}`;
    }
    case 'on contour':
      return 'is on the contour, so nothing fills';
    case 'off image':
      return 'is off the image';
  }
}

export const contourCommands = [
  command({
    name: 'contour',
    usesNoFiles: true,
    parameters: [],
    summary: "Sketch the hook file's contour bitmap, and say where the program last read it",
    example: 'frame 100; contour',
    run: sketch,
  }),
  command({
    name: 'contour check',
    usesNoFiles: true,
    parameters: [optional(pointWithin(MAX_CONTOUR_SIDE))],
    summary: 'Say for each start point whether a fill stays inside its outline, or where it leaks',
    details:
      "Without X,Y the points are those of the hook file's `starts` line, or else the one at which the last fill began. " +
      'A fill leaks if, by steps up, down, left and right, it can reach the edge of the image or a room behind a wall of ' +
      'one or two pixels; one that goes fewer ways may miss a gap. The gaps are the fewest pixels that would close the outline.',
    example: 'frame 100; poke.b contour_bitmap+70*40+27 0; contour check',
    *run(session, given) {
      const contour = contourOf(session);
      const outline = { pixels: contour.pixels(), width: contour.width, height: contour.height };
      const starts = [];
      for (const start of given ? [given] : startPoints(session, contour)) {
        if (session.runner.interrupted) break;
        starts.push({ ...start, ...enclosure(outline, start) });
        yield;
      }
      contour.gaps = starts.flatMap((start) => (start.result === 'leaks' ? start.gaps : []));
      return {
        data: { starts, leaks: starts.filter(({ result }) => result === 'leaks').length },
        lines: starts.map((start, index) => `start ${index} at ${place(start)} ${describe(start)}`),
      };
    },
  }),
  command({
    name: 'contour save',
    parameters: [file()],
    summary: 'Save the contour as memory holds it now, white on black',
    details: 'The formats are those of `dump`.',
    example: 'frame 100; contour save contour.png',
    run: (session, file) => savePicture(session, file, bitmapPicture(session.machine, contourOf(session))),
  }),
  command({
    name: 'contour use',
    usesNoFiles: true,
    parameters: [address, size(MAX_CONTOUR_SIDE)],
    summary: 'Take any 1-bit image in memory as the contour',
    example: 'frame 100; contour use screen_planes 320x200',
    run(session, address, size) {
      session.fills.setContour(address, size);
      return sketch(session);
    },
  }),
  command({
    name: 'contour overlay',
    usesNoFiles: true,
    parameters: [optional(choice(['on', 'off']))],
    summary: 'Lay the contour over the display on the screen, or take it off again',
    example: 'contour overlay on',
    run(session, setting) {
      contourOf(session);
      const overlay = setting ? setting === 'on' : !session.fills.overlay;
      session.fills.overlay = overlay;
      return { data: { overlay }, lines: [`the contour is ${overlay ? 'over' : 'off'} the display`] };
    },
  }),
];
