/**
 * As much of a Kickstart 1.3 as the file board's driver meets, written from the Autodocs and the includes. One base
 * serves as exec, expansion and dos, whose offsets do not collide, and its one handler is a coroutine.
 */
import { boardRom } from '../../../src/host/core.ts';
import { romOf } from '../../machine/guest.ts';

export const Place = { devices: 0x1484, shell: 0x2000, cli: 0x3400, packet: 0x7100, floppyPort: 0x7700 };

const { rom, labels } = romOf(
  `
base    equ $1000
handler equ $2400
node    equ $3800
message equ $7000
packet  equ ${Place.packet}
waiting equ $7200
otherSp equ $7204
serve   macro
        move.w #$4ef9,base-\\1
        move.l #\\2,base-\\1+2
        endm
entry   macro
        move.l ${Place.devices},\\1
        move.l #\\1/4,${Place.devices}
        move.l #\\2,\\1+4
        move.l #${Place.floppyPort},\\1+8
        move.l #\\3/4,\\1+40
        endm
        lea $9000,sp
        clr.l ${Place.devices}
        move.l #base,4.w
        move.w #34,base+20
        move.l #$1400,base+34
        move.l #$1480/4,$1400+24
        serve 408,giveBase
        serve 276,giveBase
        serve 414,nothing
        serve 132,nothing
        serve 138,nothing
        serve 366,nothing
        serve 294,findTask
        serve 384,swap
        serve 372,getMsg
        serve 144,makeDosNode
        serve 150,addDosNode
        serve 84,lock
        serve 30,open
        serve 126,currentDir
        entry $3900,0,df0
        entry $3940,1,sys
        entry $3980,1,libs
        entry $39c0,1,fonts

        lea $f00000,a0
.scan:  cmp.w #$4afc,(a0)+
        bne.s .scan
        lea -2(a0),a1
        cmp.l (a0),a1
        bne.s .scan
        move.l 22(a1),a0
        jsr (a0)

; DOS starts the handler at its segment's first instruction, and sends it the startup packet.
        move.l #handler,base+276
        move.l sp,a1
        lea $a000,sp
        move.l node+32,a0
        add.l a0,a0
        add.l a0,a0
        pea 4(a0)
        move.l sp,otherSp
        move.l a1,sp
        bsr begin
        move.l node+28,packet+24
        bsr send

; The shell runs the boot floppy's command.
        move.l #${Place.shell},base+276
        move.b #13,${Place.shell}+8
        move.l #${Place.cli}/4,${Place.shell}+172
        jsr ${boardRom().labels.take_over}
        bra.s done
ask:    bsr send`,
  `
giveBase: move.l #base,d0
nothing: rts
findTask: move.l base+276,d0
        rts
getMsg: move.l #message,d0
        rts
send:   move.l #packet,message+10
        move.l #message,packet
swap:   movem.l d2-d7/a2-a6,-(sp)
        pea resume(pc)
begin:  move.l otherSp,a0
        move.l sp,otherSp
        move.l a0,sp
        rts
resume: movem.l (sp)+,d2-d7/a2-a6
        rts

makeDosNode:
        move.l 8(a0),$3880
        move.l #$3880/4,node+28
        move.l (a0),a0
        lea $38a0,a1
        bsr.s toBcpl
        move.l d0,node+40
        move.l #node,d0
        rts
addDosNode:
        move.l ${Place.devices},(a0)
        move.l #node/4,${Place.devices}
        rts
toBcpl: move.l a1,d0
        move.l a2,-(sp)
        lea 1(a1),a2
        st (a1)
.copy:  addq.b #1,(a1)
        move.b (a0)+,(a2)+
        bne.s .copy
        move.l (sp)+,a2
        lsr.l #2,d0
        rts
currentDir: move.l d1,${Place.shell}+152
        rts
named:  move.l d1,a0
        lea $7300,a1
        bra.s toBcpl
lock:   bsr.s named
        move.l #8,packet+8
        clr.l packet+20
        move.l d0,packet+24
        move.l d2,packet+28
        bsr send
        move.l packet+12,d0
        rts
open:   bsr.s named
        move.l d2,packet+8
        move.l #$7400/4,packet+20
        move.l $3940+12,packet+24
        move.l d0,packet+28
        bsr send
        move.l packet+12,d0
        and.l #$7400/4,d0
        rts
text    macro
        cnop 0,4
\\1:     dc.b \\2,"\\3"
        endm
        text df0,3,DF0
        text sys,3,SYS
        text libs,4,LIBS
        text fonts,5,FONTS`,
);

export const smallKickstart = { rom, labels };
