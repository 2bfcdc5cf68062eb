import * as v from 'valibot';
import { clamp, contains, type Dimensions, type Point, type Rect } from '../../../base/geometry.ts';
import type { Preference, Preferences } from '../../../host/preferences.ts';
import { extents, type Axis, type Divider, type Shifts } from './tiles.ts';

/** How far each divider has been moved, as a part of the terminal's width or height. */
const moved: Preference<Partial<Record<string, number>>> = {
  name: 'sizes',
  schema: v.record(v.string(), v.pipe(v.number(), v.minValue(-1), v.maxValue(1))),
  usual: {},
};

/** The sizes that the user has given the panes, by moving the dividers between them. */
export class Sizes {
  /** Those on the screen. */
  dividers: readonly Divider[] = [];
  private body: Dimensions = { width: 1, height: 1 };
  private parts: Partial<Record<string, number>>;
  private dragged?: { readonly divider: Divider; hasMoved: boolean };

  constructor(private readonly preferences: Preferences) {
    this.parts = preferences.get(moved);
  }

  shiftsIn(body: Dimensions): Shifts {
    this.body = body;
    return (name, axis) => Math.round((this.parts[name] ?? 0) * body[extents[axis]]);
  }

  /** Moves a pane's far edge, or its near one if that is the terminal's. Says whether it has such an edge. */
  grow(pane: Rect, axis: Axis, cells: number): boolean {
    const dividerAt = (edge: number) =>
      this.dividers.find((one) => one.axis === axis && contains(one.rect, { ...pane, [axis]: edge }));
    const far = dividerAt(pane[axis] + pane[extents[axis]]);
    const divider = far ?? dividerAt(pane[axis]);
    if (!divider) return false;
    this.move(divider, divider.rect[axis] + (far ? cells : -cells));
    this.preferences.set(moved, this.parts);
    return true;
  }

  reset(): void {
    this.parts = {};
    this.preferences.set(moved, this.parts);
  }

  /** Takes hold of the divider at a cell, if there is one. */
  grab(cell: Point): void {
    const divider = this.dividers.find(({ rect }) => contains(rect, cell));
    this.dragged = divider && { divider, hasMoved: false };
  }

  get isDragging(): boolean {
    return this.dragged !== undefined;
  }

  dragTo(cell: Point): void {
    const { dragged } = this;
    if (!dragged) return;
    this.move(dragged.divider, cell[dragged.divider.axis]);
    dragged.hasMoved = true;
  }

  letGo(): void {
    if (this.dragged?.hasMoved) this.preferences.set(moved, this.parts);
    this.dragged = undefined;
  }

  private move({ name, axis, usual, first, last }: Divider, to: number): void {
    const part = (clamp(to, first, last) - usual) / this.body[extents[axis]];
    this.parts = { ...this.parts, [name]: Number(part.toFixed(4)) };
  }
}
