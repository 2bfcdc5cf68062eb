/** exec's semaphores. With one task each is there for the taking, so they only keep count. */
import { NodeType, Offset } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { since } from '../declare.ts';
import { enqueue, findName, newList, nodesOf, remove } from './lists.ts';

type Change = (system: System, semaphore: number) => void;

const init: Change = (system, semaphore) => {
  newList(system, semaphore + Offset.ss_WaitQueue);
  system.setByte(semaphore + Offset.ln_Type, NodeType.signalSemaphore);
  system.setWord(semaphore + Offset.ss_NestCount, 0);
  system.setWord(semaphore + Offset.ss_QueueCount, -1);
  system.setLong(semaphore + Offset.ss_Owner, 0);
};

function count(system: System, semaphore: number, step: number): void {
  for (const field of [Offset.ss_NestCount, Offset.ss_QueueCount])
    system.setWord(semaphore + field, system.word(semaphore + field) + step);
}

/** One that is shared has no owner. */
const share: Change = (system, semaphore) => count(system, semaphore, 1);

const obtain: Change = (system, semaphore) => {
  share(system, semaphore);
  system.setLong(semaphore + Offset.ss_Owner, system.long(system.exec + Offset.ThisTask));
};

const release: Change = (system, semaphore) => {
  count(system, semaphore, -1);
  if (system.word(semaphore + Offset.ss_NestCount) === 0) system.setLong(semaphore + Offset.ss_Owner, 0);
};

/** The first revision left semaphores untouched. */
const changing = (change: Change, register: 'a0' | 'a1' = 'a0') =>
  since(
    2,
    (system, registers) => change(system, registers[register]),
    () => undefined,
  );

const attempting =
  (change: Change): LibraryCall =>
  (system, registers) => {
    changing(change)(system, registers);
    return 1;
  };

const changingAll =
  (change: Change): LibraryCall =>
  (system, { a0 }) =>
    nodesOf(system, a0).forEach((semaphore) => change(system, semaphore));

export const semaphores: Part = {
  calls: {
    InitSemaphore: changing(init),
    ObtainSemaphore: changing(obtain),
    ObtainSemaphoreShared: changing(share),
    ReleaseSemaphore: changing(release),
    AttemptSemaphore: attempting(obtain),
    AttemptSemaphoreShared: attempting(share),
    ObtainSemaphoreList: changingAll(obtain),
    ReleaseSemaphoreList: changingAll(release),
    AddSemaphore(system, registers) {
      changing(init, 'a1')(system, registers);
      enqueue(system, system.exec + Offset.SemaphoreList, registers.a1);
    },
    RemSemaphore: (system, { a1 }) => remove(system, a1),
    FindSemaphore: (system, { a1 }) => findName(system, system.exec + Offset.SemaphoreList, system.text(a1)),
  },
};
