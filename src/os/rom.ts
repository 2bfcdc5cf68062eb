/** Makes the stand-in's ROM, at build time: from rom.s, every source in `libraries`, and what the libraries declare. */
import { assemble } from '../asm/assemble.ts';
import type { FileSystem } from '../asm/files.ts';
import { relocate } from '../formats/programs/program.ts';
import { SYSTEM_RAM_BASE } from '../machine/regions.ts';
import { customRegisters } from '../signals/registers.ts';
import { ENTRY_BYTES, PIPED_MARK, SYSTEM_BYTES } from './layout.ts';
import { NodeType, Offset, SizeOf, SYSTEM_VERSION } from './structures.ts';
import type { Library, Part, StandInRom } from './system.ts';

const REVISION = 2;
/** Chip, slow and fast. */
const RAM_KINDS = 3;
const FOLDER = 'src/os';
const MAIN = `${FOLDER}/main.s`;

type Label = readonly [name: string, value: number];

const aligned = (bytes: number) => Math.ceil(bytes / 4) * 4;
const tableBytes = ({ functions }: Library) => aligned(functions.length * ENTRY_BYTES);

function sourcesIn(files: FileSystem, folder: string): string[] {
  return files
    .listDirectory(`${FOLDER}/${folder}`)
    .toSorted()
    .flatMap((name) => (name.includes('.') ? [`${folder}/${name}`] : sourcesIn(files, `${folder}/${name}`)))
    .filter((file) => file.endsWith('.s'));
}

export function layOutRam(libraries: readonly Library[], parts: readonly Part[]): Label[] {
  const labels: Label[] = [];
  let end = SYSTEM_RAM_BASE;
  const add = (name: string, bytes: number) => {
    labels.push([name, end]);
    end += aligned(bytes);
  };
  for (const library of libraries) {
    end += tableBytes(library);
    add(`${library.key}_base`, library.size);
  }
  for (const { places = {}, queues = [] } of parts) {
    for (const name of queues) add(name, SizeOf.list);
    for (const [name, bytes] of Object.entries(places)) add(name, bytes);
  }
  if (end > PIPED_MARK) throw new Error("the system's RAM is full");
  return [...labels, ['system_ram_end', end]];
}

/** Its name, its resident module, and a stub for each function and hook. */
function sourceOf({ key, kind, name, functions, parts }: Library): string {
  const hooks = parts.flatMap(({ hooks = {} }) => Object.keys(hooks));
  return `
${key}_name: dc.b "${name}",0
  even
${key}_resident: resident ${key},${NodeType[kind]}
host_${key}: stubs ${functions.length}
host_${key}_end:
${hooks.map((hook) => `host_${hook}: stubs 1`).join('\n')}
${parts.map(({ source = '' }) => `${source}\n  even`).join('\n')}`;
}

/** `lines` follow the definitions of the constants and of the labels in RAM. */
export function assembleSystem(
  constants: readonly Label[],
  ram: readonly Label[],
  lines: readonly string[],
  files: FileSystem,
): StandInRom {
  const main = [...[...constants, ...ram].map(([name, value]) => `${name} equ ${value}`), ...lines].join(
    '\n',
  );
  const readFile = (file: string) => (file === MAIN ? Buffer.from(main) : files.readFile(file));
  const { segments, labels } = relocate(assemble(MAIN, { ...files, readFile }), () => 0);
  const code = [...segments[0].bytes];
  return { revision: REVISION, code, labels: Object.fromEntries([...labels, ...ram]), inBlock: {} };
}

/**
 * The first library is exec. Programs tell what RAM there is from its address and from those of its memory headers, so
 * these alone are in theirs.
 */
export function assembleRom(libraries: readonly Library[], files: FileSystem): StandInRom {
  const [exec, ...others] = libraries;
  const memHeaders = tableBytes(exec) + aligned(exec.size);
  if (memHeaders + RAM_KINDS * SizeOf.memHeader > SYSTEM_BYTES) throw new Error("the system's block is full");
  const parts = libraries.flatMap((library) => library.parts);
  const ram = layOutRam(others, parts);
  const constants: Label[] = [
    ...Object.entries({ ...Offset, SYSTEM_VERSION }),
    ...customRegisters.map(({ name, offset }) => [name, offset] as const),
    ...parts.flatMap(({ constants = {} }) => Object.entries(constants)),
  ];
  const lines = [
    ...['rom.s', ...sourcesIn(files, 'libraries')].map((file) => `  include "${file}"\n  even`),
    `residents: dc.l ${libraries.map(({ key }) => `${key}_resident`).join()},0`,
    ...libraries.map(sourceOf),
  ];
  return {
    ...assembleSystem(constants, ram, lines, files),
    inBlock: { exec_base: tableBytes(exec), memHeaders },
  };
}
