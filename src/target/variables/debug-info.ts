/** What a compiler has said about the program, by the addresses at which that is loaded. It is read when first asked for. */
import { at, attempt } from '../../base/errors.ts';
import { lastUpTo } from '../../base/sorted.ts';
import { lineSequences, type LineSequence } from '../../formats/programs/dwarf.ts';
import { once } from '../../base/once.ts';
import { CallFrames, type FrameRules } from '../../formats/programs/debug-info/call-frames.ts';
import { At } from '../../formats/programs/debug-info/codes.ts';
import type { Entry } from '../../formats/programs/debug-info/entries.ts';
import { rangesOf } from '../../formats/programs/debug-info/lists.ts';
import { Absent } from '../../formats/programs/debug-info/pieces.ts';
import { Scopes, type Scope } from '../../formats/programs/debug-info/scopes.ts';
import type { DebugTables } from '../../formats/programs/program.ts';
import type { ProgramLayout } from '../names/layout.ts';
import type { SourceMap, SourcePlace } from '../source/map.ts';

export class DebugInfo {
  readonly scopes: Scopes;
  private readonly callFrames: () => CallFrames;
  private readonly sequences: () => LineSequence[] | Error;

  constructor(
    private readonly tables: DebugTables,
    private readonly layout: ProgramLayout,
  ) {
    this.scopes = new Scopes(tables.sections, tables.namesAtZero);
    this.callFrames = once(() => new CallFrames(tables.sections, tables.ehFrameAddress));
    this.sequences = once(() => attempt(() => lineSequences(tables.sections)));
  }

  /** From a loaded address to the linker's. */
  linked(address: number): number | undefined {
    for (const { linkAddress, size, section, offset } of this.tables.spans) {
      const distance = address - (this.layout.address(section, offset) ?? Infinity);
      if (distance >= 0 && distance < size) return linkAddress + distance;
    }
    return undefined;
  }

  /** The reverse. A pointer may be just past the end of its section. */
  loaded(address: number): number {
    const reaching = (slack: number) =>
      this.tables.spans.find(
        ({ linkAddress, size }) => address >= linkAddress && address < linkAddress + size + slack,
      );
    const span = reaching(0) ?? reaching(1);
    if (!span) return address;
    const base = this.layout.address(span.section, span.offset);
    if (base === undefined) throw new Absent('not loaded');
    return base + address - span.linkAddress;
  }

  /** An optimiser mixes the instructions of several statements, so this need not be the one that began last. */
  lineOfInstruction(address: number): SourcePlace | undefined {
    const pc = this.linked(address) ?? -1;
    const sequences = this.sequences();
    if (sequences instanceof Error) return undefined;
    const found = sequences.filter(({ rows }) => pc >= rows[0].address && pc < rows[rows.length - 1].address);
    // Those of discarded routines start at 0.
    const rows = (found.length === 1 ? found[0] : found.find(({ rows }) => rows[0].address > 0))?.rows ?? [];
    const last = lastUpTo(rows, pc, (row) => row.address);
    const row = rows.findLast((each) => each.address === last?.address && each.isStatement) ?? last;
    return row?.line ? row : undefined;
  }

  rulesAt(address: number): FrameRules | undefined {
    const pc = this.linked(address);
    return pc === undefined ? undefined : this.callFrames().at(pc, this.scopes.routineAt(pc));
  }

  /**
   * The innermost is first. A call and the first line of what was inlined for it begin at one address, so there the
   * `line` says how far in the program is.
   */
  scopesAt(address: number, line?: SourcePlace): Scope[] {
    const pc = this.linked(address);
    const all = pc === undefined ? [] : this.scopes.at(pc);
    if (!line || all.length < 2) return all;
    const distances = all.map(({ routine }) => {
      const head = this.scopes.placeOf(routine, 'declared');
      return head?.file === line.file && head.line <= line.line ? line.line - head.line : Infinity;
    });
    return all.slice(distances.indexOf(Math.min(...distances)));
  }

  /** Where each inlined copy of a routine begins, with the line that declares it. */
  inlinedCopies(name: string): (SourcePlace & { start: number })[] {
    return (this.scopes.inlined.get(name) ?? []).flatMap((copy) => {
      const start = copy.number(At.EntryPc) ?? rangesOf(copy)?.at(0)?.start;
      const place = this.scopes.placeOf(copy, 'declared');
      return place && start !== undefined && this.scopes.routineAt(start)
        ? { ...place, start: this.loaded(start) }
        : [];
    });
  }
}

interface Known {
  readonly lines: SourceMap;
  readonly layout: ProgramLayout;
}

const read = new WeakMap<DebugTables, DebugInfo | Error>();

/** An error if it is damaged. */
export function readDebugInfo({ lines, layout }: Known): DebugInfo | Error | undefined {
  const tables = lines.program.debugTables;
  if (tables && !read.has(tables))
    read.set(
      tables,
      attempt(() => at('.debug_info', () => new DebugInfo(tables, layout))),
    );
  return tables && read.get(tables);
}

/** For what goes on without it. */
export function debugInfoOf(known: Known): DebugInfo | undefined {
  const info = readDebugInfo(known);
  return info instanceof Error ? undefined : info;
}

/** Where an inlined copy of a routine was called. */
export function callingLine(known: Known, copy: Entry): SourcePlace | undefined {
  const place = attempt(() => debugInfoOf(known)?.scopes.placeOf(copy, 'called'));
  return place instanceof Error ? undefined : place;
}

/** None where the tables are missing or damaged. */
export function scopesAt(known: Known, address: number, line?: SourcePlace): Scope[] {
  const scopes = attempt(() => debugInfoOf(known)?.scopesAt(address, line) ?? []);
  return scopes instanceof Error ? [] : scopes;
}
