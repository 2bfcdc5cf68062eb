/** What the debugger knows about a program, as plain data. */
import { hex } from '../../base/numbers.ts';
import type { Section } from '../../formats/programs/program.ts';
import { hookDeclarations } from '../names/hook-saving.ts';
import { loadHooks } from '../names/hooks.ts';
import type { Name } from '../names/names.ts';
import type { SourceMap } from '../source/map.ts';
import type { Target } from '../target.ts';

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

export function knowledgeOf(target: Target): Knowledge {
  const { layout, names, lines, texts } = target;
  return {
    sections: layout.sections.map((section) => ({ ...section, bytes: undefined, relocations: undefined })),
    bases: layout.bases,
    names: names.all,
    comments: names.comments,
    hooks: hookDeclarations(target, hex).map(({ kind, operands }) => [kind, ...operands].join(' ')),
    lines: lines.program,
    sources: new Map(
      [...(texts.assembled ?? [])].map(([file, rows]) => [file, rows.map(({ text }) => text)]),
    ),
  };
}

export function learnAll(target: Target, knowledge: Knowledge, programFile: string): void {
  const { layout, names, lines, texts } = target;
  layout.sections = knowledge.sections.map((section) => ({
    ...section,
    bytes: new Uint8Array(),
    relocations: [],
  }));
  layout.bases = knowledge.bases;
  for (const name of knowledge.names) names.add(name);
  for (const [address, comment] of knowledge.comments) names.comments.set(address, comment);
  loadHooks(target, knowledge.hooks, programFile);
  lines.learn(knowledge.lines);
  const sources = [...knowledge.sources].map(
    ([file, rows]) => [file, rows.map((text, index) => ({ file, number: index + 1, text }))] as const,
  );
  texts.learn({ sources: new Map(sources) }, programFile);
}

export function forgetAll(target: Target): void {
  target.names.clear();
  target.nameFiles.clear();
  for (const { name } of target.clocks.readings()) target.clocks.delete(name);
  target.fills.forget();
  target.pointer.words = undefined;
}
