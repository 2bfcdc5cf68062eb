/** `halfbrite gdb`: a session that gdb drives, on stdio or through a port of this machine. */
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { InferredOptionTypes } from 'yargs';
import { isMistake, UserError } from '../base/errors.ts';
import { relay } from '../clients/attach/gdb-relay.ts';
import { chooseScreen, watchScreen } from '../clients/attach/link.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import { serve, type GdbLink } from '../clients/gdb/conversation.ts';
import { conduct, endingSignals, statusAfter } from './conduct.ts';
import type { gdbOptions } from './options.ts';
import { STANDARD_OUTPUT } from './outputs.ts';
import { keepRescue } from './rescue.ts';
import { checkNothingToStart, prepare } from './serving.ts';
import { start, type SessionArguments } from './start.ts';

const LOOPBACK = '127.0.0.1';

type GdbArguments = SessionArguments & InferredOptionTypes<typeof gdbOptions>;

/** One client at a time, until `converse` says that gdb has come and gone, or `ended` settles. */
async function listen(
  port: number,
  converse: (link: GdbLink) => Promise<boolean>,
  ended: Promise<unknown>,
): Promise<void> {
  const server = createServer({ noDelay: true }, async (socket) => {
    socket.on('error', () => socket.destroy());
    if (await converse({ input: socket, output: socket, isConfined: true })) server.close();
    socket.destroySoon();
  });
  void ended.then(() => server.close());
  server.maxConnections = 1;
  await once(server.listen(port, LOOPBACK), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`cannot listen on port ${port}: ${code === 'EADDRINUSE' ? 'it is in use' : code}`);
  });
  const address = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  plainPrinter.problem([`waiting for gdb: target remote ${address}`]);
  await once(server, 'close');
}

async function attach(given: GdbArguments): Promise<void> {
  checkNothingToStart(given);
  const screen = await chooseScreen(given.to);
  const showsSerial = given.serial === STANDARD_OUTPUT;
  const converse = async (link: GdbLink) => {
    try {
      return await relay(screen, { ...link, showsSerial });
    } catch (error) {
      if (!isMistake(error)) throw error;
      plainPrinter.problem([error.message]);
      return true;
    }
  };
  if (given.port === undefined) {
    await converse({ input: process.stdin, output: process.stdout }).finally(() => process.stdin.destroy());
  } else {
    const { gone, stop } = await watchScreen(screen);
    await listen(given.port, converse, gone).finally(stop);
  }
}

export async function gdb(given: GdbArguments, args: string[]): Promise<void> {
  const { port, stdio = false } = given;
  if (stdio === (port !== undefined)) throw new UserError('give one of --port N and --stdio');
  // gdb may share its terminal's Ctrl-C with what it has started. It sends an interrupt of its own.
  if (stdio) process.on('SIGINT', () => {});
  if (given.attach) return attach(given);
  if (given.to !== undefined) throw new UserError('--to chooses a screen for --attach');
  const { controller, scripts } = start(given, args);
  const showsSerial = given.serial === STANDARD_OUTPUT;
  plainPrinter.problem(controller.target.notes);
  const signals = endingSignals.filter((signal) => !stdio || signal !== 'SIGINT');

  const attend = async () => {
    await prepare(controller, scripts, given);
    if (controller.hasEnded) return;
    const converse = (link: GdbLink) => serve(controller, { ...link, showsSerial });
    if (port !== undefined) await listen(port, converse, controller.ended);
    else await converse({ input: process.stdin, output: process.stdout });
  };
  keepRescue(controller, (cause) => cause !== 'mistake' && controller.hasRun);
  const signal = await conduct(controller, attend, signals);
  if (signal) process.exitCode = statusAfter(signal);
}
