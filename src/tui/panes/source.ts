import { clamp, type Rect } from '../../debugger/geometry.ts';
import type { Session } from '../../debugger/session.ts';
import { sourceRows, type SourceRow } from '../../debugger/source/listing.ts';
import type { SourcePlace } from '../../debugger/source/map.ts';
import { currentLine, describePlace, isCompiled } from '../../debugger/source/places.ts';
import type { MouseInput } from '../terminal/input.ts';
import { type Line, span } from '../text.ts';
import { codeLine } from './disassembly.ts';
import { type Content, type Pane, scrollDistance } from './pane.ts';

/** Follows the PC, until the user selects another line and for as long as the machine then stands still. */
export class SourcePane implements Pane {
  private chosen?: SourcePlace;
  private stoppedAtCycle = 0;
  /** The first line that shows, and where. */
  private top?: SourcePlace;
  private area: Rect = { x: 0, y: 0, width: 0, height: 1 };

  constructor(private readonly session: Session) {}

  get selected(): SourcePlace | undefined {
    return this.chosen ?? currentLine(this.session);
  }

  commandDone(): void {
    const { cycle } = this.session.machine;
    if (cycle !== this.stoppedAtCycle) this.chosen = undefined;
    this.stoppedAtCycle = cycle;
  }

  select({ file, line }: SourcePlace): void {
    this.chosen = { file, line: clamp(line, 1, this.session.texts.lines(file)?.length || 1) };
  }

  key(name: string): boolean {
    const { selected } = this;
    const distance = scrollDistance(name, this.area.height);
    if (distance && selected) this.select({ ...selected, line: selected.line + distance });
    else if (name === 'HOME') this.chosen = undefined;
    return distance !== undefined || name === 'HOME';
  }

  mouse({ action, y }: MouseInput): void {
    const { top, area } = this;
    if (action === 'press' && top && y >= area.y) this.select({ ...top, line: top.line + y - area.y });
  }

  render(area: Rect): Content {
    const { session, selected } = this;
    this.area = area;
    if (!selected)
      return { lines: [[span(`no source line for ${session.names.describe(session.pc)}`, 'faint')]] };
    const note = this.describe(selected);
    if (!session.texts.lines(selected.file)) {
      return { lines: [[span(`cannot find ${selected.file}; give its folder with -I`, 'faint')]], note };
    }
    this.top = this.scrollTo(selected, area.height);
    const rows = sourceRows(session, this.top, area.height);
    const digits = String(session.texts.lines(selected.file)?.length).length;
    const lineOf = (row: SourceRow) =>
      codeLine(row, rowText(row, digits, selected.file), row.line === this.chosen?.line, area.width);
    return { lines: rows.map(lineOf), note };
  }

  /** In a macro, with the line that called it. */
  private describe(place: SourcePlace): string {
    const { session } = this;
    const depth = this.chosen ? 0 : (currentLine(session)?.depth ?? 0);
    const caller = depth > 0 ? ` from ${describePlace(session, session.lines.codeAt(session.pc)[0])}` : '';
    return describePlace(session, place) + caller;
  }

  /** Scrolls only when the line would be out of sight or the last, so that stepping keeps the text still. */
  private scrollTo({ file, line }: SourcePlace, height: number): SourcePlace {
    const { top } = this;
    if (top?.file === file && line >= top.line && line < top.line + height - 1) return top;
    return { file, line: Math.max(1, line - Math.floor(height / 3)) };
  }
}

/** The number of a line that has code stands out, since that is where a breakpoint can go. */
function rowText({ line, text, address, isPc }: SourceRow, digits: number, file: string): Line {
  const commentAt = text.search(isCompiled(file) ? /\/\/|\/\*|$/ : /^\s*\*|;|$/);
  return [
    span(`${String(line).padStart(digits)}  `, isPc ? 'current' : address === undefined ? 'faint' : 'name'),
    span(text.slice(0, commentAt), isPc ? 'strong' : 'plain'),
    span(text.slice(commentAt), 'faint'),
  ];
}
