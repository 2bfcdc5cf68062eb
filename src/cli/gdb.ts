/** `halfbrite gdb`: a session that gdb drives, on stdio or through a port of this machine. */
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { guestText } from '../base/text.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import { serve, type GdbStreams } from '../clients/gdb/connection.ts';
import { reportLines, Status } from '../commands/language/command.ts';
import { STANDARD_INPUT } from '../host/files.ts';
import type { Target } from '../target/target.ts';
import { recordAudio } from './audio.ts';
import type { gdbOptions } from './options.ts';
import { STANDARD_OUTPUT, writeAll } from './outputs.ts';
import { SerialLog } from './serial.ts';
import { start, type SessionArguments } from './start.ts';

const LOOPBACK = '127.0.0.1';

/** One client at a time, until gdb has come and gone. */
async function listen(target: Target, port: number, takeOutput: GdbStreams['takeOutput']): Promise<void> {
  target.confined = true;
  const server = createServer({ noDelay: true }, async (socket) => {
    socket.on('error', () => socket.destroy());
    if (await serve(target, { input: socket, output: socket, takeOutput })) server.close();
    socket.destroySoon();
  });
  server.maxConnections = 1;
  await once(server.listen(port, LOOPBACK), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`cannot listen on port ${port}: ${code === 'EADDRINUSE' ? 'it is in use' : code}`);
  });
  const address = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  plainPrinter.problem([`waiting for gdb: target remote ${address}`]);
  await once(server, 'close');
}

export async function gdb(
  given: SessionArguments & InferredOptionTypes<typeof gdbOptions>,
  args: string[],
): Promise<void> {
  const { port, stdio = false } = given;
  if (stdio === (port !== undefined)) throw new UserError('give one of --port N and --stdio');
  const { target, scripts } = start({ ...given, asLinked: true }, args);
  const serial = new SerialLog(target, given.serial === STANDARD_OUTPUT ? undefined : given.serial);
  const finishAudio = recordAudio(target, given);
  plainPrinter.problem(target.notes);
  for (const script of scripts) {
    if (script === STANDARD_INPUT) throw new UserError('with gdb, give --script a file');
    for (const outcome of script) {
      if (outcome?.status === Status.Mistake) throw new UserError(reportLines(outcome).join('\n'));
      if (outcome) plainPrinter.problem(reportLines(outcome));
    }
  }

  const takeOutput = () => {
    const sent = target.machine.ports.takeSerialOutput();
    if (sent.length > 0) serial.keep(sent);
    const printed = target.os?.host.takeOutput() ?? new Uint8Array();
    return guestText(given.serial === STANDARD_OUTPUT ? Buffer.concat([sent, printed]) : printed);
  };
  if (port !== undefined) await listen(target, port, takeOutput);
  else {
    // gdb may share its terminal's Ctrl-C with what it has started. It sends an interrupt of its own.
    process.on('SIGINT', () => {});
    await serve(target, { input: process.stdin, output: process.stdout, takeOutput });
    process.stdin.destroy();
  }
  writeAll(() => target.disks.close(), serial.close, finishAudio);
}
