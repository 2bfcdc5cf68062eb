/** What a program that runs on the OS stand-in gets of the host: its own folder to read, and a place to print. */
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import { isOfsName, type Folder } from '../../formats/disks/ofs.ts';
import { isFolder, itemAt, type Folder as Tree } from '../../formats/tree.ts';
import type { Files } from '../../host/files.ts';
import { CallError } from '../../os/call-error.ts';
import type { Path } from '../../os/files/paths.ts';
import type { StandInHost } from '../../os/system.ts';

/** A runaway loop would fill the host's memory if nobody took what it prints. */
const MAX_UNTAKEN_BYTES = 8 << 20;

/** A program may look for something that it can do without, but one that asks this often is waiting for it. */
const INSISTENT = 3;
const MOST_REFUSALS_COUNTED = 1000;
const MOST_NOTICES = 10;

type Found = ReturnType<StandInHost['find']>;

/** A link may lead back up, and so round and round. */
const DEEPEST = 4;

export class GuestHost implements StandInHost {
  private readonly folder: Tree;
  private readonly found = new Map<string, Found>();
  private readonly printed: Uint8Array[] = [];
  private untaken = 0;
  private readonly refusals = new Map<string, number>();
  private readonly noticed = new Set<string>();
  private readonly notices: string[] = [];

  constructor(
    private readonly files: Files,
    private readonly program: string,
  ) {
    this.folder = files.folder(path.dirname(program));
  }

  /** Every volume and assign stands for the program's folder. */
  folderOf(): Path {
    return [];
  }

  nameOf(parts: Path): string {
    return parts.at(-1) ?? this.folder.name;
  }

  find(parts: Path): Found {
    const key = parts.join('/');
    if (!this.found.has(key)) this.found.set(key, this.readInside(parts));
    return this.found.get(key);
  }

  /** The files and folders whose names occur in `text`, which is in lower case. */
  mentionedIn(text: string, parts: Path = []): Folder {
    const mentions = (name: string) => ['\0', '/'].some((end) => text.includes(name.toLowerCase() + end));
    const folder = parts.length < DEEPEST ? itemAt(this.folder, parts) : undefined;
    const names = folder && isFolder(folder) ? folder.list().map(({ name }) => name) : [];
    const entries = names
      .filter((name) => isOfsName(name) && mentions(name))
      .flatMap((name) => {
        const found = this.find([...parts, name]);
        return found
          ? [[name, found === 'folder' ? this.mentionedIn(text, [...parts, name]) : found] as const]
          : [];
      });
    return Object.fromEntries(entries);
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

  refused(what: string): void {
    const { refusals, noticed } = this;
    if (refusals.size >= MOST_REFUSALS_COUNTED) refusals.clear();
    const count = (refusals.get(what) ?? 0) + 1;
    refusals.set(what, count);
    if (count < INSISTENT || noticed.has(what) || noticed.size >= MOST_NOTICES) return;
    noticed.add(what);
    this.notices.push(`the program keeps asking in vain for ${what}`);
  }

  /** For a run that is to leave no trace. */
  forTrial(): GuestHost {
    return new GuestHost(this.files, this.program);
  }

  tell(notice: string): void {
    this.notices.push(notice);
  }

  /** What the user has yet to be told about the program. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  private readInside(parts: Path): Found {
    const found = attempt(() => {
      const item = itemAt(this.folder, parts);
      return item && (isFolder(item) ? 'folder' : item.read());
    });
    return found instanceof Error ? undefined : found;
  }
}
