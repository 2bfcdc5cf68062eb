/** A program as a plain image of memory, for ROMs, boot blocks and `--at`. */
import { UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { programLimits, relocate, type Program } from './program.ts';

/**
 * Runs from the lowest address to the highest, with zeros in the gaps and without a final bss section. Sections with
 * no `org` follow those that have one, or start at 0, each on a long word.
 */
export function encodeBinary(program: Program): Uint8Array {
  const { sections } = program;
  let free = Math.max(0, ...sections.map(({ origin, size }) => (origin === undefined ? 0 : origin + size)));
  const { segments } = relocate(program, ({ size }) => {
    const base = Math.ceil(free / 4) * 4;
    if (size > 0) free = base + size;
    return base;
  });
  const filled = segments
    .filter((_, index) => sections[index].bytes.length > 0)
    .sort((a, b) => a.address - b.address);

  const start = filled[0].address;
  let end = start;
  for (const { address, bytes } of filled) {
    if (address < end) throw new UserError(`two sections overlap at ${hex(address, 1)}`);
    end = address + bytes.length;
  }
  if (end - start > programLimits.programBytes) {
    throw new UserError(`the sections span more than ${programLimits.programBytes / 2 ** 20} MiB`);
  }
  const image = new Uint8Array(end - start);
  for (const { address, bytes } of filled) image.set(bytes, address - start);
  return image;
}
