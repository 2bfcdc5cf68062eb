/** `halfbrite mcp`: a session that a language model drives, or a screen that it joins. */
import { createRequire } from 'node:module';
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { RemoteService } from '../clients/attach/remote-service.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import type * as Server from '../clients/mcp/server.ts';
import { commandSummaries, Tools } from '../clients/mcp/tools.ts';
import { conduct, statusAfter } from './conduct.ts';
import type { mcpOptions } from './options.ts';
import { checkNothingToStart, prepare } from './serving.ts';
import { start, type SessionArguments } from './start.ts';

type McpArguments = SessionArguments & InferredOptionTypes<typeof mcpOptions>;

export async function mcp(given: McpArguments, args: string[]): Promise<void> {
  const { serve } = createRequire(import.meta.url)('../../dist/js/mcp.cjs') as typeof Server;
  if (given.attach) {
    checkNothingToStart(given);
    const screen = await RemoteService.join('mcp', given.to, () => {});
    return serve(screen, commandSummaries(), screen.gone).finally(() => screen.close());
  }
  if (given.to !== undefined) throw new UserError('--to chooses a screen for --attach');
  const { controller, scripts } = start(given, args);
  plainPrinter.problem(controller.target.notes);
  const signal = await conduct(controller, async () => {
    await prepare(controller, scripts, given);
    await serve(new Tools(controller), commandSummaries(), controller.ended);
  });
  if (signal) process.exitCode = statusAfter(signal);
}
