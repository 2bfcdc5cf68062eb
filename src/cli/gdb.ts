/** `halfbrite gdb`: a session that gdb drives, on stdio or through a port of this machine. */
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import type { InferredOptionTypes } from 'yargs';
import { STANDARD_INPUT } from '../debugger/host/files.ts';
import { reportLines, Status } from '../debugger/language/command.ts';
import type { Session } from '../debugger/session.ts';
import { guestText } from '../debugger/text.ts';
import { UserError } from '../formats/errors.ts';
import { serve, type GdbStreams } from '../gdb/connection.ts';
import { recordAudio } from './audio.ts';
import type { gdbOptions } from './options.ts';
import { STANDARD_OUTPUT, writeAll } from './outputs.ts';
import { plainPrinter } from './printer.ts';
import { SerialLog } from './serial.ts';
import { start, type SessionArguments } from './start.ts';

const LOOPBACK = '127.0.0.1';

/** One client at a time, until gdb has come and gone. */
async function listen(session: Session, port: number, takeOutput: GdbStreams['takeOutput']): Promise<void> {
  session.confined = true;
  const server = createServer({ noDelay: true }, async (socket) => {
    socket.on('error', () => socket.destroy());
    if (await serve(session, { input: socket, output: socket, takeOutput })) server.close();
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
  const { session, scripts } = start({ ...given, asLinked: true }, args);
  const serial = new SerialLog(session, given.serial === STANDARD_OUTPUT ? undefined : given.serial);
  const finishAudio = recordAudio(session, given);
  plainPrinter.problem(session.notes);
  for (const script of scripts) {
    if (script === STANDARD_INPUT) throw new UserError('with gdb, give --script a file');
    for (const outcome of script) {
      if (outcome?.status === Status.Mistake) throw new UserError(reportLines(outcome).join('\n'));
      if (outcome) plainPrinter.problem(reportLines(outcome));
    }
  }

  const takeOutput = () => {
    const sent = session.machine.ports.takeSerialOutput();
    if (sent.length > 0) serial.keep(sent);
    const printed = session.os?.host.takeOutput() ?? new Uint8Array();
    return guestText(given.serial === STANDARD_OUTPUT ? Buffer.concat([sent, printed]) : printed);
  };
  if (port !== undefined) await listen(session, port, takeOutput);
  else {
    // gdb may share its terminal's Ctrl-C with what it has started. It sends an interrupt of its own.
    process.on('SIGINT', () => {});
    await serve(session, { input: process.stdin, output: process.stdout, takeOutput });
    process.stdin.destroy();
  }
  writeAll(() => session.disks.close(), serial.close, finishAudio);
}
