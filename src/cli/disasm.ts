/** `halfbrite disasm`: an executable, a ROM or raw bytes to source. */
import type { InferredOptionTypes } from 'yargs';
import { Files } from '../host/files.ts';
import { ADDRESS_MASK } from '../machine/regions.ts';
import { disassembleFile } from '../target/loading/disassembly.ts';
import { integer, text } from './options.ts';
import { STANDARD_OUTPUT, writeOutput } from './outputs.ts';

export const disasmOptions = {
  o: { ...text('The file to write, in place of stdout'), alias: 'output' },
  at: integer('at', 'Take FILE as raw bytes for this address', ADDRESS_MASK),
} as const;

export function disasm(file: string, { o: output, at }: InferredOptionTypes<typeof disasmOptions>): void {
  const files = new Files();
  writeOutput(files, output ?? STANDARD_OUTPUT, disassembleFile(files, file, at));
}
