const MAX_HELD_LINES = 500_000;

/** Lines that wait for a reader, who may never come. */
export class Backlog {
  private readonly lines: string[] = [];

  get length(): number {
    return this.lines.length;
  }

  add(line: string): void {
    if (this.lines.length < MAX_HELD_LINES) this.lines.push(line);
    else this.lines[MAX_HELD_LINES] = `lines after the first ${MAX_HELD_LINES} are left out`;
  }

  /** All of them, or all but the first so many. */
  take(from = 0): string[] {
    return this.lines.splice(from);
  }
}
