; The interrupt vectors lead through ExecBase's IntVects to handlers and chains of servers.

; \1: the level's highest bit in INTREQ
level	macro
	movem.l	d0-d1/a0-a1/a5-a6,-(sp)
	moveq	#\1,d0
	bra	dispatch
	endm

level_1:	level	2
level_2:	level	3
level_3:	level	6
level_4:	level	10
level_5:	level	12
level_6:	level	13

; Serves the highest request from bit d0 down. A handler gets the custom chips in a0, its data in a1, the requests in
; d1 and ExecBase in a6.
dispatch:
	lea	CUSTOM,a0
	move.l	execBase,a6
	move.w	INTENAR(a0),d1
	and.w	INTREQR(a0),d1
.find:	btst	d0,d1
	dbne	d0,.find
	beq.s	exec_ExitIntr
	move.w	d0,a1
	add.w	d0,d0
	add.w	a1,d0
	lsl.w	#2,d0
	move.l	IntVects+iv_Code(a6,d0.w),a5
	cmp.w	#0,a5
	beq.s	unwanted
	move.l	IntVects+iv_Data(a6,d0.w),a1
	jsr	(a5)
; Some crunchers have a dispatcher of their own, which saves the same registers and ends here.
exec_ExitIntr:
	btst	#5,6*4(sp)		; only a task in user mode can be left
	bne.s	resume
	move.l	execBase,a6
	btst	#SFB_RESCHEDULE,SysFlags(a6)
	bne	schedule
resume:	movem.l	(sp)+,d0-d1/a0-a1/a5-a6
	rte
unwanted:
	move.w	a1,d0
	moveq	#0,d1
	bset	d0,d1
	move.w	d1,INTREQ(a0)
	bra.s	exec_ExitIntr

; a1: a list of servers, followed by its bit in INTREQ. A server that returns with Z clear ends the chain.
run_servers:
	move.l	a2,-(sp)
	move.w	sl_Request(a1),-(sp)
	move.l	(a1),a2
.next:	tst.l	(a2)
	beq.s	.done
	lea	CUSTOM,a0
	movem.l	is_Data(a2),a1/a5
	move.l	(a2),a2
	jsr	(a5)
	beq.s	.next
.done:	move.w	(sp)+,CUSTOM+INTREQ
	move.l	(sp)+,a2
	rts

; The handler of software interrupts. After each it looks again from the highest priority, since one may cause another.
run_soft_interrupts:
	move.w	#INTF_SOFTINT,CUSTOM+INTREQ
	move.l	execBase,a6
	lea	SoftInts+SOFT_LISTS*SOFT_LIST_BYTES(a6),a0
	moveq	#SOFT_LISTS-1,d0
	move.w	sr,d1
	ori.w	#INTERRUPT_MASK,sr	; a hardware interrupt may add to the lists
.list:	lea	-SOFT_LIST_BYTES(a0),a0
	move.l	lh_Head(a0),a1
	tst.l	ln_Succ(a1)
	dbne	d0,.list
	beq.s	.done
	move.l	ln_Succ(a1),a5
	move.l	a5,lh_Head(a0)
	move.l	a0,ln_Pred(a5)
	move.b	#NT_INTERRUPT,ln_Type(a1)
	move.w	d1,sr
	movem.l	is_Data(a1),a1/a5
	lea	CUSTOM,a0
	jsr	(a5)
	bra.s	run_soft_interrupts
.done:	move.w	d1,sr
	rts
