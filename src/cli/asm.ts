/** `halfbrite asm`: source to an executable, a binary image, a disk or an ELF file. */
import type { InferredOptionTypes } from 'yargs';
import { formatListing } from '../asm/listing.ts';
import { at, UserError } from '../base/errors.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import { encodeBinary } from '../formats/programs/binary.ts';
import { encodeHunk } from '../formats/programs/hunk.ts';
import type { Program } from '../formats/programs/program.ts';
import { Files } from '../host/files.ts';
import { assembleFile } from '../target/loading/assembly.ts';
import { diskImageOf } from '../target/loading/disk-image.ts';
import { elfImageOf } from '../target/loading/elf-image.ts';
import { oneOf, sourceOptions, text } from './options.ts';
import { checkDistinct, writeOutput } from './outputs.ts';

const encoders = { hunk: encodeHunk, bin: encodeBinary, elf: elfImageOf };

export const asmOptions = {
  o: { ...text('The file to write; - is stdout'), alias: 'output', demandOption: true },
  format: oneOf(
    'format',
    'An AmigaDOS executable (default), plain bytes, a bootable disk or an ELF file for gdb',
    ['hunk', 'bin', 'adf', 'elf'] as const,
  ),
  listing: text('A file for each line with its address and bytes'),
  ...sourceOptions,
} as const;

function disk(files: Files, source: string, program: Program): Uint8Array {
  const { adf, notes } = diskImageOf(files, source, program);
  plainPrinter.problem(notes);
  return adf;
}

export function asm(source: string, given: InferredOptionTypes<typeof asmOptions>): void {
  const { o: output, format = 'hunk', listing } = given;
  checkDistinct({ '--listing': listing, '-o': output });
  const files = new Files();
  const program = assembleFile(files, source, {
    defines: given.D,
    includeDirs: given.I,
    link: given.link,
    listing: listing !== undefined,
    startsAtZero: format === 'bin',
  });
  plainPrinter.problem(program.messages);
  if (program.sections.every(({ bytes }) => bytes.length === 0))
    throw new UserError(`${source}: has no code or data`);
  const bytes = format === 'adf' ? disk(files, source, program) : at(source, () => encoders[format](program));
  if (listing !== undefined) files.checkWritable(listing);
  writeOutput(files, output, bytes);
  if (listing !== undefined) writeOutput(files, listing, formatListing(program));
}
