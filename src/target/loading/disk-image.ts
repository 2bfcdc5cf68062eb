/** Puts a program on a floppy disk that starts it. */
import { at } from '../../base/errors.ts';
import { bootableAdf, isBootBlock } from '../../formats/disks/boot-block.ts';
import { encodeBinary } from '../../formats/programs/binary.ts';
import type { Program } from '../../formats/programs/program.ts';
import { standInRom } from '../../host/core.ts';
import type { Files } from '../../host/files.ts';
import { dosDisk, fitsDisk, type Bootable } from '../../os/boot-disk.ts';
import { GuestHost } from '../media/guest-host.ts';

export const beginsWithBootBlock = ({ sections }: Program) => isBootBlock(sections[0].bytes);

/** The files beside the program whose names occur in it go on its disk, if they all fit. */
export function withNamedFiles(
  files: Files,
  file: string,
  program: Program,
): { load: Bootable; notes: string[] } {
  const text = Buffer.concat(program.sections.map(({ bytes }) => bytes)).toString('latin1');
  const whole = { ...program, data: new GuestHost(files, file).mentionedIn(text.toLowerCase()) };
  if (fitsDisk(whole, standInRom())) return { load: whole, notes: [] };
  return {
    load: program,
    notes: [`the files that ${file} names do not fit on its disk: give them in --df1`],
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
