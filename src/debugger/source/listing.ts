/** Source text with the PC and the breakpoints, for `list` and the source pane. */
import type { Session } from '../session.ts';
import { breakpointState } from '../views/listing.ts';
import { sameLine, type SourcePlace } from './map.ts';
import { currentLine } from './places.ts';

export interface SourceRow {
  readonly line: number;
  readonly text: string;
  /** Of its first instruction. */
  readonly address?: number;
  readonly breakpoint?: 'enabled' | 'disabled';
  readonly isPc: boolean;
}

/** A breakpoint that was set by address is on the line that holds it. */
export function breakpointsOn({ breakpoints, lines }: Session, place: SourcePlace) {
  return breakpoints.all.filter(
    ({ address, spans }) => address !== undefined && sameLine(place, spans?.[0] ?? lines.lineAt(address)),
  );
}

export function sourceRows(session: Session, { file, line: first }: SourcePlace, count: number): SourceRow[] {
  const current = currentLine(session);
  return (session.texts.lines(file) ?? []).slice(first - 1, first - 1 + count).map((text, index) => {
    const place = { file, line: first + index };
    return {
      line: place.line,
      text,
      address: session.lines.codeOf(place).at(0)?.start,
      breakpoint: breakpointState(breakpointsOn(session, place)),
      isPc: sameLine(place, current),
    };
  });
}
