import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { libraries } from '../os/libraries/index.ts';
import { assembleRom } from '../os/rom.ts';
import { bundle } from './bundle.ts';
import { compile } from './compile.ts';

const { binary, layout } = await compile('./src/machine/core.ts');
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeFileSync('dist/core.wasm', binary);
writeFileSync('dist/core.json', JSON.stringify(layout));
const rom = assembleRom(libraries, { readFile: readFileSync, listDirectory: readdirSync });
writeFileSync('dist/stand-in.json', JSON.stringify(rom));
await bundle();
