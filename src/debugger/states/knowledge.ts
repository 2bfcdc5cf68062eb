/** What the debugger knows about a program, as plain data. */
import type { Section } from '../../asm/program.ts';
import { hex } from '../../cpu/numbers.ts';
import { hookDeclarations } from '../names/hook-saving.ts';
import { loadHooks } from '../names/hooks.ts';
import type { Name } from '../names/names.ts';
import type { Session } from '../session.ts';
import type { SourceMap } from '../source/map.ts';

export interface Knowledge {
  readonly sections: readonly Omit<Section, 'bytes' | 'relocations'>[];
  readonly bases: readonly number[];
  readonly names: readonly Name[];
  readonly comments: ReadonlyMap<number, string>;
  /** Lines of a hook file. */
  readonly hooks: readonly string[];
  readonly lines: SourceMap['program'];
  /** The lines of each file that was assembled. */
  readonly sources: ReadonlyMap<string, readonly string[]>;
}

export function knowledgeOf(session: Session): Knowledge {
  const { layout, names, lines, texts } = session;
  return {
    sections: layout.sections.map((section) => ({ ...section, bytes: undefined, relocations: undefined })),
    bases: layout.bases,
    names: names.all,
    comments: names.comments,
    hooks: hookDeclarations(session, hex).map(({ kind, operands }) => [kind, ...operands].join(' ')),
    lines: lines.program,
    sources: new Map(
      [...(texts.assembled ?? [])].map(([file, rows]) => [file, rows.map(({ text }) => text)]),
    ),
  };
}

export function learnAll(session: Session, knowledge: Knowledge, programFile: string): void {
  const { layout, names, lines, texts } = session;
  layout.sections = knowledge.sections.map((section) => ({
    ...section,
    bytes: new Uint8Array(),
    relocations: [],
  }));
  layout.bases = knowledge.bases;
  for (const name of knowledge.names) names.add(name);
  for (const [address, comment] of knowledge.comments) names.comments.set(address, comment);
  loadHooks(session, knowledge.hooks, programFile);
  lines.learn(knowledge.lines);
  const sources = [...knowledge.sources].map(
    ([file, rows]) => [file, rows.map((text, index) => ({ file, number: index + 1, text }))] as const,
  );
  texts.learn({ sources: new Map(sources) }, programFile);
}

export function forgetAll(session: Session): void {
  session.names.clear();
  session.nameFiles.clear();
  for (const { name } of session.clocks.readings()) session.clocks.delete(name);
  session.fills.forget();
  session.pointer.words = undefined;
}
