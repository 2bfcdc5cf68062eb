import type { Place, ProgramLayout } from './layout.ts';

/** Values that stay with their places. It is read by address, and shows only those that are loaded. */
export class PlaceMap<Value> {
  private readonly byPlace = new Map<Place, Value>();
  private index?: { readonly bases: ProgramLayout['bases']; readonly places: Map<number, Place> };

  constructor(private readonly layout: ProgramLayout) {}

  /** Loaded or not. */
  get held(): ReadonlyMap<Place, Value> {
    return this.byPlace;
  }

  /** It replaces whatever is at the same address. */
  set(place: Place, value: Value): void {
    const address = this.layout.resolve(place);
    if (this.places.get(address) !== place) this.delete(place);
    this.byPlace.set(place, value);
    this.places.set(address, place);
  }

  get(place: Place): Value | undefined {
    if (this.byPlace.size === 0) return undefined;
    const held = this.places.get(this.layout.resolve(place));
    return held === undefined ? undefined : this.byPlace.get(held);
  }

  has(place: Place): boolean {
    return this.get(place) !== undefined;
  }

  delete(place: Place): void {
    const address = this.layout.resolve(place);
    this.byPlace.delete(this.places.get(address) ?? place);
    this.places.delete(address);
  }

  clear(): void {
    this.byPlace.clear();
    this.index = undefined;
  }

  keys(): number[] {
    return [...this].map(([address]) => address);
  }

  values(): Value[] {
    return [...this].map(([, value]) => value);
  }

  *[Symbol.iterator](): Generator<[address: number, value: Value]> {
    for (const [place, value] of this.byPlace) {
      const address = this.layout.addressOf(place);
      if (address !== undefined) yield [address, value];
    }
  }

  /** By what they resolve to. */
  private get places(): Map<number, Place> {
    const { layout } = this;
    if (this.index?.bases !== layout.bases) {
      const places = new Map([...this.byPlace.keys()].map((place) => [layout.resolve(place), place]));
      this.index = { bases: layout.bases, places };
    }
    return this.index.places;
  }
}
