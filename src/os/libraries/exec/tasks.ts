/** exec's tasks, of which there is one. */
import { Offset, SizeOf } from '../../structures.ts';
import type { LibraryCall, Part } from '../../system.ts';
import { since } from '../declare.ts';
import { findName, isNamed, priorityOf } from './lists.ts';

const findTask: LibraryCall = (system, { a1 }) => {
  const running = system.long(system.exec + Offset.ThisTask);
  if (a1 === 0) return running;
  const name = system.text(a1);
  return (
    findName(system, system.exec + Offset.TaskReady, name) ||
    findName(system, system.exec + Offset.TaskWait, name) ||
    (isNamed(system, running + Offset.ln_Name, name) ? running : 0)
  );
};

export const tasks: Part = {
  places: { process: SizeOf.process },
  calls: {
    FindTask: since(2, findTask, (system, { a1 }) => (a1 === 0 ? system.process : 0)),
    SetTaskPri(system, { a1, d0 }) {
      const old = priorityOf(system, a1);
      system.setByte(a1 + Offset.ln_Pri, d0);
      return old;
    },
  },
};
