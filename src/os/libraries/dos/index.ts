/** dos.library: a console that prints, and files that are write-protected. Delay and Exit are in dos.s. */
import { TEXT_BYTES } from '../../layout.ts';
import { Offset, SizeOf } from '../../structures.ts';
import type { LibraryCall, LibraryCalls, System } from '../../system.ts';
import { library } from '../declare.ts';
import { format } from '../exec/format.ts';
import { setSignals } from '../exec/signals.ts';
import { DosError, fail, Handle, HANDLE_BYTES, HandleKind, newHandle, resolvePath } from './handles.ts';
import { loadSeg, unLoadSeg } from './segments.ts';

const TRUE = -1;
const MODE_OLDFILE = 1005;
const [ST_USERDIR, ST_FILE] = [2, -3];
const FILE_NAME_BYTES = 108;
const BLOCK_BYTES = 512;
const [TICKS_A_SECOND, TICKS_A_MINUTE] = [50, 3000];
const LOOK_UP_CYCLES = 10_000;
const CONSOLE_NAME = /^(\*$|con:|raw:|console:)/i;

const ofProcess = (system: System, field: number) => system.long(system.process + field);
const output = (system: System) => ofProcess(system, Offset.pr_COS);
const latin1 = (text: string) => Buffer.from(text, 'latin1');

/** A call that sets a field of the process to d1, and returns what it was. */
const exchange =
  (field: number): LibraryCall =>
  (system, { d1 }) => {
    const old = ofProcess(system, field);
    system.setLong(system.process + field, d1);
    return old;
  };

function lock(system: System, name: string, mustBeFile = false): number {
  system.charge(LOOK_UP_CYCLES);
  const path = resolvePath(system, name);
  const content = path && system.files.find(path);
  if (!content) return fail(system, DosError.NotFound, system.refuse(`the file ${name}`));
  return mustBeFile && content === 'folder'
    ? fail(system, DosError.WrongType)
    : newHandle(system, HandleKind.Disk, path);
}

const writeProtected: LibraryCall = (system, { d1 }) =>
  fail(system, DosError.WriteProtected, system.refuse(`write access to ${system.text(d1)}`));

const open: LibraryCall = (system, registers) => {
  const name = system.text(registers.d1);
  if (CONSOLE_NAME.test(name)) return newHandle(system, HandleKind.Console);
  if (/^nil:/i.test(name)) return newHandle(system, HandleKind.Nil);
  return registers.d2 === MODE_OLDFILE ? lock(system, name, true) : writeProtected(system, registers);
};

const close: LibraryCall = (system, { d1 }) => {
  new Handle(system, d1).close();
  return TRUE;
};

/** The console has no input. */
function take(system: System, file: number, length: number): Uint8Array {
  const handle = new Handle(system, file);
  const { content, position } = handle;
  if (!(content instanceof Uint8Array)) return new Uint8Array();
  const bytes = content.subarray(position, position + length);
  handle.position += bytes.length;
  return bytes;
}

function read(system: System, file: number, buffer: number, length: number): number {
  if (!(new Handle(system, file).kind in HandleKind)) return fail(system, DosError.InvalidLock, -1);
  const bytes = take(system, file, length);
  system.setBytes(buffer, bytes);
  return bytes.length;
}

function write(system: System, file: number, bytes: Uint8Array): number {
  const { kind } = new Handle(system, file);
  if (kind === HandleKind.Console) system.host.print(bytes);
  return kind === HandleKind.Console || kind === HandleKind.Nil
    ? bytes.length
    : fail(system, DosError.WriteProtected, -1);
}

const putString = (system: System, file: number, string: number) =>
  Math.min(0, write(system, file, latin1(system.text(string))));

const seek: LibraryCall = (system, { d1, d2, d3 }) => {
  const handle = new Handle(system, d1);
  const { content, position } = handle;
  if (!(content instanceof Uint8Array)) return fail(system, DosError.WrongType, -1);
  const target = (d2 | 0) + [0, position, content.length][(d3 | 0) + 1];
  if (!(target >= 0 && target <= content.length)) return fail(system, DosError.Seek, -1);
  handle.position = target;
  return position;
};

const examine: LibraryCall = (system, { d1, d2: block }) => {
  const { content, path } = new Handle(system, d1);
  if (!content) return fail(system, DosError.InvalidLock);
  const [type, size] = content === 'folder' ? [ST_USERDIR, 0] : [ST_FILE, content.length];
  system.clear(block, SizeOf.fileInfoBlock);
  system.setText(block + Offset.fib_FileName, system.files.nameOf(path), FILE_NAME_BYTES);
  system.setLongs(
    block,
    [Offset.fib_DirEntryType, type],
    [Offset.fib_EntryType, type],
    [Offset.fib_Size, size],
    [Offset.fib_NumBlocks, Math.ceil(size / BLOCK_BYTES)],
  );
  return TRUE;
};

const dosCalls: LibraryCalls = {
  Open: open,
  Close: close,
  Read: (system, { d1, d2, d3 }) => read(system, d1, d2, d3),
  FRead: (system, { d1, d2, d3, d4 }) => Math.floor(Math.max(0, read(system, d1, d2, d3 * d4)) / (d3 || 1)),
  FGetC: (system, { d1 }) => take(system, d1, 1).at(0) ?? -1,
  Seek: seek,
  WaitForChar: () => 0,
  IsInteractive: (system, { d1 }) => (new Handle(system, d1).kind === HandleKind.Console ? TRUE : 0),

  Write: (system, { d1, d2, d3 }) => write(system, d1, system.bytes(d2, d3)),
  WriteChars: (system, { d1, d2 }) => write(system, output(system), system.bytes(d1, d2)),
  FWrite: (system, { d1, d2, d3, d4 }) => (write(system, d1, system.bytes(d2, d3 * d4)) < 0 ? 0 : d4),
  FPutC: (system, { d1, d2 }) => (write(system, d1, Uint8Array.of(d2)) < 0 ? -1 : d2 & 0xff),
  FPuts: (system, { d1, d2 }) => putString(system, d1, d2),
  PutStr: (system, { d1 }) => putString(system, output(system), d1),
  VFPrintf: (system, { d1, d2, d3 }) => write(system, d1, latin1(format(system, d2, d3).text)),
  VPrintf: (system, { d1, d2 }) => write(system, output(system), latin1(format(system, d1, d2).text)),
  Flush: () => TRUE,
  SetMode: () => TRUE,

  LoadSeg: (system, { d1 }) => loadSeg(system, system.text(d1)),
  UnLoadSeg(system, { d1 }) {
    unLoadSeg(system, d1);
    return TRUE;
  },

  Lock: (system, { d1 }) => lock(system, system.text(d1)),
  UnLock: close,
  DupLock: (system, { d1 }) => d1 && newHandle(system, HandleKind.Disk, new Handle(system, d1).path),
  Examine: examine,
  ExamineFH: examine,
  DeleteFile: writeProtected,
  Rename: writeProtected,
  CreateDir: writeProtected,

  Input: (system) => ofProcess(system, Offset.pr_CIS),
  Output: output,
  IoErr: (system) => ofProcess(system, Offset.pr_Result2),
  GetProgramDir: (system) => ofProcess(system, Offset.pr_HomeDir),
  GetArgStr: (system) => ofProcess(system, Offset.pr_Arguments),
  SelectInput: exchange(Offset.pr_CIS),
  SelectOutput: exchange(Offset.pr_COS),
  SetIoErr: exchange(Offset.pr_Result2),
  CurrentDir: exchange(Offset.pr_CurrentDir),
  Cli: (system) => system.address('cli'),
  CheckSignal: (system, { d1 }) => setSignals(system, 0, d1) & d1,
  GetProgramName(system, { d1, d2 }) {
    if (d2 > 0) system.setText(d1, system.text(system.address('commandName') + 1), d2);
    return TRUE;
  },
  /** The machine was switched on at the first moment of 1978. */
  DateStamp(system, { d1 }) {
    const ticks = Math.floor((system.machine.cycle / system.machine.cyclesPerSecond) * TICKS_A_SECOND);
    system.setLongs(d1, [0, 0], [4, Math.floor(ticks / TICKS_A_MINUTE)], [8, ticks % TICKS_A_MINUTE]);
    return d1;
  },
};

/** Old programs go from `Open` straight to `Read`, and count on finding the handle in d1. */
const alsoInD1 =
  (call: LibraryCall): LibraryCall =>
  (system, registers) => {
    const result = call(system, registers);
    if (typeof result === 'number') system.machine.setRegister('d1', result);
    return result;
  };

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

export const dos = library(
  'dos',
  { functions, size: 72 },
  {
    calls: Object.fromEntries(Object.entries(dosCalls).map(([name, call]) => [name, call && alsoInD1(call)])),
    places: {
      cli: SizeOf.cli,
      commandName: TEXT_BYTES,
      arguments: 4,
      console: HANDLE_BYTES,
      home: HANDLE_BYTES,
    },
  },
);
