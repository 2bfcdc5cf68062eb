/** Compiles a TypeScript module, and all that its exports use, to WebAssembly. */
import loadWabt from 'wabt';
import type { CoreLayout } from '../core/instance.ts';
import { ModuleLinker } from './linker.ts';
import { loadModules } from './modules.ts';

const PAGE_SIZE = 0x10000;

export async function compile(
  entry: string,
): Promise<{ binary: Uint8Array<ArrayBuffer>; layout: CoreLayout }> {
  const modules = loadModules(entry);
  const linker = new ModuleLinker(modules);
  const { heap } = linker;
  const exported = Object.entries(modules.exports);
  const exports = exported.flatMap(([name, value]) =>
    typeof value === 'function' ? linker.export(name, value) : [],
  );
  const place = (entries: [string, unknown][]) =>
    Object.fromEntries(entries.map(([name, value]) => [name, heap.placementOf(value)]));
  const placements = { exports: place(exported), declared: place([...modules.saved, ...modules.drawn]) };

  const pages = Math.ceil(heap.size / PAGE_SIZE);
  const escaped = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex').replace(/../g, '\\$&');
  const fields = [
    `(memory (export "linear memory") ${pages} ${pages})`,
    '(tag $unwind)',
    ...exports,
    ...linker.definitions(),
    ...heap.segments().map(([address, bytes]) => `(data (i32.const ${address}) "${escaped(bytes)}")`),
  ];
  const module = (await loadWabt()).parseWat(entry, `(module ${fields.join('\n')})`, {
    exceptions: true,
    tail_call: true,
  });
  const binary = new Uint8Array(module.toBinary({ write_debug_names: true }).buffer);
  // Compiling it once makes a mistake fail the build, not the first run.
  await WebAssembly.compile(binary);
  return {
    binary,
    layout: {
      stateSize: heap.stateSize,
      picturesEnd: heap.picturesEnd,
      ...placements,
      codes: Object.fromEntries(modules.codes),
    },
  };
}
