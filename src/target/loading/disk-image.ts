/** Puts a program on a floppy disk that starts it. */
import path from 'node:path';
import { isOfsName, type Folder } from '../../formats/disks/ofs.ts';
import { isFolder, type Folder as Tree } from '../../formats/tree.ts';
import { at, attempt } from '../../base/errors.ts';
import { bootableAdf, isBootBlock } from '../../formats/disks/boot-block.ts';
import { encodeBinary } from '../../formats/programs/binary.ts';
import type { Program } from '../../formats/programs/program.ts';
import { standInRom } from '../../host/core.ts';
import type { Files } from '../../host/files.ts';
import { dosDisk, fitsDisk, type Bootable } from '../../os/boot-disk.ts';

const DEEPEST = 4;

/** The files and folders whose names occur in `text`, which is in lower case. */
function mentionedIn(text: string, folder: Tree, depth = 0): Folder {
  const mentions = (name: string) => ['\0', '/'].some((end) => text.includes(name.toLowerCase() + end));
  const items = depth < DEEPEST ? folder.list().filter(({ name }) => isOfsName(name) && mentions(name)) : [];
  const entries = items.flatMap((item) => {
    const content = attempt(() => (isFolder(item) ? mentionedIn(text, item, depth + 1) : item.read()));
    return content instanceof Error ? [] : [[item.name, content] as const];
  });
  return Object.fromEntries(entries);
}

export const beginsWithBootBlock = ({ sections }: Program) => isBootBlock(sections[0].bytes);

/** The files beside the program whose names occur in it go on its disk, if they all fit. */
function withNamedFiles(files: Files, file: string, program: Program): { load: Bootable; notes: string[] } {
  const text = Buffer.concat(program.sections.map(({ bytes }) => bytes)).toString('latin1');
  const whole = { ...program, data: mentionedIn(text.toLowerCase(), files.folder(path.dirname(file))) };
  if (fitsDisk(whole, standInRom())) return { load: whole, notes: [] };
  return {
    load: program,
    notes: [`the files that ${file} names do not fit on its disk, and are left out`],
  };
}

/** A program that begins with a boot block is the disk's bytes. Any other is a command that AmigaDOS runs. */
export function diskImageOf(
  files: Files,
  file: string,
  program: Program,
): { adf: Uint8Array; notes: string[] } {
  if (beginsWithBootBlock(program))
    return { adf: at(file, () => bootableAdf(encodeBinary(program))), notes: [] };
  const { load, notes } = withNamedFiles(files, file, program);
  return { adf: at(file, () => dosDisk(load, standInRom())), notes };
}
