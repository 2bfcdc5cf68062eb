import { jsonPrinter, plainPrinter, type Printer } from './printer.ts';

/** The terminal's library is loaded only for a terminal. */
export async function choosePrinter({ json = false, showProgress = true }): Promise<Printer> {
  if (json) return jsonPrinter;
  const { stdout, stderr, env } = process;
  if (!stdout.isTTY || !stderr.isTTY || env.NO_COLOR || env.TERM === 'dumb') return plainPrinter;
  const { TerminalPrinter } = await import('./terminal-printer.ts');
  return new TerminalPrinter({ showProgress });
}
