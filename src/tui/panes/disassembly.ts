import { hex, hexDigits } from '../../cpu/numbers.ts';
import type { Rect } from '../../debugger/geometry.ts';
import type { Session } from '../../debugger/session.ts';
import { instructionText, listing, type ListingRow } from '../../debugger/views/listing.ts';
import type { MouseInput } from '../terminal/input.ts';
import { highlighted, type Line, span } from '../text.ts';
import { type Content, type Pane, scrollDistance } from './pane.ts';

/** From this width there is room for the instruction's words. */
const ROOMY = 76;
const WORDS_WIDTH = 24;
export const breakpointMarks = { enabled: '●', disabled: '○', none: ' ' };

/** A line of the pane: an instruction, or the label above it. */
interface Entry {
  readonly row: ListingRow;
  readonly isLabel: boolean;
}

function entriesOf(rows: readonly ListingRow[]): Entry[] {
  return rows.flatMap((row) => [...(row.label ? [{ row, isLabel: true }] : []), { row, isLabel: false }]);
}

/** Follows the PC, until the user selects another line and for as long as the PC then stays where it is. */
export class DisassemblyPane implements Pane {
  private chosen?: number;
  private stoppedAtCycle = 0;
  /** What shows now, and where. */
  private shown: Entry[] = [];
  private area: Rect = { x: 0, y: 0, width: 0, height: 1 };

  constructor(private readonly session: Session) {}

  get selected(): number {
    return this.chosen ?? this.session.pc;
  }

  commandDone(): void {
    const { cycle } = this.session.machine;
    if (cycle !== this.stoppedAtCycle) this.chosen = undefined;
    this.stoppedAtCycle = cycle;
  }

  key(name: string): boolean {
    const distance = scrollDistance(name, this.area.height);
    if (distance) {
      const rows = listing(this.session, this.selected, Math.abs(distance) + 1, Math.max(0, -distance));
      this.chosen = rows[Math.max(0, distance)].address;
    } else if (name === 'HOME') {
      this.chosen = undefined;
    }
    return distance !== undefined || name === 'HOME';
  }

  mouse({ action, y }: MouseInput): void {
    const entry: Entry | undefined = this.shown[y - this.area.y];
    if (action === 'press' && entry) this.chosen = entry.row.address;
  }

  render(area: Rect): Content {
    const { session, selected } = this;
    this.area = area;
    this.shown = this.scrollTo(selected, area.height);
    const lines = this.shown.map(({ row, isLabel }) =>
      isLabel ? labelLine(row) : instructionLine(row, row.address === this.chosen, area.width),
    );
    return { lines, note: session.names.symbol(selected) };
  }

  /** Scrolls only when the address would be out of sight or in the last line, so that stepping keeps the text still. */
  private scrollTo(address: number, height: number): Entry[] {
    const lineOf = (entries: Entry[]) =>
      entries.findIndex(({ row, isLabel }) => row.address === address && !isLabel);
    const top = this.shown.at(0);
    if (top) {
      const still = entriesOf(listing(this.session, top.row.address, height));
      const kept = still.slice(Number(still[0].isLabel && !top.isLabel)).slice(0, height);
      if (lineOf(kept.slice(0, -1)) >= 0) return kept;
    }
    const above = Math.floor(height / 3);
    const around = entriesOf(listing(this.session, address, height, above));
    return around.slice(Math.max(0, lineOf(around) - above)).slice(0, height);
  }
}

function labelLine({ label, comment }: ListingRow): Line {
  return [span(`${label}:`, 'name'), span(comment ? `  ; ${comment}` : '', 'faint')];
}

function instructionLine(row: ListingRow, chosen: boolean, width: number): Line {
  const words = row.words.map((word) => hexDigits(word, 4)).join(' ');
  const text = [
    span(`${hex(row.address)}  `, row.isPc ? 'current' : 'faint'),
    span(width >= ROOMY ? `${words.padEnd(WORDS_WIDTH)} ` : '', 'faint'),
    span(instructionText(row), row.isPc ? 'strong' : 'plain'),
    span(row.comment && !row.label ? `  ; ${row.comment}` : '', 'faint'),
  ];
  return codeLine(row, text, chosen, width);
}

/** After the marks of a breakpoint and the PC. */
export function codeLine(
  row: Pick<ListingRow, 'breakpoint' | 'isPc'>,
  text: Line,
  chosen: boolean,
  width: number,
): Line {
  const marks = [
    span(breakpointMarks[row.breakpoint ?? 'none'], 'error'),
    span(row.isPc ? '► ' : '  ', 'current'),
  ];
  return [...marks, ...(chosen ? highlighted(text, width - 3) : text)];
}
