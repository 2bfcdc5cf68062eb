/** Ties the disks in the drives to their image files. What the guest writes reaches a file only when that is asked for. */
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Disk } from '../chipset/disk.ts';
import { decodeAdf, encodeAdf } from '../formats/adf.ts';
import { at, isMistake, UserError } from '../formats/errors.ts';
import { gunzipped, isGzipped } from '../formats/kinds.ts';
import type { Machine } from '../machine/machine.ts';
import { unusedFileName, type Files } from './files.ts';

export const driveNames = ['df0', 'df1', 'df2', 'df3'] as const;

const GZIP_NAME = /\.(adz|gz)$/i;

const isSameFile = (a: string, b: string) => path.resolve(a) === path.resolve(b);

interface Image {
  readonly file: string;
  /** The file as it was read or last saved. */
  readonly bytes: Uint8Array;
}

export class Disks {
  /** `--save-disks`: a written disk is saved when it is ejected and at the end. */
  saveUnasked = false;
  private protectsNewDisks = false;
  private readonly images: (Image | undefined)[] = [];
  /** Disks that were ejected with unsaved writes. */
  private readonly shelf: { image: Image; disk: Disk }[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly files: Files,
  ) {}

  fileIn(drive: number): string | undefined {
    return this.machine.drives.status(drive).inserted ? this.images[drive]?.file : undefined;
  }

  /** The files that lack some of the guest's writes. */
  get unsaved(): string[] {
    const inDrives = this.writtenDrives.map((drive) => this.fileIn(drive) ?? driveNames[drive]);
    return [...inDrives, ...this.shelf.map(({ image }) => image.file)];
  }

  /** Returns what there is to say about it. */
  insert(drive: number, file: string): string[] {
    const bytes = this.files.read(file);
    const { drives } = this.machine;
    const disk = at(file, () => decodeAdf(gunzipped(bytes)));
    if (this.saveUnasked) this.checkSavable(drive, file);
    const notes = drives.status(drive).inserted ? this.eject(drive) : [];
    const index = this.shelf.findIndex(({ image }) => isSameFile(image.file, file));
    const [kept] = index < 0 ? [] : this.shelf.splice(index, 1);
    drives.insert(drive, kept?.disk ?? { ...disk, writeProtected: this.protectsNewDisks });
    drives.mark(drive, { modified: !!kept });
    this.images[drive] = kept?.image ?? { file, bytes };
    return kept ? [...notes, `${file} has its unsaved writes again`] : notes;
  }

  /** Returns what there is to say about it. */
  eject(drive: number): string[] {
    const notes = [];
    const { image, disk } = this.inDrive(drive);
    if (this.machine.drives.status(drive).modified) {
      if (this.saveUnasked) notes.push(this.save(drive));
      else {
        this.shelf.push({ image, disk });
        notes.push(
          `${image.file} has unsaved writes, which are kept until you quit: insert it again to use or save them`,
        );
      }
    }
    this.machine.drives.eject(drive);
    return notes;
  }

  protect(drive: number, writeProtected: boolean): void {
    this.inDrive(drive);
    this.machine.drives.mark(drive, { writeProtected });
  }

  /** Those that are in, and all that follow. */
  protectAll(): void {
    this.protectsNewDisks = true;
    for (const drive of driveNames.keys()) this.machine.drives.mark(drive, { writeProtected: true });
  }

  /** Over its own image, or to another file, which is its image from then on. Returns a line that says so. */
  save(drive: number, other?: string): string {
    const { image, disk } = this.inDrive(drive);
    const file = other ?? image.file;
    const own = isSameFile(file, image.file);
    if (own && Buffer.compare(this.files.read(file), image.bytes) !== 0)
      throw new UserError(`${file} has changed since it was inserted, so the disk needs another name`);
    const { bytes: plain, extended } = encodeAdf(disk);
    const bytes = (own ? isGzipped(image.bytes) : GZIP_NAME.test(file)) ? gzipSync(plain) : plain;
    if (!own) this.files.checkWritable(file);
    this.files.update(file, bytes);
    this.images[drive] = { file, bytes };
    this.machine.drives.mark(drive, { modified: false });
    return `wrote ${file}${extended ? ', as an extended ADF since not every track is a standard one' : ''}`;
  }

  /** At the end of a session. Returns what there is to say about it. */
  close(): string[] {
    const saved = this.saveUnasked ? this.writtenDrives.map((drive) => this.saveOrRescue(drive)) : [];
    const lost = (file: string) =>
      `the guest's writes to ${file} were not saved; --save-disks or "disk save" keeps them`;
    return [...saved, ...this.unsaved.map(lost)];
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
    this.files.checkWritable(file, { overInput: true });
  }

  private get writtenDrives(): number[] {
    return [...driveNames.keys()].filter((drive) => this.machine.drives.status(drive).modified);
  }

  private inDrive(drive: number): { image: Image; disk: Disk } {
    const [image, disk] = [this.images[drive], this.machine.drives.contents(drive)];
    if (!image || !disk) throw new UserError(`${driveNames[drive]} is empty`);
    return { image, disk };
  }
}
