/** All volumes as one tree. Its top folder is the main volume's, and a path on another begins like `df1:` or `ram:`. */
import { isMistake } from '../../base/errors.ts';
import type { Path } from '../../formats/tree.ts';
import type { Machine } from '../../machine/machine.ts';
import { CallError } from '../call-error.ts';
import { DiskStore } from './disk-store.ts';
import { DosError, fail } from './errors.ts';
import { LayerStore } from './layer-store.ts';
import { MAIN, type Layers } from './layers.ts';
import { topOf, type Assigns } from './paths.ts';
import type { Change, Facts, Space, Store } from './store.ts';

export interface Device {
  /** In lower case, with no colon. */
  readonly name: string;
  readonly top: Path;
  /** Of a floppy drive. */
  readonly drive?: number;
}

const DRIVES = [0, 1, 2, 3];

const inside = (path: Path) => path.slice(topOf(path).length);

export class FileSystem {
  readonly devices: readonly Device[];
  /** The main volume is the disk in df0, and not a folder. */
  readonly isOnFloppy: boolean;
  private readonly stores = new Map<string, Store>();

  /** The `assigns` are a startup-sequence's, as the saved states of the first release hold them. */
  constructor(
    machine: Machine,
    layers: Layers,
    readonly assigns: Assigns = new Map(),
  ) {
    let unit = 0;
    while (layers.originals.has(`dh${unit}`)) unit++;
    this.isOnFloppy = !layers.originals.has(MAIN);
    const mount = (name: string, isMain: boolean, store: Store, drive?: number): Device => {
      const top = isMain ? [] : [`${name}:`];
      this.stores.set(top.join(), store);
      return { name, top, drive };
    };
    this.devices = [
      ...DRIVES.filter((drive) => !layers.originals.has(`df${drive}`)).map((drive) =>
        mount(`df${drive}`, drive === 0 && this.isOnFloppy, new DiskStore(machine.drives, drive), drive),
      ),
      ...Array.from(layers.originals.keys(), (name) =>
        mount(name || `dh${unit}`, name === MAIN, new LayerStore(machine, layers, name)),
      ),
    ];
  }

  /** Of the device that has this name, or has a volume with it. */
  deviceNamed(name: string): Device | undefined {
    const lower = name.toLowerCase();
    return (
      this.devices.find((device) => device.name === lower) ??
      this.devices.find(({ top }) => this.find(top)?.name.toLowerCase() === lower)
    );
  }

  deviceOf(path: Path): Device {
    return this.devices.find(({ top }) => top.join() === topOf(path).join()) ?? fail(DosError.NotMounted);
  }

  /** Why there is no volume in the device of `path`, if there is none. */
  troubleAt(path: Path): DosError | undefined {
    const store = this.stores.get(topOf(path).join());
    return store instanceof DiskStore ? store.trouble : store ? undefined : DosError.NotMounted;
  }

  find(path: Path): Facts | undefined {
    return this.guarded(() => this.stores.get(topOf(path).join())?.find(inside(path)));
  }

  list(path: Path): readonly Facts[] {
    return this.guarded(() => this.storeOf(path).list(inside(path)));
  }

  /** The bytes are good until the next change. */
  read(path: Path, offset?: number, length?: number): Uint8Array {
    return this.guarded(() => this.storeOf(path).read(inside(path), offset, length));
  }

  apply(change: Change): void {
    const within = { ...change, path: inside(change.path) };
    if (within.kind === 'rename') within.to = inside(within.to);
    this.guarded(() => this.storeOf(change.path).apply(within));
  }

  space(path: Path): Space {
    return this.guarded(() => this.storeOf(path).space());
  }

  private storeOf(path: Path): Store {
    const trouble = this.troubleAt(path);
    const store = this.stores.get(topOf(path).join());
    return store && !trouble ? store : fail(trouble ?? DosError.NotMounted);
  }

  /** A damaged disk, or a file that the host will not give, stops the program. */
  private guarded<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw isMistake(error) ? new CallError(`found that ${error.message}`) : error;
    }
  }
}
