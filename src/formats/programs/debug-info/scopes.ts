/** Finds a program's routines by address, and its variables, enumerators and types by name. */
import { lastUpTo } from '../../../base/sorted.ts';
import { lineFiles, type DebugSections } from '../dwarf.ts';
import { At, Tag } from './codes.ts';
import { readUnits, type Entry, type Unit } from './entries.ts';
import { holds, rangesOf, type Range } from './lists.ts';
import { writtenName } from './types.ts';

/** What can be seen from an address inside a routine, or inside an inlined copy of one. */
export interface Scope {
  readonly routine: Entry;
  /** With the parameters. Those of the innermost block are first. */
  readonly variables: readonly Entry[];
}

export interface Routine extends Range {
  readonly entry: Entry;
}

const VARIABLES = [Tag.FormalParameter, Tag.Variable];
const TYPES = [
  Tag.BaseType,
  Tag.Typedef,
  Tag.StructureType,
  Tag.ClassType,
  Tag.UnionType,
  Tag.EnumerationType,
];

export const isParameter = ({ tag }: Entry) => tag === Tag.FormalParameter;
export const hasValue = (variable: Entry) =>
  Boolean(variable.find(At.Location) ?? variable.find(At.ConstValue));
/** Link-time optimisation puts all code in a unit of its own, so the source's is that of the origin. */
const sourceUnitOf = (entry: Entry) => entry.lineage.at(-1)?.unit;
const isLooseBlock = (entry: Entry) => entry.tag === Tag.LexicalBlock && !rangesOf(entry);

/** A block that has no code of its own is part of the one around it. */
const contentsOf = (block: Entry): Entry[] =>
  block.children.flatMap((child) => (isLooseBlock(child) ? contentsOf(child) : child));

/** A copy of a block may lack the variables that it has lost, and have the rest in any order. */
function variablesOf(block: Entry): Entry[] {
  const own = contentsOf(block).filter(({ tag }) => VARIABLES.includes(tag));
  const originals =
    block.own(At.AbstractOrigin) && block.entry(At.AbstractOrigin)?.childrenWith(...VARIABLES);
  const copyOf = (original: Entry) => own.find((each) => each.lineage.includes(original)) ?? original;
  return [...new Set([...(originals ?? []).map(copyOf), ...own])].filter(
    (variable) => variable.name && !variable.find(At.Declaration),
  );
}

function add(map: Map<string, Entry[]>, name: string | undefined, entry: Entry): void {
  if (name !== undefined && !map.get(name)?.push(entry)) map.set(name, [entry]);
}

export class Scopes {
  /** Those of all routines. */
  readonly localNames = new Set<string>();
  readonly globals = new Map<string, Entry[]>();
  /** The enums, by the names of their enumerators. */
  readonly enums = new Map<string, Entry[]>();
  readonly types = new Map<string, Entry[]>();
  /** The copies of routines that were inlined. */
  readonly inlined = new Map<string, Entry[]>();
  private readonly routines: Routine[] = [];
  private readonly files = new Map<Unit, readonly string[]>();
  private readonly known = new Map<number, Scope[]>();

  /** A linker leaves the routines that it discards at address 0, so only those in `namesAtZero` are really there. */
  constructor(
    sections: DebugSections,
    private readonly namesAtZero: readonly string[],
  ) {
    for (const root of readUnits(sections)) this.index(root, false);
    this.routines.sort((a, b) => a.start - b.start);
  }

  routineAt(pc: number): Routine | undefined {
    const routine = lastUpTo(this.routines, pc, ({ start }) => start);
    return routine && holds(routine, pc) ? routine : undefined;
  }

  /** The innermost is first, and all but the last are inlined. */
  at(pc: number): Scope[] {
    const scopes = this.known.get(pc) ?? this.descend(pc);
    this.known.set(pc, scopes);
    return scopes;
  }

  /** Of several with one name: one that has a value, and then one from the same source as `near`. */
  global(name: string, near?: Entry): Entry | undefined {
    const all = this.globals.get(name) ?? [];
    const defined = all.filter(hasValue);
    return this.nearest(defined.length > 0 ? defined : all, near);
  }

  nearest(candidates: readonly Entry[] = [], near?: Entry): Entry | undefined {
    const unit = near && sourceUnitOf(near);
    return candidates.find((each) => sourceUnitOf(each) === unit) ?? candidates.at(0);
  }

  /** All that have a value, beginning with those of a routine's own source file. */
  globalsNear(routine?: Entry): Entry[] {
    const unit = routine && sourceUnitOf(routine);
    const isNear = (each: Entry) => Number(sourceUnitOf(each) === unit);
    const all = [...this.globals.keys()].flatMap((name) => this.global(name, routine) ?? []);
    return all.filter(hasValue).sort((a, b) => isNear(b) - isNear(a));
  }

  /** Where an entry was declared, or where an inlined copy was called. */
  placeOf(entry: Entry, kind: 'declared' | 'called'): { file: string; line: number } | undefined {
    const number = entry.find(kind === 'declared' ? At.DeclFile : At.CallFile);
    const line = entry.number(kind === 'declared' ? At.DeclLine : At.CallLine);
    if (!number || line === undefined) return undefined;
    const { unit } = number;
    const table = unit.root.number(At.StmtList);
    const files = this.files.get(unit) ?? (table === undefined ? [] : lineFiles(unit.sections, table));
    this.files.set(unit, files);
    const file = files.at(Number(number.value));
    return file === undefined ? undefined : { file, line };
  }

  private index(entry: Entry, isLocal: boolean): void {
    const { tag } = entry;
    if (VARIABLES.includes(tag)) {
      const { name } = entry;
      if (tag === Tag.Variable && (!isLocal || entry.own(At.Declaration))) add(this.globals, name, entry);
      else if (name) this.localNames.add(name);
    } else if (TYPES.includes(tag) && entry.name && !entry.own(At.Declaration))
      add(this.types, writtenName(entry), entry);
    if (tag === Tag.EnumerationType) for (const { name } of entry.children) add(this.enums, name, entry);
    if (tag === Tag.InlinedSubroutine) add(this.inlined, entry.name, entry);
    if (tag === Tag.Subprogram) {
      const ranges = rangesOf(entry)?.filter(
        ({ start, end }) => end > start && (start > 0 || this.isAtZero(entry)),
      );
      for (const { start, end } of ranges ?? []) this.routines.push({ start, end, entry });
    }
    for (const child of entry.children) this.index(child, isLocal || tag === Tag.Subprogram);
  }

  /** A compiler adds endings such as `.part.0` to its names. */
  private isAtZero({ name }: Entry): boolean {
    return this.namesAtZero.some((symbol) => symbol.split('.')[0] === name);
  }

  private descend(pc: number): Scope[] {
    const scopes: { routine: Entry; variables: Entry[] }[] = [];
    const isAround = (child: Entry) =>
      (child.tag === Tag.LexicalBlock || child.tag === Tag.InlinedSubroutine) &&
      rangesOf(child)?.some((range) => holds(range, pc));
    for (let block = this.routineAt(pc)?.entry; block; block = contentsOf(block).find(isAround)) {
      if (block.tag !== Tag.LexicalBlock) scopes.unshift({ routine: block, variables: [] });
      const inner = variablesOf(block);
      // A copy may have moved into an inner block, and left its original behind.
      const isCopied = (outer: Entry) => inner.some(({ lineage }) => lineage.includes(outer));
      scopes[0].variables = [...inner, ...scopes[0].variables.filter((outer) => !isCopied(outer))];
    }
    return scopes;
  }
}
