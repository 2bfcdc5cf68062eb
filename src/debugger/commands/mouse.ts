import type { Point } from '../geometry.ts';
import { buttons } from '../input/input-queue.ts';
import { command, type Report, type Task } from '../language/command.ts';
import { choice, optional, point } from '../language/parameters.ts';
import { delivering } from '../running/report.ts';
import type { Session } from '../session.ts';

const CLICK_FRAMES = 25;

function* settle(session: Session, target: Point): Task<Report> {
  const { pointer } = session;
  const report = yield* delivering(session, pointer);
  const { x, y } = pointer.position ?? target;
  const missed = !pointer.busy && Math.max(Math.abs(x - target.x), Math.abs(y - target.y)) > 1;
  const warning = missed ? [`the pointer got no nearer than ${x},${y}`] : [];
  return { ...report, data: { ...report.data, x, y }, lines: [...(report.lines ?? []), ...warning] };
}

export const mouseCommands = [
  command({
    name: 'mouse',
    usesNoFiles: true,
    parameters: [point],
    summary: 'Run until the pointer has been steered to a pixel',
    details:
      'Pixels count from the top left of the `window` crop. The mouse is relative, so steering goes by the hook ' +
      "file's `pointer` words, else by sprite 0, else by the words that a trial on a copy of the machine " +
      'finds, else by counting from the top left corner.',
    example: 'frame 100; mouse 160,100',
    run(session, target) {
      session.pointer.moveTo(target.x, target.y);
      return settle(session, target);
    },
  }),
  command({
    name: 'click',
    usesNoFiles: true,
    parameters: [point, optional(choice(buttons))],
    summary: `Steer the pointer to a pixel, hold a button for ${CLICK_FRAMES} frames and release it`,
    details: 'A breakpoint stops it early, and the release still comes when it was due.',
    example: 'frame 100; click [button_positions].w,[button_positions+2].w',
    run(session, target, button = 'left') {
      const { pointer } = session;
      pointer.moveTo(target.x, target.y);
      pointer.setButton(button, true, CLICK_FRAMES);
      pointer.setButton(button, false);
      return settle(session, target);
    },
  }),
];
