/** Guests that call the OS. */
import { guest } from '../target/guest.ts';

/** From Commodore's includes, not from the stand-in's own tables. */
// prettier-ignore
const offsets = {
  Supervisor: 30, FindResident: 96, Disable: 120, Enable: 126, SuperState: 150, UserState: 156, SetIntVector: 162,
  AddIntServer: 168, RemIntServer: 174, AllocMem: 198, AllocAbs: 204, FreeMem: 210, AvailMem: 216, FindTask: 294,
  Wait: 318, Signal: 324, PutMsg: 366, GetMsg: 372, WaitPort: 384, OldOpenLibrary: 408, DoIO: 456, OpenResource: 498,
  RawPutChar: 516, RawDoFmt: 522, OpenLibrary: 552, CreateMsgPort: 666, AllocVec: 684,
  Open: 30, Read: 42, Write: 48, Output: 60, Seek: 66, IoErr: 132, Exit: 144, Delay: 198, VPrintf: 954,
  ClearScreen: 48, Text: 60, OpenFont: 72, InitRastPort: 198, LoadView: 222, SetRast: 234, Move: 240, Draw: 246,
  WaitTOF: 270, BltClear: 300, SetAPen: 342, SetBPen: 348, SetDrMd: 354, InitBitMap: 390,
  Cause: 180, AllocEntry: 222, FreeEntry: 228, AllocTrap: 342, FreeTrap: 348, ReplyMsg: 378, TypeOfMem: 534,
  InitSemaphore: 558, ObtainSemaphore: 564, ReleaseSemaphore: 570, AddMemList: 618,
  AddICRVector: 6,
};

export const PRELUDE = `
${Object.entries(offsets)
  .map(([name, offset]) => `_${name} equ -${offset}`)
  .join('\n')}
call    macro
        jsr     _\\1(a6)
        endm
exec    macro
        move.l  4.w,a6
        call    \\1
        endm
; Puts the address of the string \\2 in register \\1.
string  macro
        move.l  #text\\@,\\1
        bra     over\\@
text\\@  dc.b    \\2,0
        even
over\\@
        endm
library macro
        string  a1,"\\1.library"
        exec    OldOpenLibrary
        move.l  d0,a6
        endm
`;

export function program(source: string, options = {}) {
  const subject = guest(PRELUDE + source, options);
  return { ...subject, output: () => Buffer.from(subject.target.os.host.takeOutput()).toString('latin1') };
}

export const returned = (source: string, options = {}) => program(source, options).run('continue').returned;
