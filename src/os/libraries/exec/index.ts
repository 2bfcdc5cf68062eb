/** exec.library. What waits, changes the CPU's mode or calls the program back is in the sources beside this file. */
import { hex } from '../../../base/numbers.ts';
import { CallError } from '../../call-error.ts';
import { TEXT_BYTES } from '../../layout.ts';
import type { Part } from '../../system.ts';
import { library, needless } from '../declare.ts';
import { devices } from './devices.ts';
import { entries } from './entries.ts';
import { formatting } from './format.ts';
import { interrupts } from './interrupts.ts';
import { libraryLists } from './libraries.ts';
import { lists } from './lists.ts';
import { memory } from './memory.ts';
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
  places: { refusal: TEXT_BYTES },
  calls: {
    ...needless('CacheClearU', 'CacheClearE', 'RawIOInit'),
    CacheControl: () => 0,
    Alert(_, { d7 }) {
      throw new CallError(`was called with ${hex(d7, 8)}`);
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
  devices,
  formatting,
  oddsAndEnds,
);
