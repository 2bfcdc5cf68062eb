/** Turns the TypeScript above the core into the JavaScript that is shipped. */
import { build } from 'esbuild';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const API = 'src/api/index.ts';

/** The libraries that are bundled ask for their notices to go with them. */
function notices(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const noticesIn = (folder: string) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `== ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(`${folder}/${name}`)}`);
  return [...folders].flatMap(noticesIn).join('\n');
}

/** Only package.json's `dependencies` stay outside: finding and reading the others' many files slowed every start. */
export async function bundle(): Promise<void> {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { metafile } = await build({
    entryPoints: { cli: 'src/cli/main.ts', api: API },
    outdir: 'dist/js',
    bundle: true,
    splitting: true,
    external: Object.keys(dependencies),
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    metafile: true,
  });
  writeFileSync('dist/js/api.d.ts', ts.transpileDeclaration(readFileSync(API, 'utf8'), {}).outputText);
  writeFileSync('dist/NOTICES.txt', notices(Object.keys(metafile.inputs)));
}
