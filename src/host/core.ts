import { readFileSync } from 'node:fs';
import { instantiate, type CoreLayout } from '../core/instance.ts';
import type { MachineConfig } from '../machine/config.ts';
import { Machine } from '../machine/machine.ts';
import type { StandInRom } from '../os/system.ts';

const built = (name: string) => readFileSync(new URL(`../../dist/${name}`, import.meta.url));
let core: [WebAssembly.Module, CoreLayout] | undefined;

/** Machines share the compiled code, and nothing else. */
export function createMachine(config: MachineConfig): Machine {
  core ??= [new WebAssembly.Module(built('core.wasm')), JSON.parse(built('core.json').toString())];
  return new Machine(instantiate(...core), config);
}

export const standInRom = (): StandInRom => JSON.parse(built('stand-in.json').toString());
export const boardRom = (): StandInRom => JSON.parse(built('board.json').toString());
