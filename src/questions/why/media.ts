/** Turns what was read from outside into places on disks and in files. Each disk's byte is also its file's. */
import { attempt } from '../../base/errors.ts';
import { surfacePlace } from '../../chipset/disk.ts';
import { BOOT_BLOCK_BYTES } from '../../formats/disks/boot-block.ts';
import { blocksOfTracks } from '../../formats/disks/dos-blocks.ts';
import { FilePlaces } from '../../formats/disks/file-places.ts';
import { decodeTrack, offsetsOfBits } from '../../formats/disks/mfm.ts';
import { decodeHunk, isHunkFile, offsetInFile } from '../../formats/programs/hunk-reader.ts';
import type { Path } from '../../formats/tree.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Origin } from '../../machine/origin.ts';
import { FileSystem } from '../../os/files/file-system.ts';
import { topOf } from '../../os/files/paths.ts';
import { trying } from '../../os/files/errors.ts';
import type { Target } from '../../target/target.ts';
import type { Chain } from './chain.ts';

/** The machine must be at about the moment at which the bytes were read. */
export class Media {
  private readonly disks = new Map<string, FilePlaces>();
  private readonly tracks = new Map<string, ReturnType<typeof offsetsOfBits>>();

  constructor(
    private readonly target: Pick<Target, 'disks' | 'os'>,
    private readonly machineAtWork: () => Machine,
    private readonly chain: Chain,
  ) {}

  /** `offsets` count from the origin's start. */
  addLoaded(origin: Origin, offsets: readonly number[]): void {
    if (origin.kind === 'disk')
      for (const offset of offsets) this.addOfDisk(origin.drive, origin.offset + offset);
    if (origin.kind === 'file')
      this.addOfFile(
        origin.path,
        offsets.map((offset) => origin.offset + offset),
      );
    if (origin.kind === 'hunk') this.addOfHunk(origin.path, origin.hunk, offsets);
  }

  /** Some bits of a word that the disk controller has read. */
  addOfSurface(place: number, bits: number): void {
    const { drive, track, bit: first } = surfacePlace(place);
    const key = `${this.keyOf(drive)} ${track}`;
    const offsetOf = this.tracks.get(key) ?? offsetsOfBits(track, this.machine.drives.track(drive, track));
    this.tracks.set(key, offsetOf);
    for (let bit = first; bit < first + 16; bit++) {
      const offset = bits & (0x8000 >> (bit - first)) ? offsetOf(bit) : 'clock';
      if (typeof offset === 'number') this.addOfDisk(drive, offset);
      else if (!offset) this.chain.offsetsIn({ kind: 'track', ...this.diskIn(drive), track }).add(bit >> 3);
    }
  }

  /** Of the bytes that were there when the history began, those that are still as the OS stand-in loaded them. */
  addOfLaunch(addresses: readonly number[]): void {
    const launch = this.target.os?.standIn.launch;
    launch?.program.segments.forEach(({ address, bytes }, hunk) => {
      const offsets = addresses.map((at) => at - address).filter((at) => at >= 0 && at < bytes.length);
      if (offsets.length === 0) return;
      const isBoot = launch.kind === 'boot block';
      const loaded = isBoot
        ? decodeTrack(0, this.machine.drives.track(0, 0))?.subarray(0, BOOT_BLOCK_BYTES)
        : bytes;
      this.addLoaded(
        isBoot
          ? { kind: 'disk', drive: 0, offset: 0 }
          : { kind: 'hunk', path: launch.disk?.path ?? [launch.name], hunk },
        offsets.filter((offset) => this.machine.peek(address + offset, 1) === loaded?.[offset]),
      );
    });
  }

  private addOfDisk(drive: number, offset: number): void {
    const offsets = this.chain.offsetsIn({ kind: 'disk', ...this.diskIn(drive) });
    if (offsets.has(offset)) return;
    offsets.add(offset);
    const file = offset < BOOT_BLOCK_BYTES ? undefined : this.filesOn(drive).fileAt(offset);
    const top = drive === 0 ? [] : [`df${drive}:`];
    if (file) this.chain.offsetsIn({ kind: 'file', path: [...top, ...file.path] }).add(file.offset);
  }

  private addOfFile(path: Path, offsets: readonly number[]): void {
    const inFile = this.chain.offsetsIn({ kind: 'file', path });
    for (const offset of offsets) inFile.add(offset);
    const drive = this.fileSystem?.deviceOf(path).drive;
    if (drive === undefined) return;
    const onDisk = this.chain.offsetsIn({ kind: 'disk', ...this.diskIn(drive) });
    for (const offset of this.filesOn(drive).offsetsOnDisk(path.slice(topOf(path).length), offsets))
      onDisk.add(offset);
  }

  private addOfHunk(path: Path, hunk: number, offsets: readonly number[]): void {
    const { fileSystem } = this;
    const file = fileSystem?.find(path) && trying(() => fileSystem.read(path));
    if (!(file instanceof Uint8Array) || !isHunkFile(file)) return;
    const program = attempt(() => decodeHunk(file));
    const section = program instanceof Error ? undefined : program.sections.at(hunk);
    const start = section && offsetInFile(section, file);
    if (!section || start === undefined) return;
    const stored = offsets.filter((offset) => offset < section.bytes.length);
    this.addOfFile(
      path,
      stored.map((offset) => start + offset),
    );
  }

  private get machine(): Machine {
    return this.machineAtWork();
  }

  private get fileSystem(): FileSystem | undefined {
    const { os } = this.target;
    return os && new FileSystem(this.machine, os.host.layers);
  }

  private diskIn(drive: number) {
    return { drive, image: this.target.disks.fileIn(drive, this.machine) };
  }

  private keyOf(drive: number): string {
    return `${drive} ${this.machine.drives.labelOf(drive)}`;
  }

  private filesOn(drive: number): FilePlaces {
    const { drives } = this.machine;
    const tracks = blocksOfTracks((track) => decodeTrack(track, drives.track(drive, track)));
    const files = this.disks.get(this.keyOf(drive)) ?? new FilePlaces(tracks);
    this.disks.set(this.keyOf(drive), files);
    return files;
  }
}
