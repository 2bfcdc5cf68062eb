; lowlevel.library.

; A vertical blank server that never ends the chain. a1: the program's data and routine.
lowlevel_server:
	movem.l	(a1),a1/a5
	move.l	execBase,a6
	jsr	(a5)
	moveq	#0,d0
	rts
