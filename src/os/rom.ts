/** The stand-in's ROM, which the build assembles from rom/rom.s. */
import { assemble } from '../asm/assemble.ts';
import type { FileSystem } from '../asm/files.ts';
import { relocate } from '../asm/program.ts';
import { customRegisters } from '../chipset/registers.ts';
import { FONT_HEIGHT, FONT_MODULO, fontStrike } from './font.ts';
import { FUNCTION_COUNT } from './layout.ts';
import { Offset } from './structures.ts';

/** Plain data, so that the build can save it as JSON. */
export interface StandInRom {
  readonly code: readonly number[];
  readonly labels: Readonly<Record<string, number>>;
}

export function assembleRom(source: string, files: FileSystem): StandInRom {
  const registers = Object.fromEntries(customRegisters.map(({ name, offset }) => [name, offset]));
  const defines = Object.entries({ ...Offset, ...registers, FUNCTION_COUNT, FONT_HEIGHT, FONT_MODULO }).map(
    (pair) => pair.join('='),
  );
  const { segments, labels } = relocate(assemble(source, { ...files, defines }), () => 0);
  return { code: [...segments[0].bytes, ...fontStrike()], labels: Object.fromEntries(labels) };
}
