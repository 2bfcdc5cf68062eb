#!/usr/bin/env node
/* global process, require */
/* eslint-disable @typescript-eslint/no-require-imports */
// This folder's package.json makes this CommonJS, since Node's loader of ES modules is slow to start.

function start({ load }) {
  const { main } = load();
  // Flags are set after loading, since the bytecode is only good for those that it was made with.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // A run calls few of the core's functions, and each is then validated as it is compiled.
  setFlagsFromString('--wasm-lazy-validation');
  // The core's loops are short, so unrolling them takes longer than it saves.
  setFlagsFromString('--no-wasm-loop-unrolling');
  // Node 20 would spend a third of a short run optimising the assembler, too late to be of use. Later ones lack the flag.
  if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=500000');
  // Later versions follow the core's branch hints without being asked.
  if (parseInt(process.versions.node) < 25) setFlagsFromString('--experimental-wasm-branch-hinting');
  return main(process.argv.slice(2));
}

// This is the newest part of Node that halfbrite uses.
if (process.getBuiltinModule) {
  start(require('../dist/js/launch.cjs'));
} else {
  process.stderr.write(`halfbrite: needs Node 20.19, or 22.3 or later, and this is ${process.version}\n`);
  process.exitCode = 2;
}
