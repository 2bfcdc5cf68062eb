import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Top to bottom. A folder may import from its own row and from the rows below it. */
const layers = [
  ['cli', 'api', 'build'],
  ['tui', 'gdb'],
  ['debugger'],
  ['os'],
  ['formats', 'asm'],
  ['machine'],
  ['video', 'chipset'],
  ['cpu'],
  ['core'],
];
const hostFree = ['os', 'formats', 'asm', 'machine', 'video', 'chipset', 'cpu', 'core'];
const determinism = 'This layer is deterministic: it has no host, no clock and no randomness.';

function layerRule(folder, above) {
  const patterns = above.map((upper) => ({
    regex: `^(\\.\\./)+${upper}/`,
    message: `Imports go one way: ${folder} is below ${upper}.`,
  }));
  const rules = { 'no-restricted-imports': ['error', { patterns }] };
  if (hostFree.includes(folder)) {
    patterns.push({ regex: '^node:(?!zlib$|path$|buffer$)', message: determinism });
    const globals = ['process', 'Date', 'performance', 'setTimeout', 'setInterval'];
    rules['no-restricted-globals'] = ['error', ...globals.map((name) => ({ name, message: determinism }))];
    rules['no-restricted-properties'] = [
      'error',
      { object: 'Math', property: 'random', message: determinism },
    ];
  }
  return { files: [`src/${folder}/**`], rules };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.strict,
  layers.flatMap((row, index) => row.map((folder) => layerRule(folder, layers.slice(0, index).flat()))),
);
