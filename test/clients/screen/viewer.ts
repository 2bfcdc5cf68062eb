import xterm from '@xterm/headless';

/** A real terminal emulator, to see what our bytes would show. */
export class Viewer {
  readonly terminal: xterm.Terminal;

  constructor(cols: number, rows: number) {
    this.terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  }

  write(data: string | Uint8Array): Promise<void> {
    return new Promise((resolve) => this.terminal.write(data, resolve));
  }

  cell(x: number, y: number): xterm.IBufferCell {
    const cell = this.terminal.buffer.active.getLine(y)?.getCell(x);
    if (!cell) throw new Error(`No cell at ${x},${y}.`);
    return cell;
  }

  /** The colours of a cell's upper and lower half, or nothing if it is not a coloured half block. */
  halves(x: number, y: number): number[] | undefined {
    const cell = this.cell(x, y);
    const [ink, paper] = [cell.getFgColor(), cell.getBgColor()];
    const byGlyph = { ' ': [paper, paper], '▀': [ink, paper], '▄': [paper, ink], '█': [ink, ink] };
    const halves = byGlyph[cell.getChars() as keyof typeof byGlyph];
    return halves?.includes(-1) ? undefined : halves;
  }

  get lines(): string[] {
    const { rows, buffer } = this.terminal;
    return Array.from({ length: rows }, (_, y) => buffer.active.getLine(y)?.translateToString() ?? '');
  }

  get text(): string {
    return this.lines.join('\n');
  }
}
