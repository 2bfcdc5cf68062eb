import type { Dimensions, Rect } from '../../../base/geometry.ts';
import type { CellKind } from '../../../commands/language/viewpoint.ts';
import { cellShapes, type CellShape } from '../../../formats/pictures/blocks.ts';
import type { Preferences } from '../../../host/preferences.ts';
import { layOut, type CodePaneName, type Needs, type PaneName } from './layout.ts';
import type { PixelChoice } from './pixel-choice.ts';
import { Sizes } from './sizes.ts';
import type { Axis } from './tiles.ts';

export interface PlacedPane {
  readonly name: PaneName;
  readonly rect: Rect;
  /** All the panes that share the place. */
  readonly tabs: readonly PaneName[];
}

/** What the program has to show. */
interface Material extends Pick<Needs, 'idle' | 'clockRows' | 'isTall'> {
  readonly available: readonly PaneName[];
  readonly code: CodePaneName;
}

const isShape = (kind: CellKind): kind is CellShape => cellShapes.some((shape) => shape === kind);
const isCode = (name: PaneName) => name === 'source' || name === 'disassembly';

/** How the user has arranged the screen. It outlasts a reload of the program. */
export class Arrangement {
  maximised = false;
  /** For every picture that is not in real pixels. */
  cells: CellShape = 'half';
  /** Until the user has chosen, compiled code shows as source and any other as disassembly. */
  chosenCode?: CodePaneName;
  /** These show only while they have the focus. */
  readonly folded = new Set<PaneName>();
  readonly sizes: Sizes;
  private focused: PaneName = 'display';
  /** The latest first. Of the panes that share a place, the one chosen last shows. */
  private chosen: PaneName[] = [];
  /** What the panes were last placed by. */
  private latest?: { body: Dimensions; material: Material };

  constructor(
    readonly pixels: PixelChoice,
    preferences: Preferences,
  ) {
    this.sizes = new Sizes(preferences);
  }

  get focus(): PaneName {
    return this.focused;
  }

  drawWith(kind: CellKind): void {
    if (isShape(kind)) this.cells = kind;
    this.pixels.wish = isShape(kind) ? undefined : kind;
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

  /** Makes the pane with the focus larger or smaller. Says whether it has a neighbour that way. */
  resize(axis: Axis, cells: number): boolean {
    const placed = this.latest ? this.place(this.latest.body, this.latest.material) : [];
    const own = placed.find(({ name }) => name === this.focus);
    return own !== undefined && this.sizes.grow(own.rect, axis, cells);
  }

  place(body: Dimensions, material: Material): PlacedPane[] {
    const { focus, folded, sizes } = this;
    this.latest = { body, material };
    sizes.dividers = [];
    if (this.maximised) return [{ name: focus, rect: { x: 0, y: 0, ...body }, tabs: [focus] }];
    const present = material.available.filter((name) => name === focus || !folded.has(name));
    const needs = { ...material, present, favoursSource: this.chosenCode === 'source' };
    const { tiles, dividers } = layOut(body, needs, sizes.shiftsIn(body));
    sizes.dividers = dividers;
    const ranking = [focus, ...this.chosen.filter((name) => !isCode(name)), material.code];
    const idle: readonly PaneName[] = material.idle;
    return tiles.map(({ content: tabs, rect }) => {
      // Only a C program has variables, and they are then what is most wanted.
      const unchosen =
        tabs.includes('variables') && !tabs.includes('display')
          ? 'variables'
          : (tabs.find((name) => !idle.includes(name)) ?? tabs[0]);
      return { name: ranking.find((name) => tabs.includes(name)) ?? unchosen, rect, tabs };
    });
  }
}
