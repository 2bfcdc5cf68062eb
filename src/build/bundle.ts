/** Turns the TypeScript above the core into the JavaScript that is shipped. */
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };
import { SCRIPT } from '../cli/launch.ts';
import { saveBytecode } from './bytecode.ts';
import { withLazyModules } from './laziness.ts';

const API = 'src/clients/library/index.ts';
const CORE_FOLDERS = ['cpu', 'chipset', 'signals', 'video'].map((name) => resolve('src', name));

/** The libraries that are bundled ask for their notices to go with them. */
function notices(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const noticesIn = (folder: string) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `== ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${name}`)}`);
  return [...folders].flatMap(noticesIn).join('\n');
}

/** The core runs as WebAssembly, so a module that lends the host only an enum need not allocate its chip's data. */
const withoutUnusedCore: Plugin = {
  name: 'without unused core',
  setup: (builder) =>
    builder.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      const file = resolve(resolveDir, path);
      return CORE_FOLDERS.includes(dirname(file)) ? { path: file, sideEffects: false } : undefined;
    }),
};

/** Only package.json's `dependencies` stay outside: finding and reading the others' many files slowed every start. */
const common = {
  bundle: true,
  external: Object.keys(manifest.dependencies),
  platform: 'node',
  metafile: true,
  plugins: [withoutUnusedCore],
} as const satisfies BuildOptions;

const buildApi = () =>
  build({
    ...common,
    entryPoints: [API],
    outfile: 'dist/js/api.js',
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });

const asCommonJs = {
  ...common,
  format: 'cjs',
  define: { 'import.meta.url': 'importMetaUrl' },
} as const satisfies BuildOptions;

const OWN_URL = { js: "const importMetaUrl = require('node:url').pathToFileURL(__filename);" };

const buildLauncher = () =>
  build({
    ...asCommonJs,
    entryPoints: ['src/cli/launch.ts'],
    outfile: 'dist/js/launch.cjs',
    banner: OWN_URL,
  });

/** esbuild leaves other letters in regular expressions, and one of them makes the whole script slow to read. */
const inAscii = (script: string) =>
  script.replace(/[\x80-\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** In the form that `load` calls. */
async function buildScript() {
  const result = await build({
    ...asCommonJs,
    // What is required gets a function that loads it, and so does all that it imports.
    stdin: { contents: "module.exports = require('./src/cli/main.ts');", resolveDir: '.' },
    write: false,
    supported: { 'dynamic-import': false },
    // The names stay, for the stack of a bug.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
    alias: { 'string-width': './src/cli/string-width.ts' },
  });
  const body = inAscii(withLazyModules(result.outputFiles[0].text));
  const opening = "(function (require, importMetaUrl) { 'use strict'; const module = {};";
  mkdirSync(new URL('.', SCRIPT), { recursive: true });
  writeFileSync(SCRIPT, `${opening}\n${body}\nreturn module.exports; })`);
  return result;
}

/** Apart, so that no other command has to read the SDK. */
const buildMcpServer = () =>
  build({
    ...common,
    entryPoints: ['src/clients/mcp/server.ts'],
    outfile: 'dist/js/mcp.cjs',
    format: 'cjs',
    minify: true,
  });

const buildDeputy = () =>
  build({
    ...asCommonJs,
    entryPoints: ['src/questions/deputy.ts'],
    outfile: 'dist/js/deputy.cjs',
    banner: OWN_URL,
  });

export async function bundle(): Promise<void> {
  const builds = await Promise.all([
    buildApi(),
    buildLauncher(),
    buildScript(),
    buildMcpServer(),
    buildDeputy(),
  ]);
  await saveBytecode();
  writeFileSync('dist/js/api.d.ts', ts.transpileDeclaration(readFileSync(API, 'utf8'), {}).outputText);
  writeFileSync('dist/NOTICES.txt', notices(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
}
