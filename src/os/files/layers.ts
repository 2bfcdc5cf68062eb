/**
 * The guest's writes to the volumes that are no floppy disks. They are kept in order, and the guest's own memory holds
 * a mark that says how many have happened. So each moment of the history has its own files.
 */
import { treeOf, type Folder } from '../../formats/tree.ts';
import { CallError } from '../call-error.ts';
import { Overlay } from './overlay.ts';
import type { Change } from './store.ts';

export const MAIN = '';
export const RAM = 'ram';

/** What a change takes of the host's memory besides its bytes. */
const CHANGE_BYTES = 256;
export const MOST_WRITTEN = 256 << 20;

/** The files at one moment. */
export interface SavedLayers {
  readonly mark: number;
  /** By volume. */
  readonly changes: ReadonlyMap<string, readonly Change[]>;
}

const RAM_DISK = treeOf(
  'Ram Disk',
  ['Clipboards', 'Env', 'T'].map((name) => ({ path: [name] })),
);

const costOf = (change: Change) =>
  CHANGE_BYTES + (change.kind === 'write' ? change.bytes.length : change.kind === 'resize' ? change.size : 0);

export class Layers {
  /** By the device's name, in lower case and with no colon. */
  readonly originals: ReadonlyMap<string, Folder>;
  /** Each mark is the cost of all changes so far. */
  private journal: { mark: number; volume: string; change: Change }[] = [];
  private readonly overlays = new Map<string, Overlay>();
  /** How much of the journal the overlays have. */
  private applied = 0;

  constructor(
    originals: ReadonlyMap<string, Folder>,
    readonly start: SavedLayers = { mark: 0, changes: new Map() },
  ) {
    this.originals = new Map([...originals, [RAM, RAM_DISK]]);
  }

  at(mark: number, volume: string): Overlay {
    this.moveTo(mark);
    return this.overlay(volume);
  }

  /** Whatever had followed `mark` is gone. Returns the new mark. */
  record(mark: number, volume: string, change: Change): number {
    this.moveTo(mark);
    const next = Math.max(mark, this.start.mark) + costOf(change);
    if (next - this.start.mark > MOST_WRITTEN || next >= 2 ** 32)
      throw new CallError(`would take the program's writes past ${MOST_WRITTEN >> 20} MiB in all`);
    this.journal.length = this.applied;
    this.journal.push({ mark: next, volume, change });
    return next;
  }

  takeJournalOf(other: Layers): void {
    this.journal = [...other.journal];
  }

  saved(mark: number): SavedLayers {
    const changes = [...this.originals.keys()].map(
      (volume) => [volume, this.at(mark, volume).changes()] as const,
    );
    return { mark, changes: new Map(changes.filter(([, list]) => list.length > 0)) };
  }

  private moveTo(mark: number): void {
    const { journal } = this;
    if (this.applied > 0 && journal[this.applied - 1].mark > mark) {
      this.overlays.clear();
      this.applied = 0;
    }
    for (; this.applied < journal.length && journal[this.applied].mark <= mark; this.applied++)
      this.overlay(journal[this.applied].volume).apply(journal[this.applied].change);
  }

  private overlay(volume: string): Overlay {
    let overlay = this.overlays.get(volume);
    if (overlay) return overlay;
    overlay = new Overlay(this.originals.get(volume) ?? treeOf(volume, []));
    for (const change of this.start.changes.get(volume) ?? []) overlay.apply(change);
    this.overlays.set(volume, overlay);
    return overlay;
  }
}
