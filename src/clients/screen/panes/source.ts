import { clamp, type Point } from '../../../base/geometry.ts';
import { breakpointsOn, sourceRows, type SourceRow } from '../../../questions/views/source.ts';
import type { SourcePlace } from '../../../target/source/map.ts';
import { currentLine, describePlace, isCompiled } from '../../../target/source/places.ts';
import { span, type Line } from '../text.ts';
import { breakpointToggle, CodePane } from './code.ts';
import type { Content } from './pane.ts';

export class SourcePane extends CodePane<SourcePlace> {
  /** The first line that shows. */
  private top?: SourcePlace;

  get selected(): SourcePlace | undefined {
    return this.chosen ?? currentLine(this.target);
  }

  get breakpointToggle(): string | undefined {
    const { target, selected } = this;
    if (!selected) return undefined;
    const present = breakpointsOn(target, target.lines.codeFrom(selected).at(0) ?? selected);
    return breakpointToggle(present, `"${selected.file}:${selected.line}"`);
  }

  select({ file, line }: SourcePlace): void {
    this.chosen = { file, line: clamp(line, 1, this.target.texts.lines(file)?.length || 1) };
  }

  protected moveBy(distance: number): void {
    const { selected } = this;
    if (selected) this.select({ ...selected, line: selected.line + distance });
  }

  protected pick({ y }: Point): void {
    if (this.top) this.select({ ...this.top, line: this.top.line + y });
  }

  protected draw(): Content {
    const { target, selected, area } = this;
    if (!selected)
      return { lines: [[span(`no source line for ${target.names.describe(target.pc)}`, 'faint')]] };
    const note = this.describe(selected);
    if (!target.texts.lines(selected.file)) {
      return { lines: [[span(`cannot find ${selected.file}; give its folder with -I`, 'faint')]], note };
    }
    this.top = this.scrollTo(selected, area.height);
    const rows = sourceRows(target, this.top, area.height);
    const digits = String(target.texts.lines(selected.file)?.length).length;
    const lineOf = (row: SourceRow) =>
      this.marked(row, rowText(row, digits, selected.file), row.line === this.chosen?.line);
    return { lines: rows.map(lineOf), note };
  }

  /** In a macro, with the line that called it. */
  private describe(place: SourcePlace): string {
    const { target } = this;
    const depth = this.chosen ? 0 : (currentLine(target)?.depth ?? 0);
    const caller = depth > 0 ? ` from ${describePlace(target, target.lines.codeAt(target.pc)[0])}` : '';
    return describePlace(target, place) + caller;
  }

  /** Scrolls only when the line nears an edge, so that stepping keeps the text still. */
  private scrollTo({ file, line }: SourcePlace, height: number): SourcePlace {
    const { top } = this;
    const margin = this.chosen ? 0 : height >> 2;
    if (
      top?.file === file &&
      line >= top.line + (margin >> 1) &&
      line < top.line + height - Math.max(1, margin)
    )
      return top;
    const lastTop = (this.target.texts.lines(file)?.length ?? 0) - height + 2;
    return { file, line: Math.max(1, Math.min(line - Math.floor(height / 3), lastTop)) };
  }
}

/** The number of a line that has code stands out, since that is where a breakpoint can go. */
function rowText({ line, text, address, isPc }: SourceRow, digits: number, file: string): Line {
  const commentAt = text.search(isCompiled(file) ? /\/\/|\/\*|$/ : /^\s*\*|;|$/);
  const numberStyle = address === undefined ? 'faint' : 'name';
  return [
    span(`${String(line).padStart(digits)}  `, isPc ? 'current' : numberStyle),
    span(text.slice(0, commentAt), isPc ? 'strong' : 'plain'),
    span(text.slice(commentAt), 'faint'),
  ];
}
