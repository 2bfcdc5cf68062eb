/** One disk as the host knows it. Unlike the machine it never goes back in time, so it has the guest's last writes. */
import path from 'node:path';
import { at, attempt, UserError } from '../../base/errors.ts';
import { TRACKS, type Disk, type Track } from '../../chipset/disk.ts';
import { decodeAdf, encodeExtended } from '../../formats/disks/adf.ts';
import { decodeTrack } from '../../formats/disks/mfm.ts';
import type { Files } from '../../host/files.ts';
import type { SaveSlot } from '../../host/saves.ts';
import {
  checkDestination,
  isSameFile,
  nameForCopy,
  originalOf,
  usualDestination,
  writeDiskImage,
  type ImageFile,
} from './image-file.ts';

/** What the disks of a session have in common. */
export interface Surroundings {
  readonly files: Files;
  readonly floppies: readonly Floppy[];
  tell(line: string): void;
}

/** An image file, or the hash of a disk that was made in memory. */
export interface Source {
  readonly image?: ImageFile;
  readonly made?: string;
}

const isSameTrack = (a: Track, b?: Track) => a.bits === b?.bits && Buffer.compare(a.data, b.data) === 0;

const isUnformatted = (track?: Track) => !track?.data.some((byte) => byte !== 0);

export const hasSameBits = (a: Disk, b: Disk) =>
  a.tracks.every((track, number) => isSameTrack(track, b.tracks.at(number)));

/** A disk that has been through an image has its sectors in other places on the track. */
export function hasSameData(a: Disk, b: Disk): boolean {
  return Array.from({ length: TRACKS }).every((_, number) => {
    const [left, right] = [a, b].map(({ tracks }) => tracks.at(number));
    if (!left || !right) return isUnformatted(left) && isUnformatted(right);
    if (isSameTrack(left, right)) return true;
    const [these, those] = [left, right].map((track) => decodeTrack(number, track));
    return these && those && Buffer.compare(these, those) === 0;
  });
}

/** No ADF holds weak bits or densities, so the tracks that were not written come from `original`. */
export const laidOver = (original: Disk, written: Disk): Disk => ({
  ...written,
  tracks: written.tracks.map((track, number) =>
    isSameTrack(track, original.tracks.at(number)) ? original.tracks[number] : track,
  ),
});

export class Floppy {
  /** As it was after the guest's last write, in this session or an earlier one. */
  latest?: Disk;
  /** The file in the user's data folder that has `latest`. */
  keptIn?: string;
  /** Its image lacks `latest`. */
  isUnsaved = false;
  /** The image has writes that `latest` was not built on. */
  private hasPartedFromImage = false;
  private slot?: SaveSlot;
  private lastTrouble?: string;

  constructor(
    private readonly around: Surroundings,
    public source: Source,
    /** For one that has no image. */
    private readonly drive = '',
  ) {
    this.slot = this.findSlot();
  }

  get name(): string {
    return this.source.image?.file ?? this.drive;
  }

  /** Takes up what an earlier session has kept. */
  recall(): void {
    const { slot } = this;
    const trouble = attempt(() => {
      const kept = slot?.read();
      if (!kept) return;
      this.latest = at(kept.file, () => decodeAdf(kept.bytes));
      this.keptIn = kept.file;
      this.isUnsaved = true;
    });
    if (!(trouble instanceof Error)) return;
    slot?.branch();
    this.around.tell(`${this.name} starts without its kept writes: ${trouble.message}`);
  }

  /** For when it goes into a drive with writes that its image lacks. */
  describeWrites(): string {
    const { name, keptIn, slot } = this;
    if (keptIn === undefined) return `${name} has its unsaved writes again`;
    const others = slot?.versions.some((file) => file !== keptIn) ? ', beside other versions' : '';
    return `${name} has the guest's earlier writes (--fresh starts without them), from ${keptIn}${others}`;
  }

  /** The guest has made `disk` out of `before`, which is unset if that was the image as it came. */
  takeWrites(disk: Disk, before: Disk | undefined, wantsCopy: boolean): void {
    const { latest } = this;
    const isBuiltOnLatest = !latest || (before !== undefined && hasSameData(before, latest));
    if (!isBuiltOnLatest && !hasSameData(disk, latest)) this.setAside(latest, wantsCopy);
    this.latest = disk;
    this.keptIn = undefined;
    this.isUnsaved = true;
  }

  /** Puts the last writes in the user's data folder, in a session that keeps saves. Returns the file that has them. */
  keep(): string | undefined {
    const { slot, latest } = this;
    if (!slot || !latest || this.keptIn !== undefined) return this.keptIn;
    // Decoding every track for a plain ADF would hold up the game.
    const file = attempt(() => slot.write(encodeExtended(latest.tracks)));
    if (typeof file === 'string') this.keptIn = file;
    else if (file.message !== this.lastTrouble)
      this.around.tell(`the guest's writes to ${this.name} are not kept: ${file.message}`);
    this.lastTrouble = file instanceof Error ? file.message : undefined;
    return this.keptIn;
  }

  /** Over its image, or to another file, which is its image from then on. Returns a line that says so. */
  save(disk: Disk, other?: string): string {
    const { files } = this.around;
    const { image } = this.source;
    const file = other ?? (image && usualDestination(files, image));
    if (file === undefined)
      throw new UserError(`the disk in ${this.name} came from no file, so it needs a name`);
    const old = checkDestination(files, file, image);
    if (this.latest && !hasSameData(disk, this.latest)) this.setAside(this.latest, true);
    else if (this.isUnsaved) this.keep();
    if (old && this.hasPartedFromImage) this.copy((copy) => files.write(copy, old));
    const written = writeDiskImage(files, file, disk, image);
    this.source = { image: written.image };
    this.latest = disk;
    this.isUnsaved = this.hasPartedFromImage = false;
    this.keptIn = undefined;
    this.slot = this.findSlot();
    // Whatever was once kept for this content is older, and must not come back in its place.
    if (this.slot?.exists) {
      this.slot.branch();
      this.keep();
    }
    return `wrote ${file}${written.extended ? ', as an extended ADF since not every track is a standard one' : ''}`;
  }

  /** These writes are about to be replaced by some that were not built on them. */
  private setAside(disk: Disk, wantsCopy: boolean): void {
    const { files, tell } = this.around;
    if (!this.isUnsaved) {
      this.hasPartedFromImage = true;
      return;
    }
    // Another session may have replaced the file since.
    this.keptIn = undefined;
    const kept = this.keep();
    this.slot?.branch();
    if (kept !== undefined) return tell(`${this.undoneWrites} are in ${kept}`);
    if (!wantsCopy && !this.slot)
      return tell(`${this.undoneWrites} were not saved, and new ones replace them`);
    const trouble = attempt(() => this.copy((copy) => writeDiskImage(files, copy, disk, this.source.image)));
    if (trouble instanceof Error) tell(`${this.undoneWrites} are lost: ${trouble.message}`);
  }

  private get undoneWrites(): string {
    return `the writes to ${this.name} that the machine no longer has`;
  }

  private copy(write: (file: string) => void): void {
    const file = nameForCopy(this.around.files, this.source.image);
    write(file);
    this.around.tell(`${this.undoneWrites} are in ${file}`);
  }

  /** Saves go by content. Blank disks are all alike, and so may two in one session be: those go by name as well. */
  private findSlot(): SaveSlot | undefined {
    const { files, floppies } = this.around;
    const { image, made } = this.source;
    const { saves } = files;
    if (!saves || !image) return made === undefined ? undefined : saves?.slot(`disk ${made}`, '.adf');
    const byContent = saves.slot(`disk ${image.hash}`, '.adf');
    const byName = saves.slot(`disk ${image.hash} ${path.resolve(image.file)}`, '.adf');
    const isTaken = floppies.some(({ slot, name }) => slot === byContent && !isSameFile(name, image.file));
    const isBlank = originalOf(files, image)?.every((byte) => byte === 0);
    return isTaken || isBlank || byName.exists ? byName : byContent;
  }
}
