import { BlockPen, type BlockSet, type ColourDepth } from '../../formats/blocks.ts';
import type { Size } from '../../debugger/geometry.ts';
import { type ColourMatcher, colourMatcher } from '../terminal/colours.ts';
import { resample } from './resample.ts';
import { splitCell, type TwoColours } from './two-colours.ts';
import type { Placement } from './viewport.ts';

const UNKNOWN = -1;

/** Remembers the picture cells that the terminal shows, and sends only those that differ. */
export class Painter {
  private readonly match: ColourMatcher;
  private columns = 0;
  /** For each cell of the terminal: its mask above its ink, and its paper. */
  private inks = new Int32Array();
  private papers = new Int32Array();

  constructor(
    private readonly blocks: BlockSet,
    private readonly depth: ColourDepth,
  ) {
    this.match = colourMatcher(depth);
  }

  reset({ width, height }: Size): void {
    this.columns = width;
    this.inks = new Int32Array(width * height).fill(UNKNOWN);
    this.papers = new Int32Array(width * height);
  }

  /** Text has been drawn wherever `exposed` is 0. */
  forgetCovered(exposed: Uint8Array): void {
    for (let at = 0; at < exposed.length; at++) if (!exposed[at]) this.inks[at] = UNKNOWN;
  }

  /** Returns the bytes that bring the exposed cells of a placement up to date. */
  paint(placement: Placement, exposed: Uint8Array): string {
    const { cells } = placement;
    const { across, down, glyphs } = this.blocks;
    const dots = resample(placement, this.blocks);
    const stride = cells.width * across;
    const cellDots = new Int32Array(across * down);
    const offsets = cellDots.map((_, dot) => Math.floor(dot / across) * stride + (dot % across));
    const cell: TwoColours = { mask: 0, ink: 0, paper: 0 };
    const pen = new BlockPen(glyphs, this.depth);
    let text = '';
    for (let y = 0; y < cells.height; y++) {
      let cursor = UNKNOWN;
      for (let x = 0; x < cells.width; x++) {
        const at = (cells.y + y) * this.columns + cells.x + x;
        if (!exposed[at]) continue;
        const corner = y * down * stride + x * across;
        for (let dot = 0; dot < offsets.length; dot++) cellDots[dot] = dots[corner + offsets[dot]];
        splitCell(cellDots, cell);
        const ink = this.match(cell.ink);
        const paper = this.match(cell.paper);
        const shaped = (cell.mask << 24) | ink;
        if (this.inks[at] === shaped && this.papers[at] === paper) continue;
        this.inks[at] = shaped;
        this.papers[at] = paper;
        if (cursor === UNKNOWN) text += `\x1b[${cells.y + y + 1};${cells.x + x + 1}H`;
        else if (cursor < x) text += `\x1b[${x - cursor}C`;
        text += pen.cell(cell.mask, ink, paper);
        cursor = x + 1;
      }
    }
    return text && `${text}\x1b[m`;
  }
}
