/** The disks in the drives as dos.library's files. The top folder is df0's, and a path on another begins like `df1:`. */
import { attempt, isMistake } from '../../base/errors.ts';
import { Volume } from '../../formats/disks/volume.ts';
import type { DriveBay } from '../../machine/drive-bay.ts';
import { CallError } from '../call-error.ts';
import type { FileTree, Path } from './paths.ts';

/** By name, in lower case and with no colon. */
export type Assigns = ReadonlyMap<string, Path>;

const TOPS = [[], ['df1:'], ['df2:'], ['df3:']];

function locate(path: Path): [drive: number, rest: Path] {
  const drive = TOPS.findIndex(([top]) => top !== undefined && top === path[0]);
  return drive < 0 ? [0, path] : [drive, path.slice(1)];
}

function remembered<Value>(memory: Map<string, Value>, key: string, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}

export class DriveFiles implements FileTree {
  /** Decoding tracks is slow, and a program may ask for one byte at a time. */
  private readonly volumes = new Map<string, Volume | undefined>();
  private readonly contents = new Map<string, ReturnType<FileTree['find']>>();

  constructor(
    private readonly drives: DriveBay,
    private readonly assigns: Assigns,
  ) {}

  folderOf(name: string): Path | undefined {
    const isNamed = (drive: number) =>
      name === `df${drive}` || name === this.volume(drive)?.name.toLowerCase();
    return TOPS.find((_, drive) => isNamed(drive)) ?? this.assigns.get(name);
  }

  find(path: Path): ReturnType<FileTree['find']> {
    const [drive, rest] = locate(path);
    const volume = this.volume(drive);
    if (!volume) return undefined;
    return remembered(this.contents, [this.diskIn(drive), ...rest].join('/').toLowerCase(), () => {
      try {
        const entry = volume.find(rest);
        return entry && (entry.size === undefined ? 'folder' : volume.read(entry));
      } catch (error) {
        throw isMistake(error) ? new CallError(`found that ${error.message}`) : error;
      }
    });
  }

  nameOf(path: Path): string {
    const [drive, rest] = locate(path);
    return rest.at(-1) ?? this.volume(drive)?.name ?? '';
  }

  /** Differs for each disk that goes in. */
  private diskIn(drive: number): string {
    return `${drive} ${this.drives.labelOf(drive)}`;
  }

  private volume(drive: number): Volume | undefined {
    if (!this.drives.status(drive).inserted) return undefined;
    return remembered(this.volumes, this.diskIn(drive), () => {
      const disk = this.drives.contents(drive);
      const volume = disk && attempt(() => new Volume(disk));
      return volume instanceof Volume ? volume : undefined;
    });
  }
}
