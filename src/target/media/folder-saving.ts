/** Makes the guest's changes in a folder of the host's. Nothing outside it is touched, and nothing that the guest could not see. */
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { isFolder, itemAt, type Item, type Path } from '../../formats/tree.ts';
import type { Files } from '../../host/files.ts';
import { onHost } from '../../host/io.ts';
import { isWithin, shownPath } from '../../os/files/paths.ts';
import type { Change } from '../../os/files/store.ts';
import type { Place } from './guest-host.ts';

const isLink = (file: string) => fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();

function hostFile(top: string, parts: Path): string {
  return parts.reduce((folder, name) => {
    const file = path.join(folder, name);
    const isPlain = path.basename(file) === name && path.dirname(file) === folder;
    const staysInside =
      !isLink(file) || (fs.existsSync(file) && fs.realpathSync(file).startsWith(path.join(top, path.sep)));
    if (!isPlain || !staysInside)
      throw new UserError(`will not save ${shownPath(parts)}: it leads out of ${top}`);
    return file;
  }, top);
}

function remove(file: string, item: Item): void {
  if (!isFolder(item) || isLink(file)) return fs.rmSync(file, { force: true });
  for (const inner of item.list()) remove(path.join(file, inner.name), inner);
  fs.rmdirSync(file);
}

/** `changes` are those of `Overlay.changes`. What can be is written before anything is deleted. */
export function saveToFolder(files: Files, place: Place, changes: readonly Change[]): void {
  const top = fs.realpathSync(place.file);
  const bytes = new Map(
    changes.flatMap((change) => (change.kind === 'write' ? [[change.path.join('/'), change.bytes]] : [])),
  );
  const made = changes.filter((change) => change.kind === 'create');
  const madeFiles = new Set(made.filter((change) => !change.isFolder).map((change) => change.path.join('/')));
  const deleted = changes.flatMap((change) => {
    const item = change.kind === 'delete' ? itemAt(place.folder, change.path) : undefined;
    return item && (isFolder(item) || !madeFiles.has(change.path.join('/'))) ? [{ ...change, item }] : [];
  });
  const isInTheWay = (change: Change) => deleted.some((other) => isWithin(other.path, change.path));
  const steps = [...made.filter((change) => !isInTheWay(change)), ...deleted, ...made.filter(isInTheWay)];
  for (const step of steps) hostFile(top, step.path);
  for (const step of steps) {
    const file = hostFile(top, step.path);
    onHost('write', file, () => {
      if ('item' in step) remove(file, step.item);
      else if (step.isFolder) fs.mkdirSync(file, { recursive: true });
      else if (fs.existsSync(file) && !fs.statSync(file).isFile())
        throw new UserError(`cannot write ${file}: it is no file`);
      else files.write(file, bytes.get(step.path.join('/')) ?? '', { overInput: true });
    });
  }
}
