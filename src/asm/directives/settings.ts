/** The directives that set counters, base registers, scopes and folders for the lines that follow. */
import { Mode } from '../../cpu/operands.ts';
import { SourceError } from '../errors.ts';
import type { Pass } from '../pass.ts';
import { splitArguments, type Argument } from '../statement.ts';
import { counters, readCounter } from './definitions.ts';
import { bySpelling, type Directive } from './directive.ts';

function addressRegister(pass: Pass, argument: Argument): number {
  const { mode, register, at } = argument.operand(pass.unit.registers);
  if (mode !== Mode.AddressRegister) throw new SourceError('expected an address register', at);
  return register;
}

const setCounter =
  (name: string): Directive =>
  (pass, statement) =>
    pass.symbols.define(name, 'variable', pass.constant(pass.arguments(statement, 1)[0]));

const clearCounter =
  (name: string): Directive =>
  (pass) =>
    pass.symbols.define(name, 'variable', 0);

function newScope({ symbols, place }: Pass): void {
  symbols.scope = `local_${place.order}`;
}

/** One header serves both the source that defines a name and those that use it, so exports and imports mean the same. */
export const share: Directive = (pass, { text, argumentsAt }) =>
  splitArguments(text, argumentsAt).forEach(({ text }) => pass.symbols.share(text));

export const settingDirectives = bySpelling<Directive>({
  incdir: (pass, { text, argumentsAt }) =>
    splitArguments(text, argumentsAt).forEach(({ unquoted }) => pass.unit.incdirs.add(unquoted)),

  'rsreset clrso': clearCounter(counters.rs),
  clrfo: clearCounter(counters.fo),
  'rsset setso': setCounter(counters.rs),
  setfo: setCounter(counters.fo),
  rseven: (pass) => pass.symbols.define(counters.rs, 'variable', (readCounter(pass, counters.rs) + 1) & ~1),

  basereg: (pass, statement) => {
    const [base, register] = pass.arguments(statement, 2);
    pass.unit.bases.set(addressRegister(pass, register), pass.value(base.expression));
  },
  endb: (pass, statement) => pass.unit.bases.delete(addressRegister(pass, pass.arguments(statement, 1)[0])),

  strip: (pass) => void (pass.stripped = true),

  local: newScope,
  inline: (pass) => {
    pass.unit.outerScopes.push(pass.symbols.scope);
    newScope(pass);
  },
  einline: (pass) => {
    const scope = pass.unit.outerScopes.pop();
    if (scope === undefined) throw new SourceError('einline without inline');
    pass.symbols.scope = scope;
  },

  'xdef xref public global nref': share,

  // These speak to an object file, a printer, an optimiser or an editor, and there is none.
  'idnt output comment': () => {},
  'list nolist page nopage plen llen spc ttl subttl msource': () => {},
  'near far fpu load jumpptr auto addwatch': () => {},
});
