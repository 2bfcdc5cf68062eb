import type { Dimensions, Rect } from '../../../base/geometry.ts';
import type { CellShape } from '../../../formats/pictures/blocks.ts';
import { layOut, type CodePaneName, type PaneName } from './layout.ts';

export interface PlacedPane {
  readonly name: PaneName;
  readonly rect: Rect;
  /** All the panes that share the place. */
  readonly tabs: readonly PaneName[];
}

/** What the program has to show. */
interface Material {
  readonly available: readonly PaneName[];
  /** These have nothing but advice, so any other tab goes before them. */
  readonly idle: readonly PaneName[];
  readonly code: CodePaneName;
  readonly clockRows: number;
}

const isCode = (name: PaneName) => name === 'source' || name === 'disassembly';

/** How the user has arranged the screen. It outlasts a reload of the program. */
export class Arrangement {
  maximised = false;
  /** Until the user has chosen, compiled code shows as source and any other as disassembly. */
  chosenCode?: CodePaneName;
  /** These show only while they have the focus. */
  readonly folded = new Set<PaneName>();
  private focused: PaneName = 'display';
  /** The latest first. Of the panes that share a place, the one chosen last shows. */
  private chosen: PaneName[] = [];

  constructor(public cells: CellShape) {}

  get focus(): PaneName {
    return this.focused;
  }

  /** In passing: the pane shows only until the focus moves on. */
  visit(name: PaneName): void {
    this.focused = name;
  }

  choose(name: PaneName): void {
    this.focused = name;
    this.reveal(name);
  }

  /** Without the focus, unless that is on the other kind of code. */
  reveal(name: PaneName): void {
    this.folded.delete(name);
    this.chosen = [name, ...this.chosen.filter((other) => other !== name)];
    if (isCode(name)) this.chosenCode = name;
    if (isCode(name) && isCode(this.focused)) this.focused = name;
  }

  toggleFolded(name: PaneName): void {
    if (this.folded.delete(name)) return;
    this.folded.add(name);
    if (name !== this.focused) return;
    this.focused = 'display';
    this.maximised = false;
  }

  place(body: Dimensions, { available, idle, code, clockRows }: Material): PlacedPane[] {
    const { focus, folded } = this;
    if (this.maximised) return [{ name: focus, rect: { x: 0, y: 0, ...body }, tabs: [focus] }];
    const present = available.filter((name) => name === focus || !folded.has(name));
    const ranking = [focus, ...this.chosen.filter((name) => !isCode(name)), code];
    return layOut(body, present, clockRows, this.chosenCode === 'source').map(({ content: tabs, rect }) => {
      const unchosen = tabs.find((name) => !idle.includes(name)) ?? tabs[0];
      return { name: ranking.find((name) => tabs.includes(name)) ?? unchosen, rect, tabs };
    });
  }
}
