import type { Dimensions } from '../../../base/geometry.ts';
import type { BlockSet, ColourDepth } from '../../../formats/pictures/blocks.ts';
import { colourMatcher, type ColourMatcher } from '../terminal/colours.ts';
import { Canvas } from './canvas.ts';
import { coarsen, isNear } from './quality.ts';
import { LETTERS, Strokes } from './strokes.ts';
import { splitCell, type TwoColours } from './two-colours.ts';
import type { CellLetter, Projection } from './viewport.ts';

/** As a cell's mask: text is there, or was until lately. */
const COVERED = -2;
const UNKNOWN = -1;
const WHITE = 0xffffff;
const BLACK = 0x000000;

/** Remembers the picture cells that the terminal shows, and sends only those that differ. */
export class Painter {
  private readonly match: ColourMatcher;
  /** For each cell of the terminal. The colours are 0xRRGGBB, before they are matched to a palette. */
  private readonly masks: Int32Array;
  private readonly inks: Int32Array;
  private readonly papers: Int32Array;
  private readonly strokes: Strokes;
  private canvases: Canvas[] = [];

  constructor(
    private readonly blocks: BlockSet,
    depth: ColourDepth,
    private readonly size: Dimensions,
  ) {
    this.match = colourMatcher(depth);
    this.strokes = new Strokes(blocks, depth, size.width, size.height);
    this.masks = new Int32Array(size.width * size.height).fill(UNKNOWN);
    this.inks = new Int32Array(this.masks.length);
    this.papers = new Int32Array(this.masks.length);
  }

  /** Text has been drawn wherever `exposed` is 0. */
  expose(exposed: Uint8Array): void {
    const { masks } = this;
    for (let at = 0; at < exposed.length; at++) {
      if (!exposed[at]) {
        masks[at] = COVERED;
      } else if (masks[at] === COVERED) {
        masks[at] = UNKNOWN;
        this.canvases = [];
      }
    }
  }

  /** The pictures to paint from now on. With `finishFirst`, one that stays in its place is left to be finished. */
  show(projections: readonly Projection[], finishFirst = false): void {
    this.canvases = projections.map((projection, index) => {
      const canvas = this.canvases.at(index);
      if (!canvas?.isPlacedAs(projection)) return new Canvas(projection, this.blocks);
      if (!finishFirst) canvas.update(projection);
      return canvas;
    });
  }

  /** Every row has been painted since it changed, if not exactly. */
  get isFinished(): boolean {
    return this.canvases.every(({ errors }) => !errors.includes(Infinity));
  }

  /**
   * Returns what brings rows of cells within `tolerance` in each channel: all of them, or as many as make about `budget`
   * bytes. The bytes are good until the next call.
   */
  paint(budget = Infinity, tolerance = 0): Buffer {
    for (const canvas of this.canvases.toReversed()) {
      const { errors } = canvas;
      for (let count = 0; count < errors.length && this.strokes.estimate < budget; count++) {
        const row = canvas.nextRow;
        canvas.nextRow = (row + 1) % errors.length;
        if (errors[row] <= tolerance) continue;
        this.paintRow(canvas, row, tolerance);
        errors[row] = tolerance;
      }
    }
    return this.strokes.take();
  }

  private paintRow(canvas: Canvas, row: number, tolerance: number): void {
    const { projection, resampler, colours } = canvas;
    const letters = new Map(canvas.lettersIn(row).map((letter) => [letter.column, letter]));
    const { masks, inks, papers, match, blocks, strokes } = this;
    const { x: left, y: top, width } = projection.cells;
    const dots = resampler.dotsOf(row, colours);
    const cell: TwoColours = { mask: 0, ink: 0, paper: 0 };
    const before: TwoColours = { mask: UNKNOWN, ink: 0, paper: 0 };
    for (let x = 0, at = (top + row) * this.size.width + left; x < width; x++, at++) {
      if (masks[at] === COVERED) continue;
      const letter = letters.size > 0 ? letters.get(x) : undefined;
      if (letter) {
        this.paintLetter(at, letter);
        continue;
      }
      splitCell(dots, x, blocks, cell);
      const isShown =
        masks[at] === cell.mask &&
        this.isAlike(inks[at], cell.ink, tolerance) &&
        this.isAlike(papers[at], cell.paper, tolerance);
      if (isShown) continue;
      if (tolerance > 0) coarsen(cell, before, tolerance);
      masks[at] = cell.mask;
      inks[at] = cell.ink;
      papers[at] = cell.paper;
      strokes.add(at, cell.mask, match(cell.ink), match(cell.paper));
    }
  }

  /** In its exact colours, however thin the link, and never in those of its paper. */
  private paintLetter(at: number, { code, ink, paper }: CellLetter): void {
    const { masks, inks, papers, match } = this;
    if (masks[at] === LETTERS + code && inks[at] === ink && papers[at] === paper) return;
    masks[at] = LETTERS + code;
    inks[at] = ink;
    papers[at] = paper;
    const foreground = [ink, WHITE, BLACK].map(match).find((colour) => colour !== match(paper));
    this.strokes.addLetter(at, code, foreground ?? ink, match(paper));
  }

  private isAlike(a: number, b: number, tolerance: number): boolean {
    return a === b || (tolerance > 0 && isNear(a, b, tolerance)) || this.match(a) === this.match(b);
  }
}
