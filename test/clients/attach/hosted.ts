/** A controller with its door open in this process, and clients for it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { openDoor } from '../../../src/clients/attach/door.ts';
import { chooseScreen, join } from '../../../src/clients/attach/link.ts';
import { PROTOCOL } from '../../../src/clients/attach/messages.ts';
import { Controller } from '../../../src/controller/controller.ts';
import { HALFBRITE } from '../../cli/halfbrite.ts';
import { COUNTER, guest } from '../../target/guest.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 50_000, interval: 10 });

export async function hosted(source = COUNTER) {
  const made = guest(source);
  const controller = new Controller(made.target, { isShown: true });
  const stops = [];
  const player = controller.connect({
    hear: (event) => event.kind === 'stopped' && stops.push(event.outcome.stop.reason),
  });
  const type = (line) =>
    player.start({
      work: player.interpreter.execute(line),
      report: ({ stop }) => stop && stops.push(stop.reason),
    });
  const { viewpoint } = player.interpreter;
  await openDoor(controller, viewpoint);
  onTestFinished(() => controller.end('finished'));
  return { ...made, controller, viewpoint, type, stops };
}

/** The real program. It cannot be waited for in one call, since this process has to answer it. */
export function started(args, cwd?) {
  const child = spawn(process.execPath, [HALFBRITE, ...args], { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].on('data', (bytes) => (seen[name] += bytes.toString('latin1')));
  const ended = once(child, 'close').then(([status]) => ({ status, ...seen }));
  return { child, seen, ended };
}

/** A client in this process, which reads only when it is told to. */
export async function joined(opening = {}) {
  const link = await join(await chooseScreen(), {
    kind: 'join',
    protocol: PROTOCOL,
    folder: '/',
    ...opening,
  });
  onTestFinished(() => void link.socket.destroy());
  const readUpTo = async (isLast) => {
    const all = [];
    do all.push((await link.replies.next()).value);
    while (!isLast(all.at(-1)));
    return all;
  };
  return { ...link, readUpTo };
}
