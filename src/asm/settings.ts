/** The directives that make no bytes: they choose sections, set counters and scopes, and talk to the user. */
import { hex } from '../cpu/numbers.ts';
import { Mode } from '../cpu/operands.ts';
import { counters, readCounter } from './definitions.ts';
import { bySpelling, words, type Directive } from './directive.ts';
import { quote, SourceError } from './errors.ts';
import type { Pass } from './pass.ts';
import type { SectionKind, SectionMemory } from './program.ts';
import { splitArguments, type Argument, type Statement } from './statement.ts';
import { asNumber, resolve } from './values.ts';

const kinds = bySpelling<SectionKind>({ 'code text cseg': 'code', 'data dseg': 'data', bss: 'bss' });
const memories = bySpelling<SectionMemory>({ 'c chip': 'chip', 'f fast': 'fast', 'p public any': 'any' });

/** `type` is a kind with an optional memory, such as `data_c`. */
function selectSection(pass: Pass, name: string, type: string, at: number): void {
  const [kindName, memoryName = 'any', extra] = type.toLowerCase().split(/[_,]/);
  const [kind, memory] = [kinds.get(kindName), memories.get(memoryName)];
  if (!kind || !memory || extra) {
    throw new SourceError(`a section is code, data or bss, with _c or _f if need be, not ${quote(type)}`, at);
  }
  pass.sections.select(name, kind, memory);
}

const section: Directive = (pass, statement) => {
  const [name, ...type] = words(statement, 'a name');
  selectSection(pass, name.unquoted, type.map(({ text }) => text).join() || 'code', (type[0] ?? name).at);
};

function addressRegister(pass: Pass, argument: Argument): number {
  const { mode, register, at } = argument.operand(pass.registers);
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

/** The rest of the line, which may or may not be in quotes. */
function freeText({ text, argumentsAt }: Statement): string {
  return splitArguments(text, argumentsAt, () => true)
    .map(({ unquoted }) => unquoted)
    .join(', ');
}

/** An address prints as its offset in its section. */
function printedValue(pass: Pass, { expression }: Argument): number {
  const value = resolve(pass.value(expression));
  return typeof value === 'number' ? value : value.offset;
}

/** A label on the line of one of these belongs to the section that it begins. */
export const sectionDirectives = bySpelling<Directive>({
  section,
  'code code_c code_f data data_c data_f bss bss_c bss_f text cseg dseg': (
    pass,
    { operation, operationAt },
  ) => selectSection(pass, (kinds.get(operation) ?? operation).toUpperCase(), operation, operationAt),
  org: (pass, statement) => pass.sections.beginAt(pass.constant(pass.arguments(statement, 1)[0]), 'code'),
  offset: (pass, statement) => {
    const [start] = pass.arguments(statement, 0, 1);
    pass.sections.beginOffsets(start ? pass.constant(start) : 0);
  },
  pushsection: (pass) => pass.sections.push(),
  popsection: (pass) => pass.sections.pop(),
});

export const settingDirectives = bySpelling<Directive>({
  incdir: (pass, { text, argumentsAt }) =>
    splitArguments(text, argumentsAt).forEach(({ unquoted }) => pass.incdirs.add(unquoted)),

  'rsreset clrso': clearCounter(counters.rs),
  clrfo: clearCounter(counters.fo),
  'rsset setso': setCounter(counters.rs),
  setfo: setCounter(counters.fo),
  rseven: (pass) => pass.symbols.define(counters.rs, 'variable', (readCounter(pass, counters.rs) + 1) & ~1),

  basereg: (pass, statement) => {
    const [base, register] = pass.arguments(statement, 2);
    pass.bases.set(addressRegister(pass, register), pass.value(base.expression));
  },
  endb: (pass, statement) => pass.bases.delete(addressRegister(pass, pass.arguments(statement, 1)[0])),

  strip: (pass) => void (pass.stripped = true),

  local: newScope,
  inline: (pass) => {
    pass.outerScopes.push(pass.symbols.scope);
    newScope(pass);
  },
  einline: (pass) => {
    const scope = pass.outerScopes.pop();
    if (scope === undefined) throw new SourceError('einline without inline');
    pass.symbols.scope = scope;
  },

  fail: (_, statement) => {
    throw new SourceError(freeText(statement) || 'the source says fail');
  },
  assert: (pass, statement) => {
    const { text, argumentsAt } = statement;
    const [test, message] = splitArguments(text, argumentsAt, () => true);
    if (!test) throw new SourceError('assert needs a condition');
    pass.whenKnown(pass.value(test.expression), (value) => {
      if (asNumber(value, test.at) === 0)
        throw new SourceError(message?.unquoted ?? 'this is not true', test.at);
    });
  },
  printt: (pass, statement) => pass.diagnostics.print(freeText(statement)),
  printv: (pass, statement) => {
    for (const argument of pass.arguments(statement, 1, Infinity)) {
      const value = printedValue(pass, argument);
      pass.diagnostics.print(`${hex(value >>> 0, 1)} ${value}`);
    }
  },
  echo: (pass, statement) => {
    const parts = pass.arguments(statement, 0, Infinity);
    pass.diagnostics.print(parts.map((part) => part.string ?? printedValue(pass, part)).join(''));
  },

  // These speak to a linker, a printer, an optimiser or an editor, and there is none.
  'xdef xref public global nref idnt output comment': () => {},
  'list nolist page nopage plen llen spc ttl subttl msource': () => {},
  'near far fpu load jumpptr auto addwatch': () => {},
});
