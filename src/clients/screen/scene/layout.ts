// Which panes go where, for each size of terminal. Panes that share a place are its tabs.
import { clamp, type Dimensions } from '../../../base/geometry.ts';
import { columns, rows, type Tile, type Tiling } from './tiles.ts';

/** In the order that Tab visits them. */
export const paneNames = [
  'display',
  'registers',
  'clocks',
  'contour',
  'stack',
  'breakpoints',
  'memory',
  'copper',
  'disassembly',
  'source',
  'console',
] as const;
export type PaneName = (typeof paneNames)[number];
export type CodePaneName = 'disassembly' | 'source';

type Tabs = readonly PaneName[];
type Plan = Tiling<Tabs>;

/** Columns to a row of a 320x200 picture. */
const PICTURE_ASPECT = 3.2;
/** The rows at which it is sharp, each with the most that are rounded down to it. */
const sharpRows = [
  { sharp: 25, upTo: 27 },
  { sharp: 50, upTo: 54 },
  { sharp: 100, upTo: Infinity },
];
const REGISTER_ROWS = 10;
/** Widths: of a pane at the side, of two of those abreast, of code, and of memory at 16 bytes a row. */
const COLUMN = 40;
const TWO_COLUMNS = 70;
const CODE_WIDTH = 60;
const MEMORY_WIDTH = 66;
/** From this width, the side runs the full height. */
const ROOMY = 120;
/** Rows: of source that is comfortable to step through, and the most that it and the console take from the picture. */
const SOURCE_ROWS = 17;
const SOURCE_BAND = 23;
/** From this width, that band has the console beside the source. */
const WIDE_BAND = 150;

const isTiny = ({ width, height }: Dimensions) => width < 60 || height < 14;

/** The most rows that the picture can have in that room, or a few less if it is sharp there. */
function pictureRowsIn({ width, height }: Dimensions): number {
  const most = Math.min(height, Math.floor(width / PICTURE_ASPECT));
  return sharpRows.find(({ sharp, upTo }) => most >= sharp && most <= upTo)?.sharp ?? most;
}

/** The picture goes at the top left. The `side` is to its right, and the `band` below it. */
class Planner {
  constructor(
    private readonly present: Tabs,
    private readonly clockRows: number,
  ) {}

  whole({ width, height }: Dimensions): Plan {
    if (isTiny({ width, height })) return this.tabs(...paneNames);
    const minSide = width >= 100 ? COLUMN : 32;
    const minBand = width - minSide >= ROOMY ? 9 : clamp(Math.round(height / 3), 7, 13);
    const rowsBeside = (side: number) => pictureRowsIn({ width: width - side, height: height - minBand });
    const pictureRows = rowsBeside(minSide);
    const mainWidth = Math.min(width - minSide, Math.round(pictureRows * PICTURE_ASPECT));
    const display = this.tabs('display');
    if (width < ROOMY) {
      const side = this.column(pictureRows, 'memory', 'copper');
      const top = columns([display, mainWidth], [side, 0, 1]);
      return rows(
        [top, rowsBeside(side ? minSide : 0)],
        [this.codeAndConsole(width, height - pictureRows), 0, 1],
      );
    }
    const [side, band] = this.sideAndBand(
      { width: width - mainWidth, height },
      { width: mainWidth, height: height - pictureRows },
    );
    return columns([rows([display, rowsBeside(side ? minSide : 0)], [band, 0, 1]), mainWidth], [side, 0, 1]);
  }

  /** The band takes about half of the height, and the picture has what is left. */
  aroundSource({ width, height }: Dimensions): Plan {
    const bandRows = Math.min(SOURCE_BAND, Math.round(height * 0.55));
    const [display, code, console] = [
      this.tabs('display'),
      this.tabs('disassembly', 'source'),
      this.tabs('console'),
    ];
    const band =
      width - COLUMN >= WIDE_BAND
        ? columns([code, 0, 3], [console, 0, 2])
        : rows([code, 0, 3], [console, 0, 1]);
    const withBand = (top: Plan) => rows([top, 0, 1], [band, bandRows]);
    const withSide = (main: Plan, sideRows: number) =>
      columns([main, 0, 1], [this.column(sideRows, 'memory', 'copper'), COLUMN]);
    return width < ROOMY
      ? withBand(withSide(display, height - bandRows))
      : withSide(withBand(display), height);
  }

  /** The code goes beside the picture if there is room, since that is the taller place. */
  private sideAndBand({ width, height }: Dimensions, band: Dimensions): [Plan, Plan] {
    const memory = this.tabs('memory');
    const console = this.tabs('console');
    const noCode =
      band.width >= MEMORY_WIDTH + COLUMN
        ? columns([memory, band.width >= 4 * MEMORY_WIDTH ? 2 * MEMORY_WIDTH : MEMORY_WIDTH], [console, 0, 1])
        : rows([memory, 0, 1], [console, 0, 1]);
    if (width >= TWO_COLUMNS + CODE_WIDTH && height >= 30) {
      const code = this.code(width - 2 * COLUMN, height);
      return [columns([this.grid(), 2 * COLUMN], [code, 0, 1]), noCode];
    }
    if (width >= COLUMN + CODE_WIDTH) {
      return [
        columns([this.column(height, 'copper'), COLUMN], [this.code(width - COLUMN, height), 0, 1]),
        noCode,
      ];
    }
    if (width >= TWO_COLUMNS && height >= 44) {
      return [rows([this.grid(), 32, 1], [this.code(width, ((height - 44) * 2) / 3 + 12), 12, 2]), noCode];
    }
    if (band.width < 200)
      return [this.column(height, 'memory', 'copper'), this.codeAndConsole(band.width, band.height)];
    const code = this.code(band.width / 2, band.height);
    return [this.column(height, 'copper'), columns([code, 0, 2], [memory, 0, 1], [console, 0, 1])];
  }

  /** The taller it is, the fewer panes are tabs. */
  private column(height: number, ...more: PaneName[]): Plan {
    const lists: Tabs = ['stack', 'breakpoints', ...more];
    if (height < 20) return this.tabs('registers', 'clocks', 'contour', ...lists);
    const registers = [this.tabs('registers'), REGISTER_ROWS] as const;
    if (height < 30) return rows(registers, [this.tabs('contour', 'clocks', ...lists), 0, 1]);
    const clocks = [this.tabs('clocks'), Math.min(this.clockRows, height - 20, height >> 1)] as const;
    if (height < 50) return rows(registers, clocks, [this.tabs('contour', ...lists), 0, 1]);
    if (height < 70)
      return rows(registers, clocks, [this.tabs('contour'), 0, 1], [this.tabs(...lists), 0, 1]);
    return rows(
      registers,
      clocks,
      [this.tabs('contour'), 14],
      ...lists.map((name) => [this.tabs(name), 0, 1] as const),
    );
  }

  /** The side's panes, two abreast. */
  private grid(): Plan {
    const pair = (left: PaneName, right: PaneName) =>
      columns([this.tabs(left), COLUMN, 1], [this.tabs(right), 35, 1]);
    return rows(
      [pair('registers', 'stack'), REGISTER_ROWS],
      [pair('clocks', 'breakpoints'), Math.min(this.clockRows, 15)],
      [pair('contour', 'copper'), 8, 1],
    );
  }

  private code(width: number, height: number): Plan {
    const source = this.tabs('source');
    const disassembly = this.tabs('disassembly');
    if (height >= 30) return rows([source, 0, 1], [disassembly, 0, 1]);
    if (width >= 2 * CODE_WIDTH + 20) return columns([source, 0, 1], [disassembly, 0, 1]);
    return this.tabs('disassembly', 'source');
  }

  private codeAndConsole(width: number, height: number): Plan {
    const console = this.tabs('console');
    return width >= ROOMY
      ? columns([this.code(width * 0.55, height), 0, 55], [console, 0, 45])
      : rows([this.code(width, height * 0.6), 0, 60], [console, 0, 40]);
  }

  private tabs(...names: PaneName[]): Plan {
    const content = names.filter((name) => this.present.includes(name));
    return content.length > 0 ? (rect) => [{ content, rect }] : undefined;
  }
}

/** Shares out the terminal above the status and key lines among the panes that are `present`. */
export function layOut(
  size: Dimensions,
  present: Tabs,
  clockRows: number,
  favoursSource = false,
): Tile<Tabs>[] {
  const planner = new Planner(present, clockRows);
  const tilesOf = (plan: Plan) => plan?.({ x: 0, y: 0, ...size }) ?? [];
  const usual = tilesOf(planner.whole(size));
  const isCramped = usual.some(
    ({ content, rect }) => content.includes('source') && rect.height < SOURCE_ROWS,
  );
  return favoursSource && isCramped && !isTiny(size) ? tilesOf(planner.aroundSource(size)) : usual;
}
