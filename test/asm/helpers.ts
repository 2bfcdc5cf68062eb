import path from 'node:path';
import { assemble, type AssembleOptions } from '../../src/asm/assemble.ts';
import { AssemblyError } from '../../src/asm/diagnostics.ts';
import { Mode } from '../../src/cpu/operands.ts';
import { decode } from '../../src/cpu/variants.ts';

type Options = Partial<AssembleOptions> & { files?: Record<string, string | Uint8Array> };

/** Assembles `main.s` among files in memory. A string is a byte to a character. */
export function build(source: string | Uint8Array, { files = {}, ...options }: Options = {}) {
  const all = { 'main.s': source, ...files };
  const entry = Object.keys(all).findLast((name) => path.basename(name) === 'main.s');
  return assemble(entry, {
    readFile: (file) => Buffer.from(all[file], 'latin1'),
    listDirectory: (folder) =>
      Object.keys(all)
        .map((file) => path.relative(folder, file).split(path.sep)[0])
        .filter((name) => name !== '..'),
    ...options,
  });
}

export const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

/** Every section's bytes, one after another. */
export const code = (source: string | Uint8Array, options?: Options) =>
  hex(Buffer.concat(build(source, options).sections.map(({ bytes }) => bytes)));

export function failure(source: string | Uint8Array, options?: Options): AssemblyError {
  try {
    build(source, options);
  } catch (error) {
    if (error instanceof AssemblyError) return error;
    throw error;
  }
  throw new Error('the source assembled');
}

/** Gives the same 32-bit numbers on every run. */
export function seededNumbers(seed: number): () => number {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return (seed ^ (seed >>> 15)) >>> 0;
  };
}

/** An opcode and four extension words. Where it has an index word, none has bits 10-8, which only later chips use. */
export function withExtensions(opcode: number, word: () => number): number[] {
  const isIndexed = decode(opcode)?.operands.some(
    ({ mode }) => mode === Mode.Indexed || mode === Mode.PcIndexed,
  );
  return [opcode, ...Array.from({ length: 4 }, () => word() & (isIndexed ? 0xf8ff : 0xffff))];
}
