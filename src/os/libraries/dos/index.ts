/** dos.library. What waits or runs a program is in dos.s. */
import { DosFailure, trying } from '../../files/errors.ts';
import type { LibraryCall, Part } from '../../system.ts';
import { library } from '../declare.ts';
import { readingArguments } from './arguments.ts';
import { assigns } from './assigns.ts';
import { consoleHandler } from './console.ts';
import { setIoErr, type DosCall, type DosPart } from './context.ts';
import { dates } from './dates.ts';
import { dosList } from './dos-list.ts';
import { earlierCalls } from './earlier.ts';
import { examining } from './examining.ts';
import { handles } from './handles.ts';
import { locks } from './locks.ts';
import { matching } from './matching.ts';
import { packets } from './packets.ts';
import { processes } from './processes.ts';
import { segments } from './segments.ts';
import { shell } from './shell.ts';
import { streams } from './streams.ts';
import { texts } from './texts.ts';
import { variables } from './variables.ts';

const functions = `
  Open Close Read Write Input Output Seek DeleteFile Rename Lock UnLock DupLock Examine ExNext Info CreateDir
  CurrentDir IoErr CreateProc Exit LoadSeg UnLoadSeg - - DeviceProc SetComment SetProtection DateStamp Delay
  WaitForChar ParentDir IsInteractive Execute AllocDosObject FreeDosObject DoPkt SendPkt WaitPkt ReplyPkt AbortPkt
  LockRecord LockRecords UnLockRecord UnLockRecords SelectInput SelectOutput FGetC FPutC UnGetC FRead FWrite FGets
  FPuts VFWritef VFPrintf Flush SetVBuf DupLockFromFH OpenFromLock ParentOfFH ExamineFH SetFileDate NameFromLock
  NameFromFH SplitName SameLock SetMode ExAll ReadLink MakeLink ChangeMode SetFileSize SetIoErr Fault PrintFault
  ErrorReport - Cli CreateNewProc RunCommand GetConsoleTask SetConsoleTask GetFileSysTask SetFileSysTask GetArgStr
  SetArgStr FindCliProc MaxCli SetCurrentDirName GetCurrentDirName SetProgramName GetProgramName SetPrompt
  GetPrompt SetProgramDir GetProgramDir SystemTagList AssignLock AssignLate AssignPath AssignAdd RemAssignList
  GetDeviceProc FreeDeviceProc LockDosList UnLockDosList AttemptLockDosList RemDosEntry AddDosEntry FindDosEntry
  NextDosEntry MakeDosEntry FreeDosEntry IsFileSystem Format Relabel Inhibit AddBuffers CompareDates DateToStr
  StrToDate InternalLoadSeg InternalUnLoadSeg NewLoadSeg AddSegment FindSegment RemSegment CheckSignal ReadArgs
  FindArg ReadItem StrToLong MatchFirst MatchNext MatchEnd ParsePattern MatchPattern - FreeArgs - FilePart
  PathPart AddPart StartNotify EndNotify SetVar GetVar DeleteVar FindVar CliInit CliInitNewcli CliInitRun
  WriteChars PutStr VPrintf - ParsePatternNoCase MatchPatternNoCase DosGetString SameDevice ExAllEnd SetOwner`;

/** Old programs go from `Open` straight to `Read`, and count on finding the result in d1 too. */
function served(name: string, call: DosCall, failure: number): LibraryCall {
  const today: LibraryCall = (system, registers) => {
    system.address('dosHeap');
    const result = trying(() => call(system, registers));
    if (result instanceof DosFailure) setIoErr(system, result.code);
    return result instanceof DosFailure ? failure : typeof result === 'boolean' ? -result : result;
  };
  return (system, registers) => {
    const result = (system.has('dosHeap') ? today : (earlierCalls[name] ?? today))(system, registers);
    if (typeof result === 'number') system.machine.setRegister('d1', result);
    return result;
  };
}

function partOf({ calls = {}, counts = {}, ...rest }: DosPart): Part {
  const all = [
    ...Object.entries(calls).map(([name, call]) => [name, served(name, call, 0)] as const),
    ...Object.entries(counts).map(([name, call]) => [name, served(name, call, -1)] as const),
  ];
  return { ...rest, calls: Object.fromEntries(all) };
}

// prettier-ignore
const parts = [
  handles, dosList, assigns, consoleHandler, streams, locks, examining, matching, texts, dates, variables,
  readingArguments, segments, processes, shell, packets,
];

/** It has moved into the ROM, so only earlier systems come here. */
const moved: DosPart = { calls: { WaitForChar: () => 0 } };

export const dos = library('dos', { functions, size: 72 }, ...[...parts, moved].map(partOf));
