/** Guests that use devices. `open` leaves its request at `request`, and `command` does one with DoIO. */
import { program } from './programs.ts';

const MACROS = `
_OpenDevice equ -444
_SendIO equ     -462
_CheckIO equ    -468
_WaitIO equ     -474
_AbortIO equ    -480
open    macro
        exec    CreateMsgPort
        lea     request,a1
        move.l  d0,14(a1)
        string  a0,"\\1.device"
        moveq   #\\2,d0
        moveq   #0,d1
        call    OpenDevice
        endm
; \\1: the command, \\2: io_Data, \\3: io_Length
prepare macro
        lea     request,a1
        move.w  #\\1,28(a1)
        ifgt    NARG-1
        move.l  #\\2,40(a1)
        move.l  #\\3,36(a1)
        endif
        endm
command macro
        ifgt    NARG-1
        prepare \\1,\\2,\\3
        else
        prepare \\1
        endif
        exec    DoIO
        endm
`;

export function deviceUser(source, options = {}) {
  const subject = program(`${MACROS}${source}\n even\nrequest: ds.b 80\nbuffer: ds.b 1024`, options);
  const bytes = (place, length) =>
    Buffer.from(subject.target.machine.peekBytes(subject.value(place), length));
  return { ...subject, bytes };
}
