/** What `gdb` and `mcp` share: stdio may belong to their protocol, and they may join a screen. */
import { UserError } from '../base/errors.ts';
import { guestText } from '../base/text.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import { performInTurn, type ScriptSource } from '../clients/batch/scripts.ts';
import { reportLines, Status } from '../commands/language/report.ts';
import type { Controller } from '../controller/controller.ts';
import { STANDARD_INPUT } from '../host/files.ts';
import { sessionOptions } from './options.ts';
import { STANDARD_OUTPUT } from './outputs.ts';
import type { SessionArguments } from './start.ts';

/** All that the commands and the guest say goes to stderr. */
export async function prepare(
  controller: Controller,
  scripts: readonly ScriptSource[],
  given: SessionArguments,
): Promise<void> {
  if (scripts.includes(STANDARD_INPUT))
    throw new UserError('stdin may be for the protocol, so give --script a file');
  const { interpreter, perform, close } = controller.connect({
    crop: given.crop,
    hear(event) {
      if (event.kind === 'log' || event.kind === 'news') plainPrinter.problem(event.lines);
      if (event.kind === 'output' || (event.kind === 'serial' && given.serial === STANDARD_OUTPUT))
        process.stderr.write(guestText(event.bytes));
    },
  });
  let mistake: string | undefined;
  await performInTurn(scripts, ({ lines, file }) =>
    perform(interpreter.executeLines(lines, file), (outcome) => {
      if (outcome.status === Status.Mistake) mistake ??= reportLines(outcome).join('\n');
      else plainPrinter.problem(reportLines(outcome));
    }),
  );
  close();
  if (mistake !== undefined) throw new UserError(mistake);
}

/** The screen has its program, its machine and its files already. */
export function checkNothingToStart(given: SessionArguments): void {
  if (given.file !== undefined) throw new UserError("--attach takes no file: it debugs the screen's program");
  const names = Object.keys(sessionOptions) as (keyof typeof sessionOptions)[];
  const needless = names.find(
    (name) => given[name] !== undefined && !(name === 'serial' && given.serial === STANDARD_OUTPUT),
  );
  if (needless)
    throw new UserError(
      `--attach joins a screen as it is, so it takes no ${needless.length === 1 ? '-' : '--'}${needless}`,
    );
}
