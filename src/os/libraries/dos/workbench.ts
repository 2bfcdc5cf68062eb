/** A start from the Workbench: the process has no command line interface, and gets a message instead. */
import type { Path } from '../../../formats/tree.ts';
import { Offset, SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { initPort, putMessage } from '../exec/signals.ts';
import { allocateLasting } from './dos-list.ts';

/** A WBStartup, followed by its one WBArg and by the port for the reply. */
const Field = { process: 20, segments: 24, count: 28, arguments: 36, lock: 40, name: 44, port: 48 };
const PA_IGNORE = 2;

/** Its output stays the console, so that what it prints is seen. */
export function sendStartupMessage(system: System, path: Path): void {
  const task = system.process;
  const name = path[path.length - 1];
  const message = allocateLasting(system, Field.port + SizeOf.msgPort + name.length + 1);
  const port = message + Field.port;
  initPort(system, port, 0);
  system.setByte(port + Offset.mp_Flags, PA_IGNORE);
  system.setText(port + SizeOf.msgPort, name);
  system.setWord(message + Offset.mn_Length, Field.lock);
  system.setLongs(
    message,
    [Offset.mn_ReplyPort, port],
    [Field.process, task + Offset.pr_MsgPort],
    [Field.segments, system.long(system.address('cli') + Offset.cli_Module)],
    [Field.count, 1],
    [Field.arguments, message + Field.lock],
    [Field.lock, system.long(task + Offset.pr_HomeDir)],
    [Field.name, port + SizeOf.msgPort],
  );
  system.setLongs(task, [Offset.pr_CLI, 0], [Offset.pr_TaskNum, 0]);
  putMessage(system, task + Offset.pr_MsgPort, message);
}
