/**
 * The command line as it is shipped: one script, and the bytecode that the build has kept of it. Parsing the script
 * would be a fifth of a short run, and Node 20 has no cache of its own.
 */
import type { Script } from 'node:vm';
import type { main } from './main.ts';

// An import would also load all that these modules export lazily.
const { existsSync, readFileSync, statSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const vm = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

export const SCRIPT = new URL('../../dist/js/cli.cjs', import.meta.url);
/** V8 checks only its version and flags, so the name also tells builds of Node apart. Another parses the script. */
const nodeBuild = `${process.version}-${process.arch}-${statSync(process.execPath).size}`;
const BYTECODE = new URL(`cli-${nodeBuild}.v8`, SCRIPT);
const SEAL_BYTES = 4;

/** V8 would run damaged bytecode, or that of any other script of the same length. */
const sealOf = (source: Buffer, bytecode: Buffer) =>
  Buffer.from(Uint32Array.of(crc32(bytecode, crc32(source))).buffer);

function keptBytecode(source: Buffer): Buffer | undefined {
  if (!existsSync(BYTECODE)) return undefined;
  const file = readFileSync(BYTECODE);
  const bytecode = file.subarray(0, -SEAL_BYTES);
  return sealOf(source, bytecode).equals(file.subarray(-SEAL_BYTES)) ? bytecode : undefined;
}

export function keepBytecode(script: Script): void {
  const bytecode = script.createCachedData();
  writeFileSync(BYTECODE, Buffer.concat([bytecode, sealOf(readFileSync(SCRIPT), bytecode)]));
}

/** The script's value is a function, which takes what a module would have had and gives the exports of main.ts. */
export function load(): { script: Script; main: typeof main } {
  const source = readFileSync(SCRIPT);
  const script = new vm.Script(source.toString('latin1'), {
    filename: SCRIPT.href,
    cachedData: keptBytecode(source),
  });
  return { script, ...script.runInThisContext()(createRequire(SCRIPT), SCRIPT.href) };
}
