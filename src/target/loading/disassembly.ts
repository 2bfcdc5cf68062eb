/** A file of machine code as source. */
import path from 'node:path';
import { recoverSource } from '../../asm/recovery/recover.ts';
import { at, UserError } from '../../base/errors.ts';
import { decodeExecutable } from '../../formats/programs/executables.ts';
import { rawProgram, type Program } from '../../formats/programs/program.ts';
import { isRom, romAddress } from '../../formats/rom.ts';
import { isStateFile } from '../../formats/state-file.ts';
import type { Files } from '../../host/files.ts';
import { readRom, readUnpacked } from './roms.ts';

/** More might make more lines than the assembler takes. */
const MAX_BYTES = 4 << 20;
/** A file of any other size that starts as a ROM does is just bytes. */
const SMALLEST_ROM = 256 << 10;

function romProgram(image: Uint8Array): Program {
  const { origin, start } = romAddress(image);
  return { ...rawProgram(image, origin), entry: { section: 0, offset: start - origin } };
}

/** An executable with neither symbols nor lines gets none back, unless only a label keeps an empty hunk in it. */
const wasStripped = ({ symbols, lines, sections }: Program) =>
  symbols.length + lines.length === 0 &&
  sections.every(({ size, origin }) => size > 0 && origin === undefined);

/** With an `origin` the file is raw bytes, whatever it looks like. */
export function disassembleFile(files: Files, file: string, origin?: number): string {
  const bytes = readUnpacked(files, file);
  if (origin === undefined && isStateFile(bytes))
    throw new UserError(`${file}: is a saved state; to list its code, run it with -x "disasm ADDR N"`);
  const executable = origin === undefined ? at(file, () => decodeExecutable(bytes)) : undefined;
  const isWholeRom = origin === undefined && isRom(bytes) && bytes.length >= SMALLEST_ROM;
  const program =
    executable ?? (isWholeRom ? romProgram(readRom(files, file, bytes)) : rawProgram(bytes, origin));
  if (program.sections.reduce((sum, { bytes }) => sum + bytes.length, 0) > MAX_BYTES) {
    throw new UserError(`${file}: has over ${MAX_BYTES >> 20} MiB of code and data`);
  }
  const isHunks = executable?.sections.every((section) => section.origin === undefined);
  const name = path.basename(file).replace(/\p{Cc}/gu, '?');
  return [
    `; ${name}: assemble with halfbrite asm --format ${isHunks ? 'hunk' : 'bin'}`,
    ...(executable?.overlays
      ? [`; Its overlays, from offset ${executable.overlays.offset} on, are left out.`]
      : []),
    ...(executable && wasStripped(executable)
      ? ['', '\tstrip\t; take this out to debug with the labels']
      : []),
    ...at(file, () => recoverSource(program)),
    '',
  ].join('\n');
}
