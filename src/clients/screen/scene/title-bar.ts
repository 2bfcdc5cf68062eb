// What surrounds a pane: a title above it and, unless it is at the terminal's edge, a line to its left.
import type { Rect } from '../../../base/geometry.ts';
import type { Content } from '../panes/pane.ts';
import { button, fit, span, widthOf, type Line } from '../text.ts';
import type { PlacedPane } from './arrangement.ts';
import type { PaneName } from './layout.ts';

export const titleOf = (name: PaneName) => name[0].toUpperCase() + name.slice(1);

export function insideOf({ x, y, width, height }: Rect): Rect {
  const edge = x > 0 ? 2 : 0;
  return { x: x + edge, y: y + 1, width: width - edge, height: height - 1 };
}

export function titled(
  placed: PlacedPane,
  title: string,
  { lines = [], note }: Content,
  focused: boolean,
): Line[] {
  const { x, y } = placed.rect;
  const { width, height } = insideOf(placed.rect);
  const edge = (text: string) => (x > 0 ? [span(text, focused ? 'focus' : 'faint')] : []);
  const rows = Array.from({ length: height }, (_, row) => [...edge('│ '), ...fit(lines[row] ?? [], width)]);
  return [[...edge(y > 0 ? '├─' : '┌─'), ...titleBar(placed, title, note, focused, width)], ...rows];
}

/** Longest first. */
const tabLabels = [
  titleOf,
  (name: PaneName) => (name === 'breakpoints' ? 'Breaks' : titleOf(name)),
  (name: PaneName) => titleOf(name).slice(0, 3),
];

/** The other tabs shrink to fit, at last to their count, which leads to the next. */
function titleBar(
  { name, tabs }: PlacedPane,
  title: string,
  note: string | undefined,
  focused: boolean,
  width: number,
): Line {
  const rule = (length: number) => span('─'.repeat(Math.max(0, length)), focused ? 'focus' : 'faint');
  const own = span(` ${title} `, focused ? 'title' : 'strong');
  const tab = (other: PaneName, text: string) => button(text, 'faint', { command: `pane ${other}` });
  const named = (label: (name: PaneName) => string) =>
    tabs.map((other, index) => {
      const text = label(other);
      return other === name ? own : tab(other, index < tabs.indexOf(name) ? ` ${text}` : `${text} `);
    });
  const next = tabs[(tabs.indexOf(name) + 1) % tabs.length];
  const buttons = [
    button(' _', 'key', { command: `fold ${name}` }),
    button(' □', 'key', { command: 'maximise' }),
  ];
  const ending = focused ? buttons : [rule(1)];
  const remark = note ? [span(` ${note}${focused ? '' : ' '}`, 'name')] : [];
  const spare = (...parts: Line[]) => width - 1 - widthOf([...parts.flat(), ...ending]);
  const left =
    tabLabels.map(named).find((choice) => spare(choice, remark) >= 0) ??
    (next === name ? [own] : [own, tab(next, `+${tabs.length - 1} `)]);
  const right = spare(left, remark) >= 0 ? remark : fit(remark, spare(left));
  return fit([rule(1), ...left, rule(spare(left, right)), ...right, ...ending], width);
}
