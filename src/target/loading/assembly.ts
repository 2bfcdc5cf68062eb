/** Gives the assembler the host's files. */
import fs from 'node:fs';
import { assemble, type AssembleOptions } from '../../asm/assemble.ts';
import type { FileSystem } from '../../asm/files.ts';
import type { Program } from '../../formats/programs/program.ts';
import type { Files } from '../../host/files.ts';
import { includedName } from '../../os/include-names.ts';

export type SourceOptions = Omit<AssembleOptions, keyof FileSystem>;

export const LINK_ORDER = 'give the main source before --link, which takes all the files after it';

export const hostFiles = (files: Files): FileSystem => ({
  readFile: (path) => files.read(path),
  listDirectory: (path) => fs.readdirSync(path),
});

/** The source and all that it includes become inputs of `files`. */
export function assembleFile(files: Files, file: string, options: SourceOptions): Program {
  return assemble(file, { ...options, ...hostFiles(files), includedName });
}
