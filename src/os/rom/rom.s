; The part of the OS stand-in that runs on the 68000: whatever waits, changes the CPU's mode or calls the program back.
; It lies in the extended ROM, where a program that clears all RAM cannot harm it.
;
; The build defines the names of structures.ts, font.ts and the custom registers. A label such as exec_Wait serves
; that function. At a label that begins with host_, the host acts before the instruction.

CUSTOM		equ	$dff000
SETCLR		equ	$8000
INTF_INTEN	equ	$4000
SUPERVISOR	equ	$2000
RTS_OPCODE	equ	$4e75
TST_D0_OPCODE	equ	$4a80

	org	$e00000
rom_start:

; The program returns to here.
host_exit:
	bra.s	host_exit

; The way into a later program of a disk's, which lets a breakpoint on its first instruction be met.
enter_program:
	jmp	(a4)

; A boot block returns to here. If d0 is 0, a0 is what to run next.
after_boot_block:
	tst.l	d0
	bne.s	host_exit
	move.l	a0,d1
	beq.s	host_exit
	jmp	(a0)

; A standard boot block asks for this to be run.
host_start_dos:
	bra.s	host_start_dos

; A word for each exception vector, so that the place tells the cause.
host_faults:
	dcb.w	64,RTS_OPCODE

; A long word for each library function. Many programs branch on a result without testing it.
host_functions:
	dcb.l	FUNCTION_COUNT,TST_D0_OPCODE<<16|RTS_OPCODE

	include	"exec.s"
	include	"interrupts.s"
	include	"cia.s"
	include	"graphics.s"

dos_Exit:
	move.l	4.w,a0
	move.l	ThisTask(a0),a0
	move.l	pr_ReturnAddr(a0),sp
	move.l	d1,d0
	bra	host_exit

; d1: ticks, for which frames have to do
dos_Delay:
	subq.l	#1,d1
	bmi.s	.done
	bsr	graphics_WaitTOF
	bra.s	dos_Delay
.done:	rts

; The boot block of the disk from which a real ROM loads a program. It is not run from here.
dos_boot_code:
	lea	.name(pc),a1
	jsr	-96(a6)			; FindResident
	move.l	d0,a0
	move.l	rt_Init(a0),a0
	moveq	#0,d0
	rts
.name:	dc.b	"dos.library",0
dos_boot_code_end:

; Goes in front of a program on that disk. It is followed by the entry's address, then by the length, source and
; destination of each block to copy, and by a zero.
starter:
	clr.l	-(sp)
	movem.l	d0/a0-a2,-(sp)
	lea	starter_end(pc),a2
	move.l	(a2)+,16(sp)
.block:	move.l	(a2)+,d0
	beq.s	.done
	movem.l	(a2)+,a0-a1
.copy:	move.b	(a0)+,(a1)+
	subq.l	#1,d0
	bne.s	.copy
	bra.s	.block
.done:	movem.l	(sp)+,d0/a0-a2
	rts
starter_end:

	include	"font.s"
