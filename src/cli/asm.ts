/** `halfbrite asm`: source to an executable or a binary image. */
import type { InferredOptionTypes } from 'yargs';
import { formatListing } from '../asm/listing.ts';
import { Files } from '../debugger/host/files.ts';
import { assembleFile } from '../debugger/loading/assembly.ts';
import { encodeBinary } from '../formats/binary.ts';
import { at, UserError } from '../formats/errors.ts';
import { encodeHunk } from '../formats/hunk.ts';
import { oneOf, sourceOptions, text } from './options.ts';
import { checkDistinct } from './outputs.ts';
import { plainPrinter } from './printer.ts';

const encoders = { hunk: encodeHunk, bin: encodeBinary };

export const asmOptions = {
  o: { ...text('The file to write'), alias: 'output', demandOption: true },
  format: oneOf('format', 'An AmigaDOS executable (default) or plain bytes', ['hunk', 'bin'] as const),
  listing: text('Also write each line with its address and bytes'),
  ...sourceOptions,
} as const;

export function asm(source: string, given: InferredOptionTypes<typeof asmOptions>): void {
  const { o: output, format = 'hunk', listing } = given;
  checkDistinct({ '--listing': listing, '-o': output });
  const files = new Files();
  const program = assembleFile(files, source, {
    defines: given.D,
    includeDirs: given.I,
    listing: listing !== undefined,
    startsAtZero: format === 'bin',
  });
  plainPrinter.problem(program.messages);
  if (program.sections.every(({ bytes }) => bytes.length === 0))
    throw new UserError(`${source}: has no code or data`);
  const bytes = at(source, () => encoders[format](program));
  if (listing !== undefined) files.checkWritable(listing);
  files.write(output, bytes);
  if (listing !== undefined) files.write(listing, formatListing(program));
}
