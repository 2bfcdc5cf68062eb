/** Files as they are given to the guest, from a folder, an archive or a disk. Nothing here is ever changed. */

/** From the top folder down. */
export type Path = readonly string[];

/** Of an archive or a disk. */
export const MAX_FOLDER_DEPTH = 32;

/** What AmigaDOS keeps of a file besides its bytes. */
export interface Details {
  /** As `fib_Protection` has them, so that 0 allows everything. */
  readonly protection?: number;
  readonly comment?: string;
  /** In fiftieths of a second since 1978 began. */
  readonly date?: number;
}

export interface File extends Details {
  readonly name: string;
  readonly size: number;
  /** It can be opened by its name, but a program that goes through its folder does not meet it. */
  readonly isUnlisted?: boolean;
  read(): Uint8Array;
  /** A file that is not in memory has this, to spare reading all of it. */
  readPart?(offset: number, length: number): Uint8Array;
}

export interface Folder extends Details {
  /** The top folder's is that of the volume. */
  readonly name: string;
  /** What a hard disk's table calls it, such as DH1, if it is one of several partitions. */
  readonly device?: string;
  /** The same items each time. */
  list(): readonly Item[];
}

export type Item = File | Folder;

export const isFolder = (item: Item): item is Folder => 'list' in item;

/** Fewer bytes, if the file ends before them. */
export function partOf(file: File, offset: number, length: number): Buffer {
  const bytes = file.readPart?.(offset, length) ?? file.read().subarray(offset, offset + length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export const fileOf = (name: string, bytes: Uint8Array): File => ({
  name,
  size: bytes.length,
  read: () => bytes,
});

/** One that leads nowhere else on any host. */
export const isPlainName = (name: string) => !/^\.{0,2}$|[/\\:\0]/.test(name);

/** In any letter case, though the very same spelling comes first. */
export function named<Named extends { readonly name: string }>(items: readonly Named[], name: string) {
  const lower = name.toLowerCase();
  return items.find((item) => item.name === name) ?? items.find((item) => item.name.toLowerCase() === lower);
}

export function itemAt(top: Folder, path: Path): Item | undefined {
  return path.reduce<Item | undefined>(
    (item, name) => (item && isFolder(item) ? named(item.list(), name) : undefined),
    top,
  );
}

export interface Member extends Details {
  readonly path: Path;
  /** A folder has none. */
  readonly bytes?: Uint8Array;
}

/** A tree in memory, such as an unpacked archive's. The folders on the way to a member need not be members. */
export function treeOf(name: string, members: Iterable<Member>, details: Details = {}): Folder {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const key = member.path.at(0)?.toLowerCase();
    if (key !== undefined && !groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  const items = Array.from(groups.values(), (group): Item => {
    const [name] = group[0].path;
    const { bytes, protection, comment, date } = group.findLast(({ path }) => path.length === 1) ?? {};
    if (bytes) return { ...fileOf(name, bytes), protection, comment, date };
    const inner = group.map((member) => ({ ...member, path: member.path.slice(1) }));
    return treeOf(name, inner, { protection, comment, date });
  });
  return { ...details, name, list: () => items };
}
