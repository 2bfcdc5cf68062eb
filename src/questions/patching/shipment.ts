/** The one file of the host's that `patch save` makes a changed copy of: a disk image, or a program or its data. */
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { encodeAdf } from '../../formats/disks/adf.ts';
import { withBytes, withFile } from '../../formats/disks/editing.ts';
import { readDisk } from '../../formats/disks/mfm.ts';
import { Volume } from '../../formats/disks/volume.ts';
import { gunzipped } from '../../formats/gzip.ts';
import { isFolder, itemAt, type Path } from '../../formats/tree.ts';
import { SubstitutedFiles } from '../../host/substitute.ts';
import { MAIN } from '../../os/files/layers.ts';
import { topOf } from '../../os/files/paths.ts';
import { openAgain } from '../../target/loading/open.ts';
import { originalOf, readDiskImage } from '../../target/media/image-file.ts';
import type { Target } from '../../target/target.ts';

export interface Shipment {
  /** Of the original. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Nothing, if it has no such file. Paths are the guest's. */
  readFile(path: Path): Uint8Array | undefined;
  withFile(path: Path, bytes: Uint8Array): Shipment;
  /** A new session that has it in the place of the original. */
  start(): Target;
}

const inside = (guestPath: Path) => guestPath.slice(topOf(guestPath).length);

export class DiskShipment implements Shipment {
  private constructor(
    private readonly target: Target,
    readonly name: string,
    readonly disk: Disk,
    /** That of a disk that was made in memory is made up, and is what is opened. */
    private readonly isMade: boolean,
    private readonly original?: Uint8Array,
  ) {}

  /** As its image has it, without the guest's writes. */
  static of(target: Target, drive: number, file?: string): DiskShipment {
    const { files, disks, origin } = target;
    if (file === undefined)
      return new DiskShipment(target, `${origin.program}.adf`, disks.diskIn(drive), true);
    const { image, disk } = readDiskImage(files, file);
    return new DiskShipment(target, file, disk, false, originalOf(files, image));
  }

  get bytes(): Uint8Array {
    return encodeAdf(this.disk, this.original).bytes;
  }

  read(offset: number, length: number): Uint8Array | undefined {
    return readDisk(this.disk, offset, length);
  }

  readFile(guestPath: Path): Uint8Array | undefined {
    const volume = new Volume(this.disk);
    const entry = volume.find(inside(guestPath));
    return entry && volume.read(entry);
  }

  withFile(guestPath: Path, bytes: Uint8Array): DiskShipment {
    return this.withDisk(withFile(this.disk, inside(guestPath), bytes));
  }

  withBytes(parts: readonly (readonly [number, Uint8Array])[]): DiskShipment {
    return this.withDisk(withBytes(this.disk, parts));
  }

  start(): Target {
    const { target, name } = this;
    const files = new SubstitutedFiles(path.dirname(name), [path.basename(name)], this.bytes);
    return openAgain(target, files, this.isMade ? name : undefined);
  }

  private withDisk(disk: Disk): DiskShipment {
    return new DiskShipment(this.target, this.name, disk, this.isMade, this.original);
  }
}

export class FileShipment implements Shipment {
  private constructor(
    private readonly target: Target,
    private readonly place: string,
    private readonly inside: Path,
    readonly bytes: Uint8Array,
  ) {}

  static ofProgram(target: Target): FileShipment {
    const { program } = target.origin;
    return new FileShipment(
      target,
      path.dirname(program),
      [path.basename(program)],
      gunzipped(target.files.read(program)),
    );
  }

  static of(target: Target, guestPath: Path): FileShipment {
    const place = target.os?.host.places.get(topOf(guestPath).at(0)?.slice(0, -1) ?? MAIN);
    const item = place && itemAt(place.folder, inside(guestPath));
    if (!place || !item || isFolder(item))
      throw new UserError(`nothing was written: ${guestPath.join('/')} is a file that the guest has made`);
    return new FileShipment(target, place.file, inside(guestPath).with(-1, item.name), item.read());
  }

  get name(): string {
    return path.join(this.place, ...this.inside);
  }

  readFile(): Uint8Array {
    return this.bytes;
  }

  withFile(_: Path, bytes: Uint8Array): FileShipment {
    return new FileShipment(this.target, this.place, this.inside, bytes);
  }

  start(): Target {
    return openAgain(this.target, new SubstitutedFiles(this.place, this.inside, this.bytes));
  }
}
