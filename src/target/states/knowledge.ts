/** What the debugger knows about a program, as plain data. */
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { declarationLines, nameSubject, statementsOf, subjectOf } from '../../formats/names/hook-edit.ts';
import { hookLines, parseHooks } from '../../formats/names/hooks.ts';
import type { Section } from '../../formats/programs/program.ts';
import { sha256 } from '../../host/files.ts';
import { knownFontsOf } from '../fonts/known-fonts.ts';
import { hookDeclarations } from '../names/hook-saving.ts';
import { loadHooks, meaningIn } from '../names/hooks.ts';
import type { Name } from '../names/names.ts';
import type { Load } from '../segments/loads.ts';
import type { SourceMap } from '../source/map.ts';
import type { Target } from '../target.ts';

export interface Knowledge {
  readonly sections: readonly Omit<Section, 'bytes' | 'relocations'>[];
  readonly bases: readonly number[];
  /** The key of the program's file. */
  readonly file?: string;
  readonly loads?: readonly Load[];
  readonly names: readonly Name[];
  readonly comments: ReadonlyMap<number, string>;
  /** Lines of a hook file. */
  readonly hooks: readonly string[];
  /** What the program's hook file had lines about, and a hash of where that was. */
  readonly filed?: { readonly place: string; readonly subjects: readonly string[] };
  readonly lines: SourceMap['program'];
  /** The lines of each file that was assembled. */
  readonly sources: ReadonlyMap<string, readonly string[]>;
}

const allHooks = (target: Target) => [
  ...hookDeclarations(target, hex),
  ...knownFontsOf(target).declarations(hex),
];

const placeOf = (file: string) => sha256(Buffer.from(path.resolve(file)));

export function knowledgeOf(target: Target): Knowledge {
  const { layout, names, lines, texts, newHookFile } = target;
  const filed = target.filed.in(newHookFile);
  return {
    sections: layout.sections.map((section) => ({ ...section, bytes: undefined, relocations: undefined })),
    bases: layout.bases,
    file: layout.file,
    loads: target.loads.current.map((load) => ({ ...load, endedAt: undefined })),
    names: names.all,
    comments: names.comments,
    hooks: allHooks(target).map(({ kind, operands }) => [kind, ...operands].join(' ')),
    filed: filed && { place: placeOf(newHookFile), subjects: [...filed.keys()] },
    lines: lines.program,
    sources: new Map(
      [...(texts.assembled ?? [])].map(([file, rows]) => [file, rows.map(({ text }) => text)]),
    ),
  };
}

/** Whether the program's own names are where the state has them. */
export function isSameBuild({ layout, names }: Target, knowledge: Knowledge): boolean {
  const hasMoved = ({ name, value, isOwn }: Name) => {
    const known = names.find(name);
    return isOwn && known?.isOwn && known.name === name && known.value !== value;
  };
  return layout.bases.join() === knowledge.bases.join() && !knowledge.names.some(hasMoved);
}

/** The subjects whose lines have been taken out of the hook file since the state was saved. */
function removedSince(target: Target, { filed }: Knowledge): Set<string> {
  const file = target.newHookFile;
  if (filed?.place !== placeOf(file) || !fs.existsSync(file)) return new Set();
  const present = attempt(() => parseHooks(hookLines(target.files.read(file), file), file));
  if (present instanceof Error) return new Set();
  const statements = statementsOf(present, meaningIn(target));
  return new Set(filed.subjects.filter((subject) => !statements.has(subject)));
}

/** What the session says is newer, so the state only fills the gaps. */
function learnNotes(target: Target, knowledge: Knowledge, programFile: string): void {
  const { names, clocks } = target;
  const meaning = meaningIn(target);
  const added = knowledge.names.filter(({ name }) => names.find(name)?.name !== name);
  for (const name of added) names.add(name);
  // Only now, since the file's lines may use those names.
  const removed = removedSince(target, knowledge);
  for (const { name, isOwn } of added) if (!isOwn && removed.has(nameSubject(name))) names.delete(name);
  for (const [address, comment] of knowledge.comments) {
    if (!names.comments.has(address) && !removed.has(`comment ${address}`))
      names.comments.set(address, comment);
  }
  const settled = new Set([
    ...removed,
    ...allHooks(target).map((hook) => subjectOf(hook, meaning)),
    ...[...clocks.deleted].map((name) => `clock ${name}`),
  ]);
  const directives = parseHooks(knowledge.hooks, programFile).directives.filter(
    (hook) => !settled.has(subjectOf(hook, meaning)),
  );
  loadHooks(target, declarationLines({ directives }), programFile);
}

export function learnAll(target: Target, knowledge: Knowledge, programFile: string): void {
  const { layout, lines, texts } = target;
  layout.sections = knowledge.sections.map((section) => ({
    ...section,
    bytes: new Uint8Array(),
    relocations: [],
  }));
  layout.bases = knowledge.bases;
  layout.file ??= knowledge.file;
  target.loads.restore(knowledge.loads ?? []);
  learnNotes(target, knowledge, programFile);
  lines.learn(knowledge.lines);
  const sources = [...knowledge.sources].map(
    ([file, rows]) => [file, rows.map((text, index) => ({ file, number: index + 1, text }))] as const,
  );
  texts.learn({ sources: new Map(sources) }, programFile);
}

export function forgetAll(target: Target): void {
  target.names.clear();
  target.nameFiles.clear();
  target.filed.clear();
  target.clocks.clear();
  target.fills.forget();
  knownFontsOf(target).clear();
  target.pointer.words = undefined;
}
