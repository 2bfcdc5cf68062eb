/** Source text with the PC and the breakpoints, for `list` and the source pane. */
import { sameLine, type SourcePlace } from '../../target/source/map.ts';
import { currentLine } from '../../target/source/places.ts';
import type { Target } from '../../target/target.ts';
import { breakpointState } from './listing.ts';

export type SourceRow = {
  readonly line: number;
  readonly text: string;
  /** Of its first instruction. */
  readonly address?: number;
  readonly breakpoint?: 'enabled' | 'disabled';
  readonly isPc: boolean;
};

/** A breakpoint that was set by address is on the line that holds it. */
export function breakpointsOn({ breakpoints, lines }: Target, place: SourcePlace) {
  return breakpoints.all.filter(
    ({ address, spans }) => address !== undefined && sameLine(place, spans?.[0] ?? lines.lineAt(address)),
  );
}

export function sourceRows(target: Target, { file, line: first }: SourcePlace, count: number): SourceRow[] {
  const current = currentLine(target);
  return (target.texts.lines(file) ?? []).slice(first - 1, first - 1 + count).map((text, index) => {
    const place = { file, line: first + index };
    return {
      line: place.line,
      text,
      address: target.lines.codeOf(place).at(0)?.start,
      breakpoint: breakpointState(breakpointsOn(target, place)),
      isPc: sameLine(place, current),
    };
  });
}
