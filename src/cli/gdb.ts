/** `halfbrite gdb`: a session that gdb drives, on stdio or through a port of this machine. */
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { guestText } from '../base/text.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import { performInTurn, type ScriptSource } from '../clients/batch/scripts.ts';
import { serve } from '../clients/gdb/conversation.ts';
import { reportLines, Status } from '../commands/language/report.ts';
import type { Controller } from '../controller/controller.ts';
import { STANDARD_INPUT } from '../host/files.ts';
import { conduct, endingSignals, statusAfter } from './conduct.ts';
import type { gdbOptions } from './options.ts';
import { STANDARD_OUTPUT } from './outputs.ts';
import { start, type SessionArguments } from './start.ts';

const LOOPBACK = '127.0.0.1';

/** One client at a time, until gdb has come and gone. */
async function listen(controller: Controller, port: number, showsSerial: boolean): Promise<void> {
  const server = createServer({ noDelay: true }, async (socket) => {
    socket.on('error', () => socket.destroy());
    if (await serve(controller, { input: socket, output: socket, showsSerial, isConfined: true }))
      server.close();
    socket.destroySoon();
  });
  void controller.ended.then(() => server.close());
  server.maxConnections = 1;
  await once(server.listen(port, LOOPBACK), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`cannot listen on port ${port}: ${code === 'EADDRINUSE' ? 'it is in use' : code}`);
  });
  const address = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  plainPrinter.problem([`waiting for gdb: target remote ${address}`]);
  await once(server, 'close');
}

/** stdout may be gdb's, so all that the commands and the guest say goes to stderr. */
async function prepare(
  controller: Controller,
  scripts: readonly ScriptSource[],
  given: SessionArguments,
): Promise<void> {
  if (scripts.includes(STANDARD_INPUT)) throw new UserError('with gdb, give --script a file');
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

export async function gdb(
  given: SessionArguments & InferredOptionTypes<typeof gdbOptions>,
  args: string[],
): Promise<void> {
  const { port, stdio = false } = given;
  if (stdio === (port !== undefined)) throw new UserError('give one of --port N and --stdio');
  const { controller, scripts } = start({ ...given, asLinked: true }, args);
  const showsSerial = given.serial === STANDARD_OUTPUT;
  plainPrinter.problem(controller.target.notes);
  // gdb may share its terminal's Ctrl-C with what it has started. It sends an interrupt of its own.
  if (stdio) process.on('SIGINT', () => {});
  const signals = endingSignals.filter((signal) => !stdio || signal !== 'SIGINT');

  const attend = async () => {
    await prepare(controller, scripts, given);
    if (controller.hasEnded) return;
    if (port !== undefined) await listen(controller, port, showsSerial);
    else await serve(controller, { input: process.stdin, output: process.stdout, showsSerial });
  };
  const signal = await conduct(controller, attend, signals);
  if (signal) process.exitCode = statusAfter(signal);
}
