import { build } from 'esbuild';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { compile } from './compile.ts';

const { binary, layout } = await compile('./src/machine/core.ts');
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeFileSync('dist/core.wasm', binary);
writeFileSync('dist/core.json', JSON.stringify(layout));

await build({
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
