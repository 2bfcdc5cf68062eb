; exec.library. a6 is ExecBase.

exec_Disable:
	move.w	#INTF_INTEN,CUSTOM+INTENA
	addq.b	#1,IDNestCnt(a6)
	rts

exec_Enable:
	subq.b	#1,IDNestCnt(a6)
	bge.s	.nested
	move.w	#SETCLR|INTF_INTEN,CUSTOM+INTENA
.nested:
	rts

exec_Forbid:
	addq.b	#1,TDNestCnt(a6)
	rts

exec_Permit:
	subq.b	#1,TDNestCnt(a6)
	bge.s	.done
	btst	#SFB_RESCHEDULE,SysFlags(a6)
	beq.s	.done
	move.w	#SETCLR|INTF_SOFTINT,CUSTOM+INTREQ
	tst.w	CUSTOM+INTREQR		; time for the interrupt to arrive
.done:	rts

; d0 bytes from a0 to a1. The CPU does it, so that it takes time and watchpoints see it.
exec_CopyMem:
exec_CopyMemQuick:
	move.w	a0,d1
	sub.w	a1,d1
	lsr.w	#1,d1
	bcs.s	.bytes			; one is odd and one even, so never both aligned
	move.w	a0,d1
	lsr.w	#1,d1
	bcc.s	.longs
	subq.l	#1,d0
	bcs.s	.done
	move.b	(a0)+,(a1)+
	bra.s	.longs
.long:
	move.l	(a0)+,(a1)+
.longs:
	subq.l	#4,d0
	bcc.s	.long
	addq.l	#4,d0
	bra.s	.bytes
.byte:
	move.b	(a0)+,(a1)+
.bytes:
	subq.l	#1,d0
	bcc.s	.byte
.done:
	rts

; The end of AllocMem and AllocVec with MEMF_CLEAR. d0: the memory, whose size is on the stack.
clear_allocation:
	movem.l	d0/a1,-(sp)
	move.l	d0,a1
	move.l	8(sp),d0
	bsr.s	clear_memory
	movem.l	(sp)+,d0/a1
	addq.l	#4,sp
	tst.l	d0
	rts

; d0 bytes from a1, which is even
clear_memory:
	move.l	d1,-(sp)
	moveq	#0,d1
	bra.s	.longs
.long:	move.l	d1,(a1)+
.longs:	subq.l	#4,d0
	bcc.s	.long
	addq.l	#4,d0
	bra.s	.bytes
.byte:	move.b	d1,(a1)+
.bytes:	subq.l	#1,d0
	bcc.s	.byte
	move.l	(sp)+,d1
	rts

; a5: a routine that ends in rte
exec_Supervisor:
	ori.w	#SUPERVISOR,sr
	pea	supervised(pc)
	move.w	sr,-(sp)
	jmp	(a5)
supervised:
	rts

privilege_violation:
	cmp.l	#exec_Supervisor,2(sp)
	bne	host_faults+2*8
	move.l	#supervised,2(sp)
	jmp	(a5)

; Stays on the user's stack. Returns the supervisor's, or 0 if the CPU was in that mode already.
exec_SuperState:
	move.l	a5,a0
	lea	.inside(pc),a5
	bra.s	exec_Supervisor
.inside:
	move.l	a0,a5
	moveq	#0,d0
	bset	#5,(sp)
	bne.s	.done
	move.w	(sp),sr
	addq.l	#6,sp
	move.l	sp,d0
	move.l	usp,sp
	rts
.done:	rte

; d0: what SuperState returned
exec_UserState:
	tst.l	d0
	beq.s	.done
	move.l	sp,usp
	move.l	d0,sp
	andi.w	#~SUPERVISOR&$ffff,sr
.done:	rts

; d0: bits, d1: mask. Returns the old status register.
exec_SetSR:
	move.l	a5,a0
	lea	.inside(pc),a5
	bra.s	exec_Supervisor
.inside:
	move.l	a0,a5
	move.w	(sp),a0
	and.w	d1,d0
	not.w	d1
	and.w	d1,(sp)
	or.w	d0,(sp)
	moveq	#0,d0
	move.w	a0,d0
	rte

exec_GetCC:
	move.w	sr,d0
	and.w	#$ff,d0
	rts

; a0: port. Returns its first message.
exec_WaitPort:
	move.l	mp_MsgList(a0),a1
	tst.l	(a1)
	bne.s	.arrived
	move.b	mp_SigBit(a0),d1
	moveq	#0,d0
	bset	d1,d0
	bsr	exec_Wait
	bra.s	exec_WaitPort
.arrived:
	move.l	a1,d0
	rts

; a0: the new stack's lower end, upper end and pointer, which are exchanged for the old one's
exec_StackSwap:
	move.l	ThisTask(a6),a1
	lea	tc_SPLower(a1),a1
	rept	2
	move.l	(a1),d0
	move.l	(a0),(a1)+
	move.l	d0,(a0)+
	endr
	move.l	(sp)+,a1
	move.l	(a0),d0
	move.l	sp,(a0)
	move.l	d0,sp
	jmp	(a1)

; d0: a character for the serial port, at 9600 baud. Debugging output such as KPrintF's goes this way.
exec_RawPutChar:
	move.w	#368,CUSTOM+SERPER
	and.w	#$ff,d0
	beq.s	.done
	bset	#8,d0			; the stop bit
.full:	btst	#5,CUSTOM+SERDATR	; TBE
	beq.s	.full
	move.w	d0,CUSTOM+SERDAT
.done:	rts

; a0: template, a1: values, a2: a routine for each character in d0, a3: for that routine. Returns the values' end.
exec_RawDoFmt:
	movem.l	d2/a2-a4,-(sp)
	link	a5,#0
	jsr	host_format
	move.l	d0,d2
	move.l	sp,a4
.next:	moveq	#0,d0
	move.b	(a4),d0
	jsr	(a2)
	tst.b	(a4)+
	bne.s	.next
	move.l	d2,d0
	unlk	a5
	movem.l	(sp)+,d2/a2-a4
	rts
