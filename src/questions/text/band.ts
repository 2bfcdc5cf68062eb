/** Spells out a band of rows in one face and one ink. What it gives is not yet known to be text. */
import type { Sighting } from './clues.ts';
import type { Shape } from './face.ts';
import { bandOf, isSameInk, type Inked } from './ink.ts';

/** How far programs move the pen from where the font has it. */
export const SLACK = 2;

export interface Mark {
  readonly shape: Shape;
  /** Of the pen. */
  readonly x: number;
  /** Between it and the mark before, there is ink that is no letter. */
  readonly followsBlot: boolean;
  /** There is such ink where the next letter of its word would be, on either side. */
  readonly touchesBlot: boolean;
  /** The colours around the ink, of which a letter on plain paper has one. */
  readonly papers: readonly number[];
  readonly colour: number;
}

export const gapBetween = (a: Pick<Mark, 'x' | 'shape'>, b: Pick<Mark, 'x'>) => b.x - a.x - a.shape.advance;

export class Band {
  private readonly columns: Int32Array;

  constructor(
    private readonly picture: Inked,
    readonly sighting: Sighting,
  ) {
    this.columns = bandOf(picture, sighting.ink, sighting.top, sighting.face.slant);
  }

  marks(): Mark[] {
    const { columns } = this;
    const { solid, font } = this.sighting.face;
    const found: { first: number; shape: Shape; followsBlot: boolean }[] = [];
    const blots = new Uint8Array(columns.length);
    const deadEnds = new Set<number>();
    let followsBlot = false;
    for (let x = 0; x < columns.length;) {
      const shapes = columns[x] !== 0 && this.isEdge(x - 1) ? this.touching(x, deadEnds) : undefined;
      if (shapes) {
        for (const shape of shapes) {
          found.push({ first: x, shape, followsBlot });
          followsBlot = false;
          x += shape.columns.length;
        }
      } else {
        followsBlot ||= columns[x] !== 0;
        if (columns[x] !== 0 && columns[x] !== solid) blots[x] = 1;
        x++;
      }
    }
    const reach = font.space >> 1;
    return found.map(({ first, shape, followsBlot }) => {
      const x = first - shape.left;
      const touchesBlot = blots.subarray(Math.max(0, x - reach), x + shape.advance + reach).includes(1);
      const { papers, colour } = this.coloursAt(x, shape);
      return { shape, x, followsBlot, touchesBlot, papers, colour };
    });
  }

  isAtEdge({ x, shape }: Mark): boolean {
    return x < 0 || x + shape.advance > this.picture.width;
  }

  /** Whether its ink goes on both above and below the band, as that of a window's border does. */
  isPartOfRule({ x, shape }: Mark): boolean {
    const { face, top } = this.sighting;
    const column = x + shape.left + shape.columns.indexOf(face.solid);
    const rows = [top - 1, top + face.font.height];
    return shape.columns.includes(face.solid) && rows.some((y) => this.hasInk(column, y));
  }

  /** Whether it could be another letter, of which the rest is off the picture or under a colour that `covers`. */
  mayBeCovered({ x, shape }: Mark, covers: (colour: number) => boolean): boolean {
    const { face, top } = this.sighting;
    const { width, height, colours } = this.picture;
    const isHidden = (column: number, row: number) => {
      const across = column + face.slant[row];
      const isOutside = across < 0 || across >= width || top + row < 0 || top + row >= height;
      return isOutside || covers(colours[(top + row) * width + across]);
    };
    return face.shapes.some((other) => {
      const offset = other.left - shape.left;
      if (other === shape || shape.columns.some((column, at) => column & ~(other.columns[at - offset] ?? 0)))
        return false;
      return other.columns.every((column, at) => {
        const rest = column & ~(shape.columns[at + offset] ?? 0);
        return face.slant.every((_, row) => !((rest >> row) & 1) || isHidden(x + other.left + at, row));
      });
    });
  }

  private hasInk(x: number, y: number): boolean {
    const { width, height, inks } = this.picture;
    return y >= 0 && y < height && isSameInk(inks[y * width + x], this.sighting.ink);
  }

  /** Beside inverse text, all is ink. */
  private isEdge(x: number): boolean {
    const { columns } = this;
    return x < 0 || x >= columns.length || columns[x] === 0 || columns[x] === this.sighting.face.solid;
  }

  /** The letters from `x` up to the next edge, if they account for every column. */
  private touching(x: number, deadEnds: Set<number>, pen?: number): Shape[] | undefined {
    const { columns } = this;
    const { face } = this.sighting;
    if (pen !== undefined && deadEnds.has(x)) return undefined;
    for (const shape of face.startingWith(columns[x])) {
      if (pen !== undefined && Math.abs(x - shape.left - pen) > 1) continue;
      if (!shape.columns.every((column, at) => columns[x + at] === column)) continue;
      const end = x + shape.columns.length;
      const rest = columns[end] ? this.touching(end, deadEnds, x - shape.left + shape.advance) : [];
      if (rest) return [shape, ...rest];
      if (columns[end] === face.solid && columns[end - 1] !== face.solid) return [shape];
    }
    if (pen !== undefined) deadEnds.add(x);
    return undefined;
  }

  private coloursAt(x: number, shape: Shape): Pick<Mark, 'papers' | 'colour'> {
    const { face, top } = this.sighting;
    const { width, height, colours } = this.picture;
    const first = x + shape.left;
    const end = Math.min(width, Math.max(x + shape.advance - 1, first + shape.columns.length));
    const papers: number[] = [];
    let colour = 0;
    for (let row = Math.max(0, -top); row < Math.min(face.font.height, height - top); row++) {
      const start = (top + row) * width + face.slant[row];
      for (let column = Math.max(0, Math.min(first, x + 1)); column < end; column++) {
        const here = colours[start + column];
        if (!((this.columns[column] >> row) & 1)) {
          if (here !== papers[0] && !papers.includes(here)) papers.push(here);
        } else if (colour === 0 || 2 * row <= face.font.height) colour = here;
      }
    }
    return { papers, colour };
  }
}
