import { hex } from './text.ts';

/** An address further than this from the label before it is probably no part of the same thing. */
const MAX_OFFSET = 0x1000;

export interface Name {
  readonly name: string;
  readonly value: number;
  /** It names a place in memory. A constant does not, so it never appears in a listing. */
  readonly isLabel: boolean;
  readonly comment?: string;
}

const isLocal = ({ name }: Name) => Number(name.includes('.'));

/** The program's names, from its source and from hook files. */
export class Names {
  private readonly byName = new Map<string, Name>();
  private readonly byLowerCase = new Map<string, Name>();
  private sortedLabels?: Name[];

  /** A name that is already known gets the new meaning. */
  add(entry: Name): void {
    this.byName.delete(entry.name);
    this.byName.set(entry.name, entry);
    this.byLowerCase.set(entry.name.toLowerCase(), entry);
    this.sortedLabels = undefined;
  }

  get all(): Name[] {
    return [...this.byName.values()];
  }

  /** Letter case matters only between names that differ in nothing else. */
  find(name: string): Name | undefined {
    return this.byName.get(name) ?? this.byLowerCase.get(name.toLowerCase());
  }

  /** The label at or shortly before an address. Of several at one address, the last that is not local. */
  labelBefore(address: number): Name | undefined {
    this.sortedLabels ??= this.all
      .filter((entry) => entry.isLabel)
      .sort((a, b) => a.value - b.value || isLocal(b) - isLocal(a));
    let [low, high] = [0, this.sortedLabels.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.sortedLabels[middle].value <= address) low = middle + 1;
      else high = middle;
    }
    const label: Name | undefined = this.sortedLabels[low - 1];
    return label && address - label.value < MAX_OFFSET ? label : undefined;
  }

  labelAt(address: number): Name | undefined {
    const label = this.labelBefore(address);
    return label?.value === address ? label : undefined;
  }

  /** Such as `main_loop` or `main_loop+12`. */
  symbol(address: number): string | undefined {
    const label = this.labelBefore(address);
    return label && label.name + (address > label.value ? `+${address - label.value}` : '');
  }

  /** Such as `$001040 <main_loop+12>`. */
  describe(address: number): string {
    const symbol = this.symbol(address);
    return symbol ? `${hex(address)} <${symbol}>` : hex(address);
  }
}
