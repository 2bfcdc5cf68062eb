; The end of a call that the host has served. The laps to wait are on the stack. It keeps the condition codes too.
spend_time:
	move.w	sr,-(sp)
	move.l	d0,-(sp)
	move.l	6(sp),d0
.lap:	subq.l	#1,d0
	bne.s	.lap
	move.l	(sp)+,d0
	move.w	(sp),4(sp)
	addq.l	#4,sp
	rtr
