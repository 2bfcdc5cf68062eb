/** What a program that runs on the OS stand-in gets of the host: its files, a place to print, and perhaps a pipe. */
import type { Folder } from '../../formats/tree.ts';
import { CallError } from '../../os/call-error.ts';
import { Layers, type SavedLayers } from '../../os/files/layers.ts';
import type { StandInHost } from '../../os/system.ts';

/** A runaway loop would fill the host's memory if nobody took what it prints. */
const MAX_UNTAKEN_BYTES = 8 << 20;

/** A program may look for something that it can do without, but one that asks this often is waiting for it. */
const INSISTENT = 3;
const MOST_REFUSALS_COUNTED = 1000;
const MOST_NOTICES = 10;

/** A folder, an archive or a hard disk file that is one of the guest's volumes. */
export interface Place {
  readonly file: string;
  readonly folder: Folder;
}

export class GuestHost implements StandInHost {
  readonly layers: Layers;
  /** Gives all of the console's input, when the program first asks for any. Without it, that is the keyboard. */
  readPipe?: () => Uint8Array | undefined;
  private pipe?: Uint8Array;
  private readonly printed: Uint8Array[] = [];
  private untaken = 0;
  private readonly refusals = new Map<string, number>();
  private readonly noticed = new Set<string>();
  private readonly notices: string[] = [];

  /** `places` are by device, and `written` is what the guest has done to them so far. */
  constructor(
    readonly places: ReadonlyMap<string, Place>,
    written?: SavedLayers,
  ) {
    this.layers = new Layers(new Map(Array.from(places, ([name, { folder }]) => [name, folder])), written);
  }

  /** For a run that is to leave no trace. */
  forTrial(): GuestHost {
    const trial = new GuestHost(this.places, this.layers.start);
    trial.layers.takeJournalOf(this.layers);
    trial.pipe = this.pipe;
    return trial;
  }

  tell(notice: string): void {
    this.notices.push(notice);
  }

  print(bytes: Uint8Array): void {
    if ((this.untaken += bytes.length) > MAX_UNTAKEN_BYTES)
      throw new CallError(`prints over ${MAX_UNTAKEN_BYTES >> 20} MiB at once`);
    this.printed.push(bytes);
  }

  /** What the program has printed since the last call. */
  takeOutput(): Uint8Array {
    this.untaken = 0;
    return Buffer.concat(this.printed.splice(0));
  }

  piped(offset: number, length: number): Uint8Array | undefined {
    return (this.pipe ??= this.readPipe?.())?.subarray(offset, offset + length);
  }

  refused(what: string): void {
    const { refusals } = this;
    if (refusals.size >= MOST_REFUSALS_COUNTED) refusals.clear();
    const count = (refusals.get(what) ?? 0) + 1;
    refusals.set(what, count);
    if (count >= INSISTENT) this.notice(`the program keeps asking in vain for ${what}`);
  }

  notice(text: string): void {
    if (this.noticed.has(text) || this.noticed.size >= MOST_NOTICES) return;
    this.noticed.add(text);
    this.tell(text);
  }

  /** What the user has yet to be told about the program. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }
}
