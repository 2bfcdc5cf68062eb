/** icon.library: reading icons, for their tool types. It writes none. */
import { attempt } from '../../base/errors.ts';
import { decodeIcon, ICON_HEADER_BYTES, IconField, IMAGE_BYTES, type Icon } from '../../formats/icon.ts';
import { MemoryFlag } from '../structures.ts';
import type { LibraryCall, LibraryCalls, System } from '../system.ts';
import { DosError } from '../files/errors.ts';
import { library } from './declare.ts';
import { existingPath } from './dos/assigns.ts';
import { setIoErr } from './dos/context.ts';
import { allocVec, freeVec } from './exec/memory.ts';

const functions = `
  - - - - FreeFreeList - - AddFreeList GetDiskObject PutDiskObject FreeDiskObject FindToolType MatchToolValue
  BumpRevision - GetDefDiskObject PutDefDiskObject GetDiskObjectNew DeleteDiskObject`;

const IG_IMAGE_DATA = 10;
const WBTOOL = 3;

/** A DiskObject with all that it points to, in one block of chip RAM. */
function place(system: System, { header, drawer, images, defaultTool, toolTypes }: Icon): number {
  const text = (each: string) => Buffer.from(`${each}\0`, 'latin1');
  const list = new Uint8Array(4 * toolTypes.length + 4);
  const parts = [header, list, text(defaultTool), drawer, ...images, ...toolTypes.map(text)];
  const sizes = parts.map(({ length }) => length + (length % 2));
  const block = allocVec(
    system,
    sizes.reduce((sum, size) => sum + size),
    MemoryFlag.chip,
  );
  if (block === 0) return 0;
  let end = block;
  const [, listAt, toolAt, drawerAt, ...rest] = parts.map((part, index) => {
    system.setBytes(end, part);
    return (end += sizes[index]) - sizes[index];
  });
  const imagesAt = rest.splice(0, images.length);
  for (const image of imagesAt) system.setLong(image + IG_IMAGE_DATA, image + IMAGE_BYTES);
  rest.forEach((address, index) => system.setLong(listAt + 4 * index, address));
  system.setLongs(
    block,
    [IconField.image, imagesAt.at(0) ?? 0],
    [IconField.selectedImage, imagesAt.at(1) ?? 0],
    [IconField.defaultTool, toolAt],
    [IconField.toolTypes, listAt],
    [IconField.drawer, drawer.length && drawerAt],
    [IconField.toolWindow, 0],
  );
  return block;
}

function blank(system: System, type: number): number {
  const header = new Uint8Array(ICON_HEADER_BYTES);
  header[IconField.type] = type;
  return place(system, { header, drawer: new Uint8Array(), images: [], defaultTool: '', toolTypes: [] });
}

const getDiskObject: LibraryCall = (system, { a0 }) => {
  if (a0 === 0) return blank(system, 0);
  const path = existingPath(system, `${system.text(a0)}.info`);
  const found = path && attempt(() => decodeIcon(system.files.read(path)));
  if (found && !(found instanceof Error)) return place(system, found);
  setIoErr(system, found ? DosError.WrongType : DosError.NotFound);
  return 0;
};

const findToolType: LibraryCall = (system, { a0: list, a1 }) => {
  const name = system.text(a1).toLowerCase();
  for (let entry = list; list && system.long(entry); entry += 4) {
    const line = system.text(system.long(entry));
    if (line.split('=')[0].toLowerCase() === name)
      return system.long(entry) + Math.min(line.length, name.length + 1);
  }
  return 0;
};

const calls: LibraryCalls = {
  GetDiskObject: getDiskObject,
  GetDiskObjectNew: (system, registers) => getDiskObject(system, registers) || blank(system, WBTOOL),
  GetDefDiskObject: (system, { d0 }) => blank(system, d0),
  FreeDiskObject: (system, { a0 }) => freeVec(system, a0),
  FindToolType: findToolType,
  MatchToolValue: (system, { a0, a1 }) =>
    Number(system.text(a0).toLowerCase().split('|').includes(system.text(a1).toLowerCase())),
};

export const icon = library('icon', { functions }, { calls });
