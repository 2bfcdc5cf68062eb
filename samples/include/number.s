; Writes d0.w in decimal at a2, and leaves a2 at its final zero. Uses d0.
append_number:
	andi.l	#$ffff,d0
	divu	#10,d0
	move.l	d0,-(sp)
	tst.w	d0
	beq.s	.last_digit
	bsr.s	append_number
.last_digit:
	move.l	(sp)+,d0
	swap	d0
	addi.b	#'0',d0
	move.b	d0,(a2)+
	clr.b	(a2)
	rts
