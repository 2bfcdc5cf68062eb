import { clamp } from '../../../../base/geometry.ts';
import { counted } from '../../../../base/text.ts';
import { referrersOf } from '../../../../questions/browser/referrers.ts';
import { shortCount } from '../../../../questions/browser/rows.ts';
import { instructionAt } from '../../../../questions/views/listing.ts';
import type { Task } from '../../../../target/running/task.ts';
import type { Target } from '../../../../target/target.ts';
import { highlighted, span, type Line } from '../../text.ts';
import type { Content } from '../pane.ts';
import { Chore } from './chore.ts';

interface Way {
  readonly address: number;
  /** What stands before the address. */
  readonly about: string;
}

/** A list of places to go to, which stands in the listing's place until one is chosen. */
export class Choice {
  private index = 0;
  private top = 0;
  private ways?: readonly Way[];

  private constructor(
    private readonly target: Target,
    private readonly title: (count: number) => string,
    private readonly source: readonly Way[] | Chore<Way[]>,
  ) {}

  static among(target: Target, addresses: readonly number[]): Choice {
    const ways = addresses.map((address) => ({ address, about: '' }));
    return new Choice(target, (count) => `it leads to ${counted(count, 'place')}`, ways);
  }

  static ofReferences(target: Target, address: number, repaint: () => void): Choice {
    function* search(): Task<Way[]> {
      return (yield* referrersOf(target, address)).map(({ from, kind, hits, isIndirect }) => ({
        address: from,
        about: `${(kind + (isIndirect ? '*' : '')).padEnd(7)} ${(hits ? shortCount(hits) : '').padStart(4)} `,
      }));
    }
    const title = (count: number) => `${counted(count, 'reference')} to ${target.names.describe(address)}`;
    return new Choice(target, title, new Chore(search(), repaint));
  }

  get selected(): number | undefined {
    return this.ways?.at(this.index)?.address;
  }

  moveBy(rows: number): void {
    this.index = clamp(this.index + rows, 0, (this.ways?.length ?? 0) - 1);
  }

  pick(line: number): void {
    this.moveBy(this.top + line - 1 - this.index);
  }

  draw(width: number, height: number): Content {
    const { source } = this;
    if (source instanceof Chore) source.goOn();
    this.ways = source instanceof Chore ? source.result : source;
    if (!this.ways) return { lines: [[span('looking for references', 'faint')]] };
    this.top = clamp(this.top, this.index - height + 2, this.index);
    const lines = this.ways
      .slice(this.top, this.top + height - 1)
      .map((way, y) =>
        this.top + y === this.index ? highlighted(this.lineOf(way), width) : this.lineOf(way),
      );
    return { lines: [[span(this.title(this.ways.length), 'strong')], ...lines] };
  }

  private lineOf({ address, about }: Way): Line {
    const { target } = this;
    return [
      span(about),
      span(target.names.describe(address), 'name'),
      span(about && `  ${instructionAt(target, address)}`),
    ];
  }
}
