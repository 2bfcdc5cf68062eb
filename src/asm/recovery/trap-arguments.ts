/** Some compilers put data after each `trap`, which its handler steps over. Blitz Basic's debug code is full of them. */
import { disassemble } from '../../cpu/disassembler.ts';

const MOST_BYTES = 16;
const SAMPLES = 64;
const FEWEST_SAMPLES = 8;
const INSTRUCTIONS_TRIED = 4;

function readsAsCode(bytes: Buffer, start: number, trap: number): boolean {
  const word = (at: number) => (bytes[at] << 8) | bytes[at + 1];
  for (let at = start, tried = 0; tried < INSTRUCTIONS_TRIED && word(at) !== trap; tried++) {
    const { mnemonic, length, hasIgnoredBits } = disassemble(at, word);
    // Small numbers read as `ori`, which real code seldom has.
    if (mnemonic === 'dc.w' || hasIgnoredBits || word(at) < 0x100) return false;
    if (/^(bra|jmp|rt)/.test(mnemonic)) break;
    at += length;
  }
  return true;
}

/** How many bytes are data after the trap at `offset`. It is the least that lets most traps of its number go on as code. */
export function bytesAfterTrap(bytes: Buffer, offset: number): number {
  const opcode = bytes.subarray(offset, offset + 2);
  const ends: number[] = [];
  for (let at = offset; at >= 0 && ends.length < SAMPLES; at = bytes.indexOf(opcode, at + 1))
    if ((at - offset) % 2 === 0) ends.push(at + 2);
  const score = (skipped: number) =>
    ends.filter((end) => readsAsCode(bytes, end + skipped, opcode.readUInt16BE())).length / ends.length;
  if (ends.length < FEWEST_SAMPLES || score(0) > 0.5) return 0;
  for (let skipped = 2; skipped <= MOST_BYTES; skipped += 2) if (score(skipped) > 0.9) return skipped;
  return 0;
}
