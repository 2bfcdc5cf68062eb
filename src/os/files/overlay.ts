/** A tree of files as the guest has changed it. The originals are left alone, and read only when they are needed. */
import { isFolder, named, type Details, type Folder, type Item, type Path } from '../../formats/tree.ts';
import type { Change, Facts } from './store.ts';

class Node implements Facts {
  name: string;
  size?: number;
  protection?: number;
  comment?: string;
  date?: number;
  isWritten = false;
  private nodes?: Node[];
  private listed?: readonly Node[];
  /** It may be longer than the file, so that the file can grow bit by bit. The rest is zeros. */
  private room?: Uint8Array;

  constructor(readonly original: Item) {
    this.name = original.name;
    this.size = isFolder(original) ? undefined : original.size;
    this.describe(original);
  }

  get isListed(): boolean {
    return this.nodes !== undefined;
  }

  get children(): Node[] {
    return (this.nodes ??= isFolder(this.original) ? this.original.list().map((item) => new Node(item)) : []);
  }

  /** What a program finds in it. It is the same list until a child comes or goes. */
  get listing(): readonly Node[] {
    return (this.listed ??= this.children.filter(({ original }) => !('isUnlisted' in original)));
  }

  add(child: Node): void {
    this.children.push(child);
    this.listed = undefined;
  }

  take(name: string): Node | undefined {
    const child = named(this.children, name);
    this.listed = undefined;
    return child && this.children.splice(this.children.indexOf(child), 1)[0];
  }

  get bytes(): Uint8Array {
    this.room ??= isFolder(this.original) ? new Uint8Array() : this.original.read();
    return this.room.subarray(0, this.size);
  }

  describe({ protection = this.protection, comment = this.comment, date = this.date }: Details = {}): void {
    Object.assign(this, { protection, comment, date });
  }

  resize(size: number): Uint8Array {
    const { bytes } = this;
    if (!this.isWritten || size > (this.room?.length ?? 0)) this.room = Buffer.concat([bytes], 2 * size);
    this.room?.fill(0, size, bytes.length);
    this.size = size;
    this.isWritten = true;
    return this.bytes;
  }
}

const detailsOf = ({ protection, comment, date }: Details): Details => ({ protection, comment, date });

const blank = (name: string, isFolder: boolean): Item =>
  isFolder ? { name, list: () => [] } : { name, size: 0, read: () => new Uint8Array() };

function* making(node: Node, path: Path): Generator<Change> {
  yield { kind: 'create', path, isFolder: node.size === undefined, details: detailsOf(node) };
  if (node.size) yield { kind: 'write', path, offset: 0, bytes: Uint8Array.from(node.bytes) };
  for (const child of node.children) yield* making(child, [...path, child.name]);
}

/** For a node that is still where its original was. */
function* differences(node: Node, path: Path): Generator<Change> {
  const { original } = node;
  const details = detailsOf(node);
  if (node.isWritten) return yield* making(node, path);
  if (JSON.stringify(details) !== JSON.stringify(detailsOf(original)))
    yield { kind: 'describe', path, details };
  if (!isFolder(original) || !node.isListed) return;
  const originals = new Set(original.list());
  const stayed = new Set(
    node.children.filter((child) => originals.has(child.original) && child.name === child.original.name),
  );
  for (const child of stayed) originals.delete(child.original);
  for (const { name } of originals) yield { kind: 'delete', path: [...path, name] };
  for (const child of node.children)
    yield* (stayed.has(child) ? differences : making)(child, [...path, child.name]);
}

export class Overlay {
  private readonly top: Node;

  constructor(original: Folder) {
    this.top = new Node(original);
  }

  find(path: Path): Node | undefined {
    return path.reduce<Node | undefined>((node, name) => node && named(node.children, name), this.top);
  }

  /** One that no longer fits, since the originals have changed under a saved state, is passed over. */
  apply(change: Change): void {
    const { path } = change;
    if (change.kind === 'create') this.put(new Node(blank('', change.isFolder)), path);
    const node = this.find(path);
    if (!node) return;
    node.describe(change.details);
    if (change.kind === 'delete') this.remove(path);
    if (change.kind === 'rename') this.put(this.remove(path) ?? node, change.to);
    if (node.size === undefined) return;
    if (change.kind === 'resize') node.resize(change.size);
    if (change.kind === 'write')
      node.resize(Math.max(node.size, change.offset + change.bytes.length)).set(change.bytes, change.offset);
  }

  /** The fewest changes that lead from the originals to this. A file's `write` follows its `create`, and is all of it. */
  changes(): Change[] {
    return [...differences(this.top, [])];
  }

  private remove(path: Path): Node | undefined {
    return this.find(path.slice(0, -1))?.take(path.at(-1) ?? '');
  }

  private put(node: Node, path: Path): void {
    const parent = this.find(path.slice(0, -1));
    if (!parent || parent.size !== undefined || path.length === 0) return;
    node.name = this.remove(path)?.name ?? path[path.length - 1];
    parent.add(node);
  }
}
