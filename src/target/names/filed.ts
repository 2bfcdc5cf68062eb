import path from 'node:path';

/** What each hook file said of each subject when the session last read or wrote it. That shows who has changed what since. */
export class Filed {
  private readonly byFile = new Map<string, Map<string, string>>();

  in(file: string): ReadonlyMap<string, string> | undefined {
    return this.byFile.get(path.resolve(file));
  }

  /** What any of the files said. */
  about(subject: string): string[] {
    return [...this.byFile.values()].flatMap((statements) => statements.get(subject) ?? []);
  }

  note(file: string, statements: Iterable<readonly [string, string]>): void {
    const known = this.byFile.get(path.resolve(file)) ?? new Map<string, string>();
    for (const [subject, statement] of statements) known.set(subject, statement);
    this.byFile.set(path.resolve(file), known);
  }

  forget(subject: string): void {
    for (const statements of this.byFile.values()) statements.delete(subject);
  }

  clear(): void {
    this.byFile.clear();
  }
}
