#!/usr/bin/env node
/* global process */
import { load } from '../dist/js/launch.js';

const { main } = load();
// Node 20 would spend a third of a short run optimising the assembler, too late to be of use. Later ones lack the flag.
// It is set after loading, since the bytecode is only good for the flags that it was made with.
if (process.version.startsWith('v20.')) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--interrupt-budget=500000');
}
await main(process.argv.slice(2));
