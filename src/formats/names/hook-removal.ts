/** Renames and removes in a hook file. Every byte that need not change stays as its author wrote it. */
import { asSource } from '../../base/source-text.ts';
import { literally, NAME_CHARACTER, rawLines } from './hook-edit.ts';
import { hookLines, parseHooks, type HookDirective } from './hooks.ts';

/** Which operands are addresses. */
function isAddress({ kind }: HookDirective, index: number): boolean {
  if (kind === 'field') return false;
  if (kind === 'using') return index >= 2;
  return kind === 'pointer' || index === (kind === 'clock' ? 1 : 0);
}

const wholeName = (name: string) =>
  new RegExp(`(?<!${NAME_CHARACTER})${literally(name)}(?!${NAME_CHARACTER})`, 'g');

/** A line's declarations come before its comment. */
const inCode = (line: string, edit: (code: string) => string) => line.replace(/^[^#;\r\n]*/, edit);

/** Runs `edit` on the lines, after it has given every use of a name in an address another text. */
function rewrite(
  bytes: Uint8Array,
  file: string,
  [name, text]: readonly [string, string],
  edit: (lines: string[], old: ReturnType<typeof parseHooks>) => void = () => {},
): Uint8Array {
  const old = parseHooks(hookLines(bytes, file), file);
  const lines = rawLines(bytes);
  const pattern = wholeName(name);
  const replaced = (address: string) =>
    address.replace(pattern, (_, at: number) => {
      const needsNoBrackets =
        !/[-+*/&|^<>%]/.test(text) || (at === 0 && /^[-+]|^$/.test(address.slice(name.length)));
      return needsNoBrackets ? text : `(${text})`;
    });
  for (const line of new Set(
    old.names.filter(({ address }) => replaced(address) !== address).map((each) => each.line),
  ))
    lines[line - 1] = inCode(lines[line - 1], (code) =>
      code.replace(/(?<=[-=\x80-\xff]\s*)[^\s=\x80-\xff-]\S*/g, (address) => replaced(address)),
    );
  for (const directive of old.directives) {
    let index = -2;
    lines[directive.line - 1] = inCode(lines[directive.line - 1], (code) =>
      code.replace(/[^ \t]+/g, (word) =>
        ++index >= 0 && isAddress(directive, index) ? replaced(word) : word,
      ),
    );
  }
  edit(lines, old);
  const edited = Buffer.from(lines.join(''), 'latin1');
  parseHooks(hookLines(edited, file), file);
  return edited;
}

export function withNameChanged(bytes: Uint8Array, file: string, name: string, newName: string): Uint8Array {
  return rewrite(bytes, file, [name, newName], (lines, { names }) => {
    for (const { line } of names.filter((each) => each.name === name))
      lines[line - 1] = inCode(lines[line - 1], (code) => code.replace(wholeName(name), () => newName));
  });
}

/** Lines that count from the name get `address` in its place. */
export function withoutName(bytes: Uint8Array, file: string, name: string, address: string): Uint8Array {
  const renamed = rewrite(bytes, file, [name, address]);
  const { names } = parseHooks(hookLines(renamed, file), file);
  const lines = rawLines(renamed);
  const kept = names.filter((each) => each.name !== name);
  for (const { line, description } of names.filter((each) => each.name === name)) {
    const others = kept.filter((each) => each.line === line).map((each) => `${each.name} = ${each.address}`);
    const joined = (code: string) => asSource(others.join(' and ')) + (/\s*$/.exec(code)?.[0] ?? '');
    lines[line - 1] = others.length > 0 ? inCode(lines[line - 1], joined) : '';
    // Sentences that are left with no name would describe the names above.
    if (kept.some((each) => each.description === description)) continue;
    for (const sentence of description.lines) lines[sentence - 1] = `# ${lines[sentence - 1]}`;
  }
  return Buffer.from(lines.join(''), 'latin1');
}

export function withoutDirectives(
  bytes: Uint8Array,
  file: string,
  isDoomed: (directive: HookDirective) => boolean,
): Uint8Array {
  const lines = rawLines(bytes);
  for (const { line } of parseHooks(hookLines(bytes, file), file).directives.filter(isDoomed))
    lines[line - 1] = '';
  return Buffer.from(lines.join(''), 'latin1');
}
