/** What a program's file names stand for. */
import { TEXT_BYTES } from '../layout.ts';

/** From the top folder down. */
export type Path = readonly string[];

/** The files that dos.library offers. */
export interface FileTree {
  /** The folder of a device, a volume or an assign, whose name is in lower case and has no colon. */
  folderOf(name: string): Path | undefined;
  /** In any letter case. */
  find(path: Path): Uint8Array | 'folder' | undefined;
  /** The name of what is at `path`. */
  nameOf(path: Path): string;
}

/** An empty part is the parent, of which the top folder has none. */
export function resolveName(name: string, current: Path, folderOf: FileTree['folderOf']): Path | undefined {
  const colon = name.indexOf(':');
  const start = colon < 0 ? current : colon === 0 ? [] : folderOf(name.slice(0, colon).toLowerCase());
  if (!start) return undefined;
  const [path, parts] = [[...start], name.slice(colon + 1).split('/')];
  if (parts.at(-1) === '') parts.pop();
  for (const part of parts) {
    if (part !== '') path.push(part);
    else if (path.pop() === undefined) return undefined;
  }
  return path.join('/').length < TEXT_BYTES ? path : undefined;
}

/** With nothing that would break a line or work a terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, '?');

export const shownPath = (path: Path) => printable(path.join('/'));
