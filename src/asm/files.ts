/** Finds the files that a source names, however its author's disks were laid out, and splits them into lines. */
import { dirname, isAbsolute, join, parse } from 'node:path';
import { asSource, readable } from '../base/source-text.ts';
import type { SourceText } from '../formats/programs/program.ts';
import { decodeIlbm, type Ilbm } from './directives/ilbm-reader.ts';
import { SourceError } from './errors.ts';
import { count, limits } from './limits.ts';
import type { Statement } from './statement.ts';

/** Either function may throw. */
export interface FileSystem {
  readFile(path: string): Uint8Array;
  listDirectory(path: string): readonly string[];
}

export interface SourceLine extends SourceText {
  /** Kept, since macros and repeats read a line many times. */
  statement?: Statement;
  /** The line as its macro last expanded it. */
  expansion?: Statement;
}

const LONGEST_TAIL = 16;
/** A byte order mark, or the ten bookmarks that AsmOne saves in front of the text. */
const HEADER = /^(?:\xef\xbb\xbf|\xf9\xfa\xf9\xfa.{40})/s;

const partsOf = (path: string) => path.split(/[/\\:]+/).filter((part) => part !== '');

/** An Amiga's file names have no letter case. If the host has the exact one too, that is meant. */
export function inAnyCase(name: string, names: readonly string[]): string | undefined {
  const lower = name.toLowerCase();
  return names.includes(name) ? name : names.find((other) => other.toLowerCase() === lower);
}

export class SourceFiles {
  private readonly contents = new Map<string, Uint8Array>();
  readonly sources = new Map<string, readonly SourceLine[]>();
  private readonly pictures = new Map<string, Ilbm>();
  private readonly listings = new Map<string, readonly string[]>();
  /** By cache and path, since a repeat may ask for a large, bad file again and again. */
  private readonly failures = new Map<object, Map<string, unknown>>();
  private bytesLeft = limits.fileBytes;
  private linesLeft = limits.lines;

  constructor(
    private readonly system: FileSystem,
    private readonly entryPath: string,
    private readonly includeDirs: readonly string[],
  ) {}

  bytes(path: string): Uint8Array {
    return this.cached(this.contents, path, () => {
      const bytes = this.read(path);
      if ((this.bytesLeft -= bytes.length) >= 0) return bytes;
      throw new SourceError(`with ${asSource(path)}, the files have over ${limits.fileBytes >> 20} MiB`);
    });
  }

  picture(path: string): Ilbm {
    return this.cached(this.pictures, path, () => decodeIlbm(this.bytes(path)));
  }

  lines(path: string): readonly SourceLine[] {
    return this.cached(this.sources, path, () => {
      const [whole] = Buffer.from(this.bytes(path)).toString('latin1').replace(HEADER, '').split('\x1a', 1);
      // Zeros at the end are padding.
      const [source] = whole.split('\0', 1);
      if (/\0[^\0]/.test(whole)) {
        throw new SourceError(
          `${asSource(path)} is not source text: it has zero bytes, as a binary or UTF-16 file does`,
        );
      }
      const texts = source.split(/\r\n|\r|\n/, this.linesLeft + 1);
      if (texts.length > this.linesLeft)
        throw new SourceError(`with ${asSource(path)}, the source has over ${count(limits.lines)} lines`);
      this.linesLeft -= texts.length;
      if (texts.at(-1) === '') texts.pop();
      return texts.map((text, index) => ({ file: path, number: index + 1, text }));
    });
  }

  /**
   * Looks for the path as written, by itself and under each `incdir`. Failing that, it takes a volume as a folder and
   * tries ever shorter tails of the path, in the parent folders too; such a find is a guess. Letter case never matters.
   */
  find(
    written: string,
    from: string,
    incdirs: readonly string[],
  ): { path: string; guessed: boolean } | undefined {
    const folders = [...new Set([dirname(this.entryPath), ...this.includeDirs, dirname(from)])];
    const names = (
      isAbsolute(written) ? [written] : [written, ...incdirs.map((dir) => join(dir, written))]
    ).map(readable);
    for (const name of names) {
      const { root } = parse(name);
      const rest = name.slice(root.length);
      const path = this.search(root ? [root] : [...folders, '.'], partsOf(rest));
      if (path) return { path, guessed: rest.includes(':') };
    }
    const nearby = [...folders, ...folders.map((folder) => join(folder, '..'))];
    const tails = names
      .map(partsOf)
      .flatMap((parts) => parts.slice(-LONGEST_TAIL).map((_, index) => parts.slice(-1 - index)));
    for (const tail of tails.sort((a, b) => b.length - a.length)) {
      const path = this.search(nearby, tail);
      if (path) return { path, guessed: true };
    }
    return undefined;
  }

  private cached<T>(cache: Map<string, T>, path: string, make: () => T): T {
    const failures = this.failures.get(cache) ?? new Map<string, unknown>();
    if (failures.has(path)) throw failures.get(path);
    try {
      const value = cache.get(path) ?? make();
      cache.set(path, value);
      return value;
    } catch (error) {
      this.failures.set(cache, failures.set(path, error));
      throw error;
    }
  }

  private read(path: string): Uint8Array {
    try {
      return this.system.readFile(path);
    } catch (error) {
      throw new SourceError(asSource((error as Error).message));
    }
  }

  private search(folders: readonly string[], parts: readonly string[]): string | undefined {
    for (const folder of folders) {
      const path = parts.reduce<string | undefined>(
        (parent, part) => parent && this.child(parent, part),
        folder,
      );
      if (path) return path;
    }
    return undefined;
  }

  private child(folder: string, name: string): string | undefined {
    if (name === '.' || name === '..') return join(folder, name);
    const entries = this.cached(this.listings, folder, () => {
      try {
        return this.system.listDirectory(folder);
      } catch {
        return [];
      }
    });
    const entry = inAnyCase(name, entries);
    return entry && join(folder, entry);
  }
}
