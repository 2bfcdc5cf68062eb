import { attempt } from '../../../base/errors.ts';
import { hex } from '../../../base/numbers.ts';
import { oneLine } from '../../../base/text.ts';
import { nameOfType } from '../../../formats/programs/debug-info/types.ts';
import type { Target } from '../../../target/target.ts';
import { framesOf, globalsOf, localsOf, type NamedDatum } from '../../../target/variables/frames.ts';
import { describeDatum, hasInsides, insidesOf } from '../../../target/variables/wording.ts';
import { span } from '../text.ts';
import { ListPane, type Row } from './list.ts';

/** A row has no room for more. */
const PARTS_IN_A_ROW = 24;
const MOST_FRAMES = 32;

/** C's variables as a tree: those of each frame, innermost first, and then the globals. */
export class VariablesPane extends ListPane {
  readonly hints = [
    ['Enter', 'open/close', 'ENTER'],
    ['w', 'watch', 'w'],
  ] as const;
  /** The paths of the rows that the user has opened, or closed against the rule. */
  private readonly toggled = new Set<string>();

  constructor(private readonly target: Target) {
    super();
  }

  protected rows(): Row[] {
    const rows = attempt(() => this.tree());
    return rows instanceof Error ? [{ line: [span(oneLine(rows.message), 'error')] }] : rows;
  }

  private tree(): Row[] {
    const frames = [...framesOf(this.target)].slice(0, MOST_FRAMES);
    const innermost = frames.find(({ scope }) => scope) ?? frames[0];
    const groups = frames.flatMap((frame, depth) => {
      const name = frame.scope?.routine.name;
      if (name === undefined) return [];
      const path = frame === innermost ? 'locals' : `#${depth} ${name}`;
      return this.group(`#${depth} ${name}`, path, frame === innermost, () => localsOf(frame));
    });
    return [...groups, ...this.group('globals', 'globals', true, () => globalsOf(innermost))];
  }

  private group(title: string, path: string, startsOpen: boolean, contents: () => NamedDatum[]): Row[] {
    const isOpen = startsOpen !== this.toggled.has(path);
    const heading = {
      line: [span(oneLine(`${isOpen ? '-' : '+'} ${title}`), 'faint')],
      open: () => this.toggle(path),
    };
    return [heading, ...(isOpen ? contents().flatMap((variable) => this.branch(variable, path, 1)) : [])];
  }

  private branch({ name, datum }: NamedDatum, parent: string, depth: number): Row[] {
    const { names } = this.target;
    const path = `${parent}/${name}`;
    const canOpen = hasInsides(datum);
    const isOpen = canOpen && this.toggled.has(path);
    const { place } = datum;
    const row = {
      get line() {
        return [
          span(`${' '.repeat(depth)}${canOpen ? (isOpen ? '-' : '+') : ' '}`, 'faint'),
          span(oneLine(name), 'name'),
          span(isOpen && !datum.isScalar ? '' : ` ${describeDatum(names, datum, PARTS_IN_A_ROW)}`),
          span(`  ${oneLine(nameOfType(datum.type))}`, 'faint'),
        ];
      },
      open: canOpen ? () => this.toggle(path) : undefined,
      commands: place && { w: `watch ${hex(place.address)} ${place.size}` },
    };
    return [row, ...(isOpen ? insidesOf(datum).flatMap((part) => this.branch(part, path, depth + 1)) : [])];
  }

  private toggle(path: string): void {
    if (!this.toggled.delete(path)) this.toggled.add(path);
  }
}
