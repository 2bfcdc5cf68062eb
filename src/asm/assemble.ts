/** The assembler: Motorola source in, sections and symbols out. */
import path from 'node:path';
import { quote } from '../base/errors.ts';
import { readable } from '../base/source-text.ts';
import type { Program } from '../formats/programs/program.ts';
import { AssemblyError, type Place } from './diagnostics.ts';
import { motorola } from './dialects.ts';
import { counters } from './directives/definitions.ts';
import { SourceError } from './errors.ts';
import { parseWholeExpression } from './expression.ts';
import { SourceFiles, type FileSystem, type SourceLine } from './files.ts';
import { LimitError, limits } from './limits.ts';
import { Pass, type AssemblyJob } from './pass.ts';
import { Reader } from './reader.ts';
import { nameIn, type Assumptions } from './symbols.ts';
import { resolve } from './values.ts';

export interface AssembleOptions extends FileSystem {
  readonly includeDirs?: readonly string[];
  /** As the command line gives them: `NAME`, which is 1, or `NAME=EXPRESSION`. */
  readonly defines?: readonly string[];
  /** Further sources of the same program. */
  readonly link?: readonly string[];
  readonly listing?: boolean;
  /** The value that the NDK's includes give a name. With this, they may be missing. */
  readonly includedName?: AssemblyJob['includedName'];
  /** Puts the first section at address 0 unless it has an `org`, as a binary image does. */
  readonly startsAtZero?: boolean;
}

interface Source {
  readonly file: string;
  readonly lines: readonly SourceLine[];
}

const builtInVariables = {
  NARG: 0,
  CARG: 1,
  REPTN: -1,
  ...Object.fromEntries(Object.values(counters).map((name) => [name, 0])),
};

/** Runs a step that has no source line to blame. */
function beforeSource<T>(prefix: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof SourceError ? new AssemblyError(readable(prefix + error.message)) : error;
  }
}

function predefine(pass: Pass, defines: readonly string[]): void {
  for (const [name, value] of Object.entries(builtInVariables)) pass.symbols.define(name, 'variable', value);
  for (const define of defines) {
    const [name, text = '1'] = define.split(/=(.*)/s);
    beforeSource(`-D ${quote(define)}: `, () => {
      pass.symbols.define(name, 'constant', resolve(pass.value(parseWholeExpression(text, motorola))));
    });
  }
}

function readSources(pass: Pass, sources: readonly Source[], defines: readonly string[]): void {
  sources.forEach(({ file, lines }, index) => {
    if (index > 0) pass.beginUnit(path.parse(file).name.replace(/\W/g, '_'));
    predefine(pass, defines);
    new Reader(pass).readSource(lines);
  });
}

function withinLimits(pass: Pass, step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    pass.diagnostics.error(error.message, pass.place);
    return false;
  }
}

function reportUnsettled({ diagnostics, symbols }: Pass, corrections: Assumptions, start: Place): void {
  const [key] = corrections.keys();
  if (key === undefined)
    return diagnostics.error('each branch that becomes a jump puts another out of reach', start);
  const message = `${quote(nameIn(key))} never settles: the layout that it decides changes it again`;
  diagnostics.error(message, symbols.placeOf(key) ?? start);
}

/**
 * One pass and its fixups are usually enough. The source is read again only when a count or a condition used a symbol
 * from further down, or a branch has to become a jump.
 */
function settle(
  job: AssemblyJob,
  sources: readonly Source[],
  start: Place,
  defines: readonly string[],
): Pass {
  let learned: Assumptions = new Map();
  for (let passes = 1; ; passes++) {
    const pass = new Pass(job, learned, start);
    const knownToBeFar = job.farBranches.size;
    if (!withinLimits(pass, () => readSources(pass, sources, defines))) return pass;
    const corrections = pass.symbols.close();
    if (corrections.size === 0) {
      if (!withinLimits(pass, () => pass.applyFixups())) return pass;
      if (job.farBranches.size === knownToBeFar) return pass;
    }
    if (passes === limits.passes) {
      reportUnsettled(pass, corrections, start);
      return pass;
    }
    learned = new Map([...learned, ...corrections]);
  }
}

/** Throws an AssemblyError that holds every error in the source. */
export function assemble(entryPath: string, options: AssembleOptions): Program {
  const files = new SourceFiles(options, entryPath, options.includeDirs ?? []);
  // A wildcard may well bring the main source in again.
  const paths = new Map([entryPath, ...(options.link ?? [])].map((file) => [path.resolve(file), file]));
  const sources = [...paths.values()].map((file) => ({
    file,
    lines: beforeSource('', () => files.lines(file)),
  }));
  const start = { line: { file: entryPath, number: 1, text: '' }, text: '', order: 0 };
  const { listing: wantsListing = false, startsAtZero = false } = options;
  const job = {
    files,
    wantsListing,
    startsAtZero,
    includedName: options.includedName,
    linesRead: 0,
    farBranches: new Set<number>(),
  };
  const pass = settle(job, sources, start, options.defines ?? []);
  pass.blameMissingIncludes();
  pass.diagnostics.throwErrors();
  const debugging = { lines: pass.lines, instructionLines: pass.instructionLines, sources: files.sources };
  return {
    sections: pass.sections.all.map((section) => section.finish()),
    ...(pass.stripped ? { symbols: [], lines: [] } : { symbols: pass.symbols.list(), ...debugging }),
    messages: pass.diagnostics.messages(),
    listing: pass.listing,
  };
}
