/** The text of a hook file as declarations. Addresses stay expressions, since they may use the program's names. */
import { quote, UserError } from '../../base/errors.ts';
import { readLines } from '../lines.ts';
import { fontForms, isFontLine } from './font-lines.ts';

const MAX_LINES = 500_000;
const MAX_NAMES = 250_000;
const MAX_DIRECTIVES = 1000;
const MAX_RECORD_LINES = 5000;

export interface HookName {
  readonly line: number;
  readonly name: string;
  readonly address: string;
  readonly comment: string;
  /** The sentences below it, which it shares with the names next to it. */
  readonly description: { text: string; readonly lines: number[] };
}

const addressForms = {
  clock: 'clock NAME ADDR',
  fill: 'fill ADDR',
  contour: 'contour ADDR WIDTHxHEIGHT',
  starts: 'starts ADDR COUNT',
  pointer: 'pointer X_ADDR Y_ADDR',
  comment: 'comment ADDR',
  excuse: 'excuse ADDR [KIND]',
  code: 'code ADDR HEX_WORDS',
  field: 'field RECORD.NAME OFFSET [b|w|l]',
  using: 'using RECORD REGISTER [ADDR END]',
};

export const FIELD_NAME = /^([a-z_]\w*)\.([a-z_]\w*)$/i;

/** These words often begin a sentence, so they are directives only with operands of the right form. */
const strictOperands: Partial<Record<HookDirective['kind'], RegExp>> = {
  code: /^\S+ ([\da-f?]{4}){1,32}$/i,
  field: /^[a-z_]\w*\.[a-z_]\w* \S+( [bwl])?$/i,
  using: /^[a-z_]\w* a[0-7]( \S+ \S+)?$/i,
};

const directiveForms = { ...addressForms, ...fontForms };

export interface HookDirective {
  readonly line: number;
  readonly kind: keyof typeof directiveForms;
  readonly operands: readonly string[];
  readonly comment: string;
}

/** Word processors turn a hyphen between spaces into a dash. */
const DEFINITION = /^([a-z_.@][\w.@$?]*)\s*[-=–—]\s*(\S+(?:\s+[-+]\s+\S+)*)$/i;
const HEX_NUMBER = /^(\$|0x)[\da-f]+$/i;

function definitionsIn(code: string): { name: string; address: string }[] | undefined {
  const parts = code.replace(/\.$/, '').split(/,?\sand\s|,\s/i);
  const matches = parts.map((part) => DEFINITION.exec(part.trim()));
  if (!matches.every((match) => match !== null)) return undefined;
  const definitions = matches.map(([, name, address]) => ({ name, address }));
  // `tick - 0x5371A0.` is a name whose note has a full stop, and `tick - unused.` is a sentence.
  const isSentence = code.endsWith('.') && !definitions.every(({ address }) => HEX_NUMBER.test(address));
  return isSentence ? undefined : definitions;
}

/** `;` and `#` are also punctuation, unless the line begins as a declaration does. */
function sentenceAcrossComment(text: string): string | undefined {
  const line = text.trim();
  if (!line.endsWith('.')) return undefined;
  const word = line.split(/\s/)[0].toLowerCase();
  const isDirective = Object.hasOwn(strictOperands, word)
    ? isDeclaration(line)
    : Object.hasOwn(addressForms, word);
  const declares = isDirective || /^\S+\s+[-=–—]/.test(line);
  return declares ? undefined : line;
}

/** Or what is wrong with it. */
function directiveIn(code: string): Pick<HookDirective, 'kind' | 'operands'> | string {
  const [word, ...operands] = code.split(/\s+/);
  const kind = word.toLowerCase() as HookDirective['kind'];
  const form = Object.hasOwn(directiveForms, kind) ? directiveForms[kind] : undefined;
  const wanted = form?.split(' ').slice(1) ?? [];
  const least = wanted.filter((operand) => !operand.startsWith('[')).length;
  const fits =
    (form ? strictOperands[kind] : undefined)?.test(operands.join(' ')) ??
    (operands.length >= least && operands.length <= wanted.length);
  if (form && fits) return { kind, operands };
  const expected =
    form ??
    'NAME = ADDR, clock, fill, contour, starts, pointer, font, field, using, or a sentence with a full stop';
  return `cannot understand ${quote(code)}; expected ${expected}`;
}

function splitComment(text: string): [code: string, comment: string] {
  const commentAt = text.search(/[#;]|$/);
  return [text.slice(0, commentAt).trim(), text.slice(commentAt + 1).trim()];
}

export function isDeclaration(text: string): boolean {
  const [code] = splitComment(text);
  return definitionsIn(code) !== undefined || typeof directiveIn(code) !== 'string';
}

/** Of a hook file, or any other list of names. */
export const hookLines = (bytes: Uint8Array, file: string) => readLines(bytes, file, MAX_LINES);

export function parseHooks(lines: readonly string[], file: string) {
  const names: HookName[] = [];
  const directives: HookDirective[] = [];
  let description: HookName['description'] = { text: '', lines: [] };
  let runGoesOn = false;

  lines.forEach((text, index) => {
    const line = index + 1;
    const [code, comment] = splitComment(text);
    if (code === '' && comment !== '') return;
    const definitions = definitionsIn(code);
    const sentence = code.endsWith('.') ? code : sentenceAcrossComment(text);
    if (definitions) {
      if (!runGoesOn) description = { text: '', lines: [] };
      for (const { name, address } of definitions) names.push({ name, address, line, comment, description });
    } else if (sentence && !isFontLine(code)) {
      description.text += description.text ? ` ${sentence}` : sentence;
      description.lines.push(line);
    } else if (code !== '') {
      const directive = directiveIn(code);
      if (typeof directive === 'string') throw new UserError(`${file}:${line}: ${directive}`);
      directives.push({ ...directive, line, comment });
    }
    if (names.length > MAX_NAMES) throw new UserError(`${file}: has over ${MAX_NAMES} names`);
    runGoesOn = definitions !== undefined;
  });
  const hooks = directives.filter(({ kind }) => kind !== 'comment' && kind !== 'code');
  const ofRecords = hooks.filter(({ kind }) => kind === 'field' || kind === 'using').length;
  if (ofRecords > MAX_RECORD_LINES)
    throw new UserError(`${file}: has over ${MAX_RECORD_LINES} field and using lines`);
  if (hooks.length - ofRecords > MAX_DIRECTIVES)
    throw new UserError(`${file}: has over ${MAX_DIRECTIVES} hooks`);
  return { names, directives };
}
