// What the disassembly and the source have in common.
import type { ListingRow } from '../../../questions/views/listing.ts';
import type { Breakpoint } from '../../../target/stops/breakpoints.ts';
import type { Target } from '../../../target/target.ts';
import { highlighted, span, widthOf, type Line } from '../text.ts';
import { ScrollingPane } from './scrolling.ts';

export const breakpointMarks = { enabled: '●', disabled: '○', none: ' ' };

/** The commands that clear the breakpoints that are at a place, or else set one there. */
export function breakpointToggle(present: readonly Breakpoint[], place: string): string {
  return present.map(({ number }) => `delete ${number}`).join(';') || `break ${place}`;
}

/** Follows the PC, until the user selects another line and for as long as the machine then stands still. */
export abstract class CodePane<Position> extends ScrollingPane {
  protected chosen?: Position;
  private stoppedAtCycle = 0;

  constructor(protected readonly target: Target) {
    super();
  }

  commandDone(): void {
    const { cycle } = this.target.machine;
    if (cycle !== this.stoppedAtCycle) this.goHome();
    this.stoppedAtCycle = cycle;
  }

  protected goHome(): void {
    this.chosen = undefined;
  }

  /** The text, after the marks of a breakpoint and the PC. */
  protected marked(row: Pick<ListingRow, 'breakpoint' | 'isPc'>, text: Line, isChosen: boolean): Line {
    const marks = [
      span(breakpointMarks[row.breakpoint ?? 'none'], 'error'),
      span(row.isPc ? '► ' : '  ', 'current'),
    ];
    return [...marks, ...(isChosen ? highlighted(text, this.area.width - widthOf(marks)) : text)];
  }
}
