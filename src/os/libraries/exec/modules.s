; Calling the libraries that a program has made or loaded.

_LVOInitResident	equ	-102

; Calls the routine whose address is on the stack. Such routines are not all careful with the registers.
call_routine:
	movem.l	d2-d7/a2-a6,-(sp)
	move.l	11*4(sp),a1
	jsr	(a1)
	movem.l	(sp)+,d2-d7/a2-a6
	addq.l	#4,sp
	tst.l	d0
	rts

; A segment list and its resident module are on the stack.
start_loaded:
	movem.l	d0-d1/a0-a1/a6,-(sp)
	movem.l	5*4(sp),d1/a1
	move.l	execBase,a6
	jsr	_LVOInitResident(a6)
	movem.l	(sp)+,d0-d1/a0-a1/a6
	addq.l	#8,sp
	rts

; \1: the offset of a function of the library whose base is on the stack
to_library	macro
	move.l	a6,d1
	move.l	(sp),a6
	move.l	d1,(sp)
	jsr	\1(a6)
	move.l	(sp)+,a6
	tst.l	d0
	rts
	endm

open_library:		to_library	-6
close_library:		to_library	-12
expunge_library:	to_library	-18
