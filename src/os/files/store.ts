/** What holds the files of one volume. Its paths begin at its own top folder. */
import type { Details, Path } from '../../formats/tree.ts';

export interface Facts extends Details {
  readonly name: string;
  /** A folder has none. */
  readonly size?: number;
}

/** dos.library has checked that it makes sense. `create` takes the place of whatever has that name. */
export type Change = { readonly path: Path; readonly details?: Details } & (
  | { readonly kind: 'create'; readonly isFolder: boolean }
  | { readonly kind: 'write'; readonly offset: number; readonly bytes: Uint8Array }
  | { readonly kind: 'resize'; readonly size: number }
  | { readonly kind: 'rename'; readonly to: Path }
  | { readonly kind: 'delete' }
  | { readonly kind: 'describe' }
);

export interface Space {
  readonly blocks: number;
  readonly usedBlocks: number;
  readonly blockBytes: number;
  /** The last byte of the disk's type. */
  readonly flavour: number;
  readonly isWritable: boolean;
}

export interface Store {
  /** In any letter case. The top folder has the volume's name. */
  find(path: Path): Facts | undefined;
  list(path: Path): readonly Facts[];
  read(path: Path, offset?: number, length?: number): Uint8Array;
  apply(change: Change): void;
  space(): Space;
}
