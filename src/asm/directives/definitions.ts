/** The directives that give their line's label a meaning other than the current address. */
import { Mode } from '../../cpu/operands.ts';
import { bySpelling, itemSize, type Directive } from './directive.ts';
import { SourceError } from '../errors.ts';
import type { Pass } from '../pass.ts';
import { defineQuad } from '../quads.ts';
import type { Statement } from '../statement.ts';
import type { SymbolKind } from '../symbols.ts';
import { asNumber, resolve } from '../values.ts';

function nameOf({ label, operation, operationAt }: Statement): string {
  if (!label) throw new SourceError(`${operation} needs a name before it`, operationAt);
  return label;
}

const assign =
  (kind: SymbolKind): Directive =>
  (pass, statement) => {
    const [argument] = pass.arguments(statement, 1);
    const name = nameOf(statement);
    const quad = kind === 'constant' ? defineQuad(pass, name, argument) : undefined;
    pass.symbols.define(name, kind, quad ?? pass.value(argument.expression), pass.place);
  };

/** The counters of structure offsets are variables that the source may read. */
export const counters = { rs: '__RS', fo: '__FO' };

export const readCounter = (pass: Pass, name: string) => asNumber(resolve(pass.symbols.lookUp(name, 0)), 0);

/** Fields of a stack frame lie below its base; those of a structure lie above. */
const field =
  (counter: string, direction: 1 | -1): Directive =>
  (pass, statement) => {
    const [count] = pass.arguments(statement, 0, 1);
    const before = readCounter(pass, counter);
    const after = (before + direction * itemSize(statement) * (count ? pass.constant(count) : 0)) | 0;
    pass.symbols.define(counter, 'variable', after);
    if (statement.label)
      pass.symbols.define(statement.label, 'constant', direction > 0 ? before : after, pass.place);
  };

export const definingDirectives = bySpelling<Directive>({
  'equ =': assign('constant'),
  set: assign('variable'),
  'rs so': field(counters.rs, 1),
  fo: field(counters.fo, -1),
  'equr reg equrl': (pass, statement) => {
    const operand = pass.arguments(statement, 1)[0].operand(pass.unit.registers);
    if (operand.mode > Mode.AddressRegister && operand.mode !== Mode.RegisterList) {
      throw new SourceError('expected a data or address register, or a list of them', operand.at);
    }
    pass.unit.registers.set(nameOf(statement), operand);
  },
});
