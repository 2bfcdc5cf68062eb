import type { Point } from '../../../base/geometry.ts';
import { hex, hexDigits } from '../../../base/numbers.ts';
import { instructionText, listing, remarksOf, type ListingRow } from '../../../questions/views/listing.ts';
import { span, type Line } from '../text.ts';
import { breakpointToggle, CodePane } from './code.ts';
import type { Content } from './pane.ts';

/** From this width there is room for the instruction's words. */
const ROOMY = 76;
const WORDS_WIDTH = 24;

/** A line of the pane: an instruction, or the label above it. */
interface Entry {
  readonly row: ListingRow;
  readonly isLabel: boolean;
}

function entriesOf(rows: readonly ListingRow[]): Entry[] {
  return rows.flatMap((row) => [...(row.label ? [{ row, isLabel: true }] : []), { row, isLabel: false }]);
}

export class DisassemblyPane extends CodePane<number> {
  private shown: Entry[] = [];

  get selected(): number {
    return this.chosen ?? this.target.pc;
  }

  get breakpointToggle(): string {
    return breakpointToggle(this.target.breakpoints.at(this.selected), hex(this.selected));
  }

  protected moveBy(distance: number): void {
    const rows = listing(this.target, this.selected, Math.abs(distance) + 1, Math.max(0, -distance));
    this.chosen = rows[Math.max(0, distance)].address;
  }

  protected pick({ y }: Point): void {
    this.chosen = this.shown.at(y)?.row.address ?? this.chosen;
  }

  protected draw(): Content {
    const { target, selected, area } = this;
    this.shown = this.scrollTo(selected, area.height);
    const lines = this.shown.map(({ row, isLabel }) =>
      isLabel
        ? labelLine(row)
        : this.marked(row, instructionLine(row, area.width), row.address === this.chosen),
    );
    return { lines, note: target.names.symbol(selected) };
  }

  /** Scrolls only when the address would be out of sight or in the last line, so that stepping keeps the text still. */
  private scrollTo(address: number, height: number): Entry[] {
    const lineOf = (entries: Entry[]) =>
      entries.findIndex(({ row, isLabel }) => row.address === address && !isLabel);
    const top = this.shown.at(0);
    if (top) {
      const still = entriesOf(listing(this.target, top.row.address, height));
      const kept = still.slice(Number(still[0].isLabel && !top.isLabel)).slice(0, height);
      if (lineOf(kept.slice(0, -1)) >= 0) return kept;
    }
    const above = Math.floor(height / 3);
    const around = entriesOf(listing(this.target, address, height, above));
    return around.slice(Math.max(0, lineOf(around) - above)).slice(0, height);
  }
}

function labelLine({ label, comment }: ListingRow): Line {
  return [span(`${label}:`, 'name'), span(comment ? `  ; ${comment}` : '', 'faint')];
}

function instructionLine(row: ListingRow, width: number): Line {
  const words = row.words.map((word) => hexDigits(word, 4)).join(' ');
  return [
    span(`${hex(row.address)}  `, row.isPc ? 'current' : 'faint'),
    span(width >= ROOMY ? `${words.padEnd(WORDS_WIDTH)} ` : '', 'faint'),
    span(instructionText(row), row.isPc ? 'strong' : 'plain'),
    span(remarksOf(row), 'faint'),
  ];
}
