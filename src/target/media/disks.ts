/** Ties the disks in the drives to their image files. What the guest writes reaches a file only when that is asked for. */
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { at, attempt, isMistake, UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { encodeAdf } from '../../formats/disks/adf.ts';
import { decodeDiskImage, isPackedImage } from '../../formats/disks/image.ts';
import { gunzipped, isGzipped } from '../../formats/gzip.ts';
import { sha256, unusedFileName, type Files } from '../../host/files.ts';
import type { Machine } from '../../machine/machine.ts';
import { imageFileAt, savedTo } from './disk-files.ts';

export const driveNames = ['df0', 'df1', 'df2', 'df3'] as const;

const GZIP_NAME = /\.(adz|gz)$/i;

const isSameFile = (a: string, b: string) => path.resolve(a) === path.resolve(b);

interface ImageFile {
  file: string;
  /** Of the file as it was read or last saved. */
  hash: string;
}

/** What a saved state needs besides the disks in the drives. */
export type DiskRecords = readonly { readonly image?: ImageFile; readonly shelved?: Disk }[];

export function readDiskImage(files: Files, place: string): { file: string; bytes: Uint8Array; disk: Disk } {
  const file = imageFileAt(files, place);
  const bytes = files.read(file);
  return { file, bytes, disk: at(file, () => decodeDiskImage(gunzipped(bytes), file)) };
}

export class Disks {
  /** A written disk is saved when it is ejected and at the end. */
  saveUnasked = false;
  private protectsNewDisks = false;
  /** By the disks' labels. A disk that was made in memory has no image. */
  private images: (ImageFile | undefined)[] = [undefined];
  /** Disks that were ejected with unsaved writes. */
  private readonly shelf = new Map<ImageFile, Disk>();

  constructor(
    private readonly machine: Machine,
    private readonly files: Files,
  ) {}

  fileIn(drive: number): string | undefined {
    return this.machine.drives.status(drive).inserted ? this.imageIn(drive)?.file : undefined;
  }

  /** The files that lack some of the guest's writes. */
  get unsaved(): string[] {
    const inDrives = this.writtenDrives.map((drive) => this.fileIn(drive) ?? driveNames[drive]);
    return [...new Set([...inDrives, ...Array.from(this.shelf.keys(), ({ file }) => file)])];
  }

  /** Returns what there is to say about it. */
  insert(drive: number, place: string): string[] {
    const { file, bytes, disk } = readDiskImage(this.files, place);
    const { drives } = this.machine;
    if (this.saveUnasked) this.checkSavable(drive, file);
    const notes = drives.status(drive).inserted ? this.eject(drive) : [];
    const [image = { file, hash: sha256(bytes) }, kept] =
      [...this.shelf].find(([shelved]) => isSameFile(shelved.file, file)) ?? [];
    this.shelf.delete(image);
    drives.insert(drive, kept ?? { ...disk, writeProtected: this.protectsNewDisks });
    this.tie(drive, image, !!kept);
    return kept ? [...notes, `${file} has its unsaved writes again`] : notes;
  }

  /** Returns what there is to say about it. */
  eject(drive: number): string[] {
    const notes = this.machine.drives.status(drive).modified ? [this.putAway(drive)] : [];
    this.machine.drives.eject(drive);
    return notes;
  }

  protect(drive: number, writeProtected: boolean): void {
    this.diskIn(drive);
    this.machine.drives.mark(drive, { writeProtected });
  }

  /** Those that are in, and all that follow. */
  protectAll(): void {
    this.protectsNewDisks = true;
    for (const drive of driveNames.keys()) this.machine.drives.mark(drive, { writeProtected: true });
  }

  /** From now on, and for the disks that are in. */
  saveAll(): void {
    this.saveUnasked = true;
    for (const drive of driveNames.keys()) {
      const file = this.fileIn(drive);
      if (file !== undefined) this.checkSavable(drive, file);
    }
  }

  /** Over its own image, or to another file, which is its image from then on. Returns a line that says so. */
  save(drive: number, other?: string): string {
    const [disk, image] = [this.diskIn(drive), this.imageIn(drive)];
    const file = other ?? (image && savedTo(this.files, image.file));
    if (file === undefined)
      throw new UserError(`the disk in ${driveNames[drive]} came from no file, so it needs a name`);
    const own = image !== undefined && isSameFile(file, image.file);
    if (!own && other === undefined && this.files.exists(file))
      throw new UserError(
        `${file} has been written since the disk was inserted, so the disk needs another name`,
      );
    const old = own ? this.files.read(file) : undefined;
    if (old && sha256(old) !== image?.hash)
      throw new UserError(`${file} has changed since it was inserted, so the disk needs another name`);
    const { bytes: plain, extended } = encodeAdf(disk, image && this.originalOf(image));
    const bytes = (old ? isGzipped(old) : GZIP_NAME.test(file)) ? gzipSync(plain) : plain;
    if (!own) this.files.checkWritable(file);
    this.files.update(file, bytes);
    this.tie(drive, Object.assign(image ?? {}, { file, hash: sha256(bytes) }), false);
    if (image) this.shelf.delete(image);
    return `wrote ${file}${extended ? ', as an extended ADF since not every track is a standard one' : ''}`;
  }

  /** By label, with each file's name as `rename` gives it. */
  records(rename: (file: string) => string): DiskRecords {
    return this.images.map((image) =>
      image ? { image: { ...image, file: rename(image.file) }, shelved: this.shelf.get(image) } : {},
    );
  }

  takeRecords(records: DiskRecords, rename: (file: string) => string): void {
    this.shelf.clear();
    this.images = records.map(({ image, shelved }) => {
      const own = image && { ...image, file: rename(image.file) };
      if (own && shelved) this.shelf.set(own, shelved);
      return own;
    });
  }

  /** At the end of a session. Returns what there is to say about it. */
  close(): string[] {
    const saved = this.saveUnasked ? this.writtenDrives.map((drive) => this.saveOrRescue(drive)) : [];
    const lost = (file: string) =>
      `the guest's writes to ${file} were not saved; --save-disks or "disk save" keeps them`;
    return [...saved, ...this.unsaved.map(lost)];
  }

  /** The image's unpacked bytes, unless it is no ADF, or its file has changed or gone. */
  private originalOf({ file, hash }: ImageFile): Uint8Array | undefined {
    const bytes = attempt(() => this.files.read(file));
    const plain = bytes instanceof Error || sha256(bytes) !== hash ? undefined : gunzipped(bytes);
    return plain && !isPackedImage(plain) ? plain : undefined;
  }

  private putAway(drive: number): string {
    const image = this.imageIn(drive);
    if (!image)
      return `the disk in ${driveNames[drive]} came from no file, and the guest's writes to it are gone`;
    if (this.saveUnasked) return this.save(drive);
    this.shelf.set(image, this.diskIn(drive));
    return `${image.file} has unsaved writes, which are kept until you quit: insert it again to use or save them`;
  }

  /** There is no later chance, so a disk that cannot go over its image goes to a new file. */
  private saveOrRescue(drive: number): string {
    try {
      return this.save(drive);
    } catch (error) {
      if (!isMistake(error)) throw error;
      return `${error.message}; ${this.save(drive, unusedFileName('.adf'))}`;
    }
  }

  /** A long game should not end in finding that it cannot be saved. */
  private checkSavable(drive: number, file: string): void {
    const other = driveNames.find(
      (_, index) => index !== drive && isSameFile(this.fileIn(index) ?? '', file),
    );
    if (other)
      throw new UserError(
        `${file} is in ${other} already, and --save-disks cannot save two disks to one file`,
      );
    this.files.checkWritable(savedTo(this.files, file), { overInput: true });
  }

  private get writtenDrives(): number[] {
    return [...driveNames.keys()].filter((drive) => this.machine.drives.status(drive).modified);
  }

  private tie(drive: number, image: ImageFile, modified: boolean): void {
    this.machine.drives.mark(drive, { label: this.images.push(image) - 1, modified });
  }

  private imageIn(drive: number): ImageFile | undefined {
    return this.images[this.machine.drives.labelOf(drive)];
  }

  diskIn(drive: number): Disk {
    const disk = this.machine.drives.contents(drive);
    if (!disk) throw new UserError(`${driveNames[drive]} is empty`);
    return disk;
  }
}
