/** exec.library. What waits, changes the CPU's mode or calls the program back is in the sources beside this file. */
import { CallError } from '../../call-error.ts';
import { TEXT_BYTES } from '../../layout.ts';
import type { Part } from '../../system.ts';
import { library, needless } from '../declare.ts';
import { alerts } from './alerts.ts';
import { devices } from './devices.ts';
import { entries } from './entries.ts';
import { formatting } from './format.ts';
import { idling } from './idling.ts';
import { interrupts } from './interrupts.ts';
import { libraryLists } from './libraries.ts';
import { lists } from './lists.ts';
import { loading } from './loading.ts';
import { memory } from './memory.ts';
import { modules } from './modules.ts';
import { semaphores } from './semaphores.ts';
import { signals } from './signals.ts';
import { tasks } from './tasks.ts';

const functions = `
  Supervisor ExitIntr - - - - - InitCode InitStruct MakeLibrary MakeFunctions FindResident InitResident Alert Debug
  Disable Enable Forbid Permit SetSR SuperState UserState SetIntVector AddIntServer RemIntServer Cause Allocate
  Deallocate AllocMem AllocAbs FreeMem AvailMem AllocEntry FreeEntry Insert AddHead AddTail Remove RemHead RemTail
  Enqueue FindName AddTask RemTask FindTask SetTaskPri SetSignal SetExcept Wait Signal AllocSignal FreeSignal
  AllocTrap FreeTrap AddPort RemPort PutMsg GetMsg ReplyMsg WaitPort FindPort AddLibrary RemLibrary OldOpenLibrary
  CloseLibrary SetFunction SumLibrary AddDevice RemDevice OpenDevice CloseDevice DoIO SendIO CheckIO WaitIO
  AbortIO AddResource RemResource OpenResource RawIOInit RawMayGetChar RawPutChar RawDoFmt GetCC TypeOfMem Procure
  Vacate OpenLibrary InitSemaphore ObtainSemaphore ReleaseSemaphore AttemptSemaphore ObtainSemaphoreList
  ReleaseSemaphoreList FindSemaphore AddSemaphore RemSemaphore SumKickData AddMemList CopyMem CopyMemQuick
  CacheClearU CacheClearE CacheControl CreateIORequest DeleteIORequest CreateMsgPort DeleteMsgPort
  ObtainSemaphoreShared AllocVec FreeVec CreatePool DeletePool AllocPooled FreePooled AttemptSemaphoreShared
  ColdReboot StackSwap ChildFree ChildOrphan ChildStatus ChildWait CachePreDMA CachePostDMA AddMemHandler
  RemMemHandler ObtainQuickVector - - - TaggedOpenLibrary`;

const oddsAndEnds: Part = {
  /** The ROM finds ExecBase through `execBase`, since a program may have overwritten address 4. */
  places: { refusal: TEXT_BYTES, execBase: 4 },
  setUp: (system) => system.setLong(system.address('execBase'), system.exec),
  calls: {
    // A 68000 has no cache.
    ...needless('CacheClearU', 'CacheClearE', 'CachePostDMA', 'RawIOInit'),
    CacheControl: () => 0,
    CachePreDMA: (_, { a0 }) => a0,
    ObtainQuickVector: () => 0,
    RawMayGetChar: () => -1,
    ColdReboot() {
      throw new CallError('asks for the machine to start again, which "reset" does');
    },
  },
};

export const exec = library(
  'exec',
  { functions, size: 632 },
  lists,
  memory,
  entries,
  interrupts,
  tasks,
  signals,
  semaphores,
  libraryLists,
  modules,
  loading,
  devices,
  idling,
  alerts,
  formatting,
  oddsAndEnds,
);
