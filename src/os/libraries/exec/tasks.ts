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

const TRAPS = 16;
const ANY_TRAP = 0xff;

const allocTrap: LibraryCall = (system, { d0 }) => {
  const field = system.process + Offset.tc_TrapAlloc;
  const taken = system.word(field);
  const wanted = d0 & 0xff;
  const trap = Array.from({ length: TRAPS }, (_, number) => number).findLast(
    (number) => !(taken & (1 << number)) && [ANY_TRAP, number].includes(wanted),
  );
  if (trap === undefined) return -1;
  system.setWord(field, taken | (1 << trap));
  return trap;
};

export const tasks: Part = {
  places: { process: SizeOf.process },
  calls: {
    FindTask: since(2, findTask, (system, { a1 }) => (a1 === 0 ? system.process : 0)),
    AllocTrap: allocTrap,
    FreeTrap(system, { d0 }) {
      const field = system.process + Offset.tc_TrapAlloc;
      system.setWord(field, system.word(field) & ~(1 << d0));
    },
    SetTaskPri(system, { a1, d0 }) {
      const old = priorityOf(system, a1);
      system.setByte(a1 + Offset.ln_Pri, d0);
      return old;
    },
  },
};
