/** The disk in a drive as a volume. It is read and written in the drive itself, so snapshots hold its files. */
import { attempt } from '../../base/errors.ts';
import type { Track } from '../../chipset/disk.ts';
import { BLOCKS, blocksOfTracks, BOOT_BLOCKS, MAX_NAME_LENGTH } from '../../formats/disks/dos-blocks.ts';
import { decodeTrack, encodeTrack, SECTOR_BYTES, SECTORS } from '../../formats/disks/mfm.ts';
import { DiskFull, VolumeWriter } from '../../formats/disks/volume-writer.ts';
import type { Entry } from '../../formats/disks/volume.ts';
import type { Path } from '../../formats/tree.ts';
import type { DriveBay } from '../../machine/drive-bay.ts';
import { DosError, fail } from './errors.ts';
import type { Change, Facts, Space, Store } from './store.ts';

const factsOf = (volume: VolumeWriter, entry: Entry): Facts => ({
  ...volume.detailsOf(entry),
  name: entry.path.at(-1) ?? volume.name,
  size: entry.size,
});

const entryAt = (volume: VolumeWriter, path: Path) => volume.find(path) ?? fail(DosError.NotFound);

function placeFor(volume: VolumeWriter, path: Path): [parent: Entry, name: string] {
  const name = path[path.length - 1];
  return name.length > MAX_NAME_LENGTH
    ? fail(DosError.InvalidName)
    : [entryAt(volume, path.slice(0, -1)), name];
}

/** Returns the entry that is left, if one is. */
function perform(volume: VolumeWriter, change: Change): Entry | undefined {
  const entry = volume.find(change.path);
  if (!entry && change.kind === 'create')
    return volume.create(...placeFor(volume, change.path), change.isFolder ? 'folder' : 'file');
  if (!entry) return fail(DosError.NotFound);
  if (['delete', 'rename'].includes(change.kind) && volume.isLinked(entry)) fail(DosError.InUse);
  if (change.kind === 'delete') return void volume.delete(entry);
  if (change.kind === 'create') volume.resize(entry, 0);
  if (change.kind === 'resize') volume.resize(entry, change.size);
  if (change.kind === 'write') volume.write(entry, change.offset, change.bytes);
  if (change.kind === 'rename') volume.move(entry, ...placeFor(volume, change.to));
  return entry;
}

export class DiskStore implements Store {
  /** Decoding is slow, so it is done again only for a track whose bits have changed. */
  private readonly decoded = new Map<number, Track & { bytes?: Uint8Array }>();

  constructor(
    private readonly drives: DriveBay,
    private readonly drive: number,
  ) {}

  /** Why there is no volume, if there is none. */
  get trouble(): DosError | undefined {
    if (!this.drives.status(this.drive).inserted) return DosError.NoDisk;
    return attempt(() => this.open()) instanceof Error ? DosError.NotDosDisk : undefined;
  }

  find(path: Path): Facts | undefined {
    if (this.trouble) return undefined;
    const volume = this.open();
    const entry = volume.find(path);
    return entry && factsOf(volume, entry);
  }

  list(path: Path): Facts[] {
    const volume = this.open();
    return volume.childrenOf(entryAt(volume, path)).map((entry) => factsOf(volume, entry));
  }

  read(path: Path, offset = 0, length = Infinity): Uint8Array {
    const volume = this.open();
    return volume.read(entryAt(volume, path), length, offset);
  }

  apply(change: Change): void {
    const volume = this.open();
    if (this.drives.status(this.drive).writeProtected) fail(DosError.WriteProtected);
    if (!volume.isWritable) fail(DosError.NotValidated);
    try {
      const entry = perform(volume, change);
      if (entry) volume.describe(entry, change.details ?? {});
    } catch (error) {
      if (error instanceof DiskFull) fail(DosError.DiskFull);
      throw error;
    }
    this.writeBlocks(volume.finish());
  }

  space(): Space {
    const volume = this.open();
    const blocks = BLOCKS - BOOT_BLOCKS;
    const isSound = attempt(() => volume.isWritable) === true;
    return {
      blocks,
      usedBlocks: blocks - (isSound ? volume.freeBlocks : 0),
      blockBytes: volume.dataBytes,
      flavour: volume.flavour,
      isWritable: isSound && !this.drives.status(this.drive).writeProtected,
    };
  }

  private open(): VolumeWriter {
    return new VolumeWriter(blocksOfTracks((number) => this.bytesOf(number)));
  }

  private bytesOf(number: number): Uint8Array | undefined {
    const track = this.drives.track(this.drive, number);
    const known = this.decoded.get(number);
    if (known?.bits === track.bits && Buffer.compare(known.data, track.data) === 0) return known.bytes;
    const bytes = decodeTrack(number, track);
    this.decoded.set(number, { ...track, bytes });
    return bytes;
  }

  private writeBlocks(blocks: ReadonlyMap<number, Uint8Array>): void {
    for (const number of new Set(Array.from(blocks.keys(), (block) => Math.floor(block / SECTORS)))) {
      const old = this.bytesOf(number) ?? new Uint8Array();
      const bytes = Uint8Array.from(old);
      for (let sector = 0; sector < SECTORS; sector++)
        bytes.set(blocks.get(number * SECTORS + sector) ?? [], sector * SECTOR_BYTES);
      if (Buffer.compare(bytes, old) === 0) continue;
      const track = encodeTrack(number, bytes);
      this.drives.writeTrack(this.drive, number, track);
      this.decoded.set(number, { ...track, bytes });
    }
  }
}
