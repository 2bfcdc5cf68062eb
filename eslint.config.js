import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const message = 'This layer is deterministic: it has no host, no clock and no randomness.';
const hostGlobals = ['process', 'performance', 'setTimeout', 'setInterval'];

export default defineConfig({ ignores: ['dist'] }, js.configs.recommended, typescript.configs.strict, {
  files: ['src/{os,formats,asm,machine,chipset,video,signals,cpu,core,base}/**'],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: '^node:(?!zlib$|path$|buffer$|util$)', message }] },
    ],
    'no-restricted-globals': ['error', ...hostGlobals.map((name) => ({ name, message }))],
    'no-restricted-properties': [
      'error',
      { object: 'Math', property: 'random', message },
      { object: 'Date', property: 'now', message },
    ],
    // A date may be worked out, but only from a given time and in UTC.
    'no-restricted-syntax': [
      'error',
      { selector: 'NewExpression[callee.name="Date"][arguments.length!=1]', message },
      { selector: 'MemberExpression[property.name=/^get(FullYear|Month|Date|Day|Hours|Minutes)$/]', message },
    ],
  },
});
