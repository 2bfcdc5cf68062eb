; The part of the OS stand-in that runs on the 68000: whatever waits, changes the CPU's mode or calls the program back.
; It lies in the extended ROM, where a program that clears all RAM cannot harm it.
;
; Every source in the libraries folder follows this one. The build defines the names of structures.ts, the custom
; registers, and the libraries' places and constants. A label such as exec_Wait serves that function. At a label that
; begins with host_, the host acts before the instruction.

CUSTOM		equ	$dff000
SETCLR		equ	$8000
INTF_INTEN	equ	$4000
INTF_SOFTINT	equ	$0004
INTERRUPT_MASK	equ	$0700
SUPERVISOR	equ	$2000
RTS_OPCODE	equ	$4e75
TST_D0_OPCODE	equ	$4a80
RTC_MATCHWORD	equ	$4afc

; \1 routines whose work the host does. Many programs branch on a result without testing it.
stubs	macro
	dcb.l	\1,TST_D0_OPCODE<<16|RTS_OPCODE
	endm

; The resident module of the library \1, whose node type is \2. Its rt_Init is the label \1_init, if there is one.
resident	macro
.tag\@:	dc.w	RTC_MATCHWORD
	dc.l	.tag\@,.end\@
	dc.b	0,SYSTEM_VERSION,\2,0
	dc.l	\1_name,\1_name
	ifd	\1_init
	dc.l	\1_init
	else
	dc.l	nothing_to_do
	endif
.end\@:
	endm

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

	include	"spend-time.s"

nothing_to_do:
	moveq	#0,d0
	rts

; The boot block of a disk from which a real ROM starts AmigaDOS. It is not run from here.
dos_boot_code:
	lea	.name(pc),a1
	jsr	-96(a6)			; FindResident
	move.l	d0,a0
	move.l	rt_Init(a0),a0
	moveq	#0,d0
	rts
.name:	dc.b	"dos.library",0
dos_boot_code_end:

; Goes in front of a program that a real ROM loads. It is followed by the entry's address, then by the length, source and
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

; A word for each exception vector, so that the place tells the cause. Some programs read the vectors through a null
; pointer and survive only with what they find under Kickstart, so the low words are like those of 1.3.
	dcb.b	$814-(*-rom_start),0
host_faults:
	dcb.w	64,RTS_OPCODE
