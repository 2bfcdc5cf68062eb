import { clamp, type Rect, type Size } from '../debugger/geometry.ts';

/** In the order that Tab visits them. */
export const paneNames = [
  'display',
  'registers',
  'clocks',
  'contour',
  'disassembly',
  'source',
  'console',
] as const;
export type PaneName = (typeof paneNames)[number];

export type CodePaneName = 'disassembly' | 'source';

export type Layout = Partial<Record<PaneName, Rect>>;

/** Columns to a row of a 320x200 picture. */
const PICTURE_ASPECT = 3.2;
/** From this width, the side column runs the full height. */
const ROOMY = 120;
/** From this width, disassembly and console stand side by side. */
const WIDE_BAND = 120;
const MIN_SIDE_PANE_HEIGHT = 10;
/** From this size, source and disassembly both show. */
const ROOM_FOR_BOTH = { width: 110, height: 20 };

function splitRows({ x, y, width, height }: Rect, upper: number): [Rect, Rect] {
  return [
    { x, y, width, height: upper },
    { x, y: y + upper, width, height: height - upper },
  ];
}

function splitColumns({ x, y, width, height }: Rect, left: number): [Rect, Rect] {
  return [
    { x, y, width: left, height },
    { x: x + left, y, width: width - left, height },
  ];
}

function layOutBand(band: Rect): Layout {
  const [disassembly, console] =
    band.width >= WIDE_BAND
      ? splitColumns(band, Math.round(band.width * 0.55))
      : splitRows(band, Math.floor(band.height * 0.62));
  return { disassembly, console };
}

/** All three side panes, or as many as there is room for, the focused one among them. */
function layOutSide(side: Rect, focus: PaneName, clockRows: number): Layout {
  const room = Math.floor(side.height / MIN_SIDE_PANE_HEIGHT);
  if (room < 2) return { [focus === 'clocks' || focus === 'contour' ? focus : 'registers']: side };
  const [registers, rest] = splitRows(side, MIN_SIDE_PANE_HEIGHT);
  if (room < 3) return { registers, [focus === 'clocks' ? focus : 'contour']: rest };
  const [clocks, contour] = splitRows(rest, Math.min(clockRows, rest.height - MIN_SIDE_PANE_HEIGHT));
  return { registers, clocks, contour };
}

function layOutPlaces({ width, height }: Size, focus: PaneName, clockRows: number): Layout {
  const all = { x: 0, y: 0, width, height };
  if (width < 60 || height < 14) {
    if (focus !== 'display' || height < 10) return { [focus]: all };
    const [display, band] = splitRows(all, height - 5);
    return { display, ...layOutBand(band) };
  }
  const minSide = width >= 100 ? 40 : 32;
  const minBand = width - minSide >= WIDE_BAND ? 9 : clamp(Math.round(height / 3), 7, 13);
  const pictureRows = Math.min(height - minBand, Math.floor((width - minSide) / PICTURE_ASPECT));
  const sideWidth = clamp(width - Math.round(pictureRows * PICTURE_ASPECT), minSide, 66);
  if (width >= ROOMY) {
    const [main, side] = splitColumns(all, width - sideWidth);
    const [display, band] = splitRows(main, pictureRows);
    return { display, ...layOutSide(side, focus, clockRows), ...layOutBand(band) };
  }
  const [top, band] = splitRows(all, pictureRows);
  const [display, side] = splitColumns(top, width - sideWidth);
  return { display, ...layOutSide(side, focus, clockRows), ...layOutBand(band) };
}

/** The source shares the disassembly's place if that is large, and takes it if it is `preferred`. */
function withSource({ disassembly: place, ...others }: Layout, preferred: CodePaneName): Layout {
  if (!place) return others;
  const { width, height } = place;
  if (width < ROOM_FOR_BOTH.width && height < ROOM_FOR_BOTH.height) return { ...others, [preferred]: place };
  const [source, disassembly] =
    height >= ROOM_FOR_BOTH.height
      ? splitRows(place, height >> 1)
      : splitColumns(place, Math.round(width * 0.6));
  return { ...others, source, disassembly };
}

/**
 * Shares out the terminal above the status and key lines. A pane for which there is no room is left out, and so is the
 * source if there is no choice of `code`.
 */
export function layOut(size: Size, focus: PaneName, clockRows: number, code?: CodePaneName): Layout {
  const places = layOutPlaces(size, focus, clockRows);
  const preferred = focus === 'source' ? focus : code;
  return preferred ? withSource(places, preferred) : places;
}
