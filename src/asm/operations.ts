/** Carries out a statement that does not change which line comes next: a label, a directive or an instruction. */
import { dataDirectives } from './directives/data.ts';
import { definingDirectives } from './directives/definitions.ts';
import type { Directive } from './directives/directive.ts';
import { encode } from './encode.ts';
import { mnemonicNamed, mnemonicNames } from './mnemonics.ts';
import type { Pass } from './pass.ts';
import { pictureDirectives } from './directives/pictures.ts';
import { processorDirectives } from './directives/processors.ts';
import { messageDirectives } from './directives/messages.ts';
import { sectionDirectives } from './directives/sections.ts';
import { settingDirectives } from './directives/settings.ts';
import type { Statement } from './statement.ts';

/** Makes the line's label, if it has one, name the current address. A bad label does not stop the rest of its line. */
export function defineLabel(pass: Pass, { label }: Statement): void {
  if (!label) return;
  try {
    pass.symbols.define(label, pass.sections.current.index < 0 ? 'constant' : 'label', pass.here, pass.place);
    pass.symbols.beginScope(label);
  } catch (error) {
    pass.report(error);
  }
}

const inOrder =
  (first: Directive, second: Directive): Directive =>
  (pass, statement) => {
    first(pass, statement);
    second(pass, statement);
  };

const bareLabel: Directive = (pass, statement) => {
  const { label, text } = statement;
  if (/^(rts|rte|nop)$/i.test(label) && text[label.length] !== ':') {
    pass.warn(`${label} is in the first column, so it is a label; indent an instruction`);
  }
  defineLabel(pass, statement);
};

const operations = new Map<string, Directive>([['', bareLabel], ...definingDirectives]);
for (const [name, directive] of sectionDirectives) operations.set(name, inOrder(directive, defineLabel));
for (const [name, directive] of [
  ...dataDirectives,
  ...pictureDirectives,
  ...settingDirectives,
  ...messageDirectives,
  ...processorDirectives,
]) {
  operations.set(name, inOrder(defineLabel, directive));
}

function instructionNamed(name: string): Directive | undefined {
  const mnemonic = mnemonicNamed(name);
  if (!mnemonic) return undefined;
  const instruction: Directive = (pass, statement) => {
    if (pass.sections.current.position & 1) {
      pass.warn('a zero byte was added to put this instruction at an even address');
      pass.reserve(1);
    }
    defineLabel(pass, statement);
    encode(pass, mnemonic, statement);
  };
  operations.set(name, instruction);
  return instruction;
}

export const operationNames = () => [...mnemonicNames(), ...operations.keys()];

/** By its lower-case name. */
export const operationNamed = (name: string) => operations.get(name) ?? instructionNamed(name);
