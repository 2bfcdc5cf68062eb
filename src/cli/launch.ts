/**
 * The command line as it is shipped: one script, and the bytecode that the build has kept of it. Parsing the script
 * would be a fifth of a short run, and Node 20 has no cache of its own.
 */
import type { Script } from 'node:vm';
import type { main } from './main.ts';

// An import would also load all that these modules export lazily.
const { existsSync, readFileSync, statSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const vm = process.getBuiltinModule('node:vm');

export const SCRIPT = new URL('../../dist/js/cli.cjs', import.meta.url);
/** V8 checks only its version and flags, so the name also tells builds of Node apart. Another parses the script. */
const nodeBuild = `${process.version}-${process.arch}-${statSync(process.execPath).size}`;
export const BYTECODE = new URL(`cli-${nodeBuild}.v8`, SCRIPT);

/** The script's value is a function, which takes what a module would have had and gives the exports of main.ts. */
export function load(): { script: Script; main: typeof main } {
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  const script = new vm.Script(readFileSync(SCRIPT, 'utf8'), { filename: SCRIPT.href, cachedData });
  return { script, ...script.runInThisContext()(createRequire(SCRIPT), SCRIPT.href) };
}
