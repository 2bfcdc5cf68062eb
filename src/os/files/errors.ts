/** What IoErr tells. */

// prettier-ignore
export enum DosError {
  NoFreeStore = 103, BadTemplate = 114, BadNumber = 115, ArgumentMissing = 116, ValueMissing = 117,
  TooManyArguments = 118, UnmatchedQuotes = 119, LineTooLong = 120, NotExecutable = 121, InUse = 202, Exists = 203,
  FolderNotFound = 204, NotFound = 205, UnknownAction = 209, InvalidName = 210, InvalidLock = 211, WrongType = 212,
  NotValidated = 213, WriteProtected = 214, AcrossDevices = 215, NotEmpty = 216, NotMounted = 218, Seek = 219,
  CommentTooBig = 220, DiskFull = 221, DeleteProtected = 222, FileWriteProtected = 223, NotDosDisk = 225,
  NoDisk = 226, NoMoreEntries = 232, BufferOverflow = 303, Break = 304,
}

/** Ends a call of dos.library, which then returns its value for failure. The program goes on. */
export class DosFailure extends Error {
  constructor(readonly code: DosError) {
    super(textOfError(code));
  }
}

export function fail(code: DosError): never {
  throw new DosFailure(code);
}

/** The result of `action`, or its failure. */
export function trying<Result>(action: () => Result): Result | DosFailure {
  try {
    return action();
  } catch (error) {
    if (error instanceof DosFailure) return error;
    throw error;
  }
}

// prettier-ignore
const texts: Partial<Record<number, string>> = {
  103: 'not enough memory available', 105: 'process table full', 114: 'bad template', 115: 'bad number',
  116: 'required argument missing', 117: 'value after keyword missing', 118: 'wrong number of arguments',
  119: 'unmatched quotes', 120: 'argument line invalid or too long', 121: 'file is not executable',
  122: 'invalid resident library', 202: 'object is in use', 203: 'object already exists', 204: 'directory not found',
  205: 'object not found', 206: 'invalid window description', 207: 'object too large',
  209: 'packet request type unknown', 210: 'object name invalid', 211: 'invalid object lock',
  212: 'object is not of required type', 213: 'disk not validated', 214: 'disk is write-protected',
  215: 'rename across devices attempted', 216: 'directory not empty', 217: 'too many levels',
  218: 'device (or volume) is not mounted', 219: 'seek failure', 220: 'comment is too long', 221: 'disk is full',
  222: 'object is protected from deletion', 223: 'file is write protected', 224: 'file is read protected',
  225: 'not a valid DOS disk', 226: 'no disk in drive', 232: 'no more entries in directory',
  233: 'object is soft link', 234: 'object is linked', 235: 'bad loadfile hunk', 236: 'function not implemented',
  240: 'record not locked', 241: 'record lock collision', 242: 'record lock timeout', 243: 'record unlock error',
  303: 'buffer overflow', 304: '***Break', 305: 'file not executable',
};

export const textOfError = (code: number) => texts[code] ?? `Error ${code}`;
