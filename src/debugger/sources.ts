/** Gives the assembler the host's files. */
import fs from 'node:fs';
import { assemble } from '../asm/assemble.ts';
import type { Program } from '../asm/program.ts';
import type { Files } from './files.ts';

export interface SourceOptions {
  /** `NAME` or `NAME=VALUE`. */
  readonly defines?: readonly string[];
  readonly includeDirs?: readonly string[];
  readonly listing?: boolean;
}

/** The source and all that it includes become inputs of `files`. */
export function assembleFile(files: Files, file: string, options: SourceOptions): Program {
  return assemble(file, {
    ...options,
    readFile: (path) => files.read(path),
    listDirectory: (path) => fs.readdirSync(path),
  });
}
