/** The screen's side of `halfbrite attach`. */
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { counted } from '../../base/text.ts';
import type { Execution } from '../../commands/language/report.ts';
import type { MachineEvent } from '../../controller/events.ts';
import { STANDARD_INPUT } from '../../host/files.ts';
import { drained, hasStalled, isBehind } from '../../host/streams.ts';
import { packOutcome, send, type RequestOf } from './messages.ts';
import type { Visit } from './visit.ts';

export async function serveCommands(
  { controller, host, socket, requests }: Visit,
  { folder, crop, wantsSound, isTerminal }: RequestOf<'join'>,
): Promise<void> {
  let isBusy = false;
  let missed = 0;

  function hear(event: MachineEvent): void {
    if (event.kind === 'serial') return;
    if (event.kind === 'frame' && !(isTerminal && isBusy && !socket.writableNeedDrain)) return;
    if (missed > 0 || hasStalled(socket)) missed++;
    else if (event.kind === 'stopped') send(socket, { kind: 'stopped', outcome: packOutcome(event.outcome) });
    else send(socket, event);
  }
  const connection = controller.connect({
    crop,
    wantsSound: wantsSound ? 'live' : undefined,
    visit: { folder, host },
    hear,
    showInterim: isTerminal ? (lines) => hear({ kind: 'log', lines }) : undefined,
    isBehind: () => isBehind(socket),
  });
  const { interpreter } = connection;

  function start(work: Execution): void {
    if (isBusy) throw new UserError('commands came before the last ones had finished');
    isBusy = true;
    connection.start({
      work,
      report: (outcome) => send(socket, { kind: 'outcome', outcome: packOutcome(outcome, isTerminal) }),
      finished(finish) {
        isBusy = false;
        send(socket, { kind: 'finished', finish });
      },
    });
  }

  socket.on('drain', () => {
    const note = `${counted(missed, 'piece')} of output came faster than they were read, and are left out`;
    if (missed > 0) send(socket, { kind: 'news', lines: [note] });
    missed = 0;
    if (isBusy) connection.caughtUp();
  });

  try {
    for await (const request of requests) {
      if (request.kind === 'interrupt') connection.interrupt();
      else if (request.kind === 'typed') start(interpreter.execute(request.line));
      else if (request.kind === 'script') {
        const { lines, file, firstLine } = request;
        if (file && file !== STANDARD_INPUT) controller.target.files.protect(path.resolve(folder, file));
        start(interpreter.executeLines(lines, file, firstLine));
      } else if (request.kind === 'complete') {
        await drained(socket);
        send(socket, { kind: 'completions', lines: interpreter.complete(request.line) });
      }
      // Even a line with no command is answered, so a client that only writes must be made to wait.
      if (!isBusy && hasStalled(socket)) await drained(socket);
    }
  } finally {
    connection.close();
  }
}
