import { UserError } from '../../base/errors.ts';
import { dwarfLines, lineSequences } from './dwarf.ts';
import { isElf } from './elf-file.ts';
import { decodeElf } from './elf.ts';
import { decodeHunk, isHunkFile, type Executable } from './hunk-reader.ts';
import type { Program } from './program.ts';

/** A program whose line table is damaged can still run. */
function decodeElfWithLines(bytes: Uint8Array): Program {
  const program = decodeElf(bytes);
  try {
    const sequences = program.withoutDiscarded(lineSequences(program.debugSections));
    return { ...program, lines: dwarfLines(sequences, program.locate) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...program, messages: [...program.messages, `no source lines: .debug_line ${error.message}`] };
  }
}

/** A hunk or ELF executable with its names and source lines. Undefined for any other kind of file. */
export function decodeExecutable(bytes: Uint8Array): Executable | undefined {
  if (isHunkFile(bytes)) return decodeHunk(bytes);
  return isElf(bytes) ? decodeElfWithLines(bytes) : undefined;
}
