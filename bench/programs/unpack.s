; Unpacks a routine into chip RAM and calls it, again and again. The routine changes its own next instructions.
COPIES		equ	200

		move.w	#$4200,d0
		bsr	begin_list
		moveq	#0,d0
		bsr	show

.round:		lea	packed(pc),a0
		lea	BUFFER,a1
.chunk:		move.w	(a0)+,d1		; a count of bytes, and how far back they are, or 0 if they follow
		beq.s	.call
		move.w	(a0)+,d2
		bne.s	.match
.literal:	move.b	(a0)+,(a1)+
		subq.w	#1,d1
		bne.s	.literal
		bra.s	.chunk
.match:		move.l	a1,a2
		sub.w	d2,a2
.copy:		move.b	(a2)+,(a1)+
		subq.w	#1,d1
		bne.s	.copy
		bra.s	.chunk
.call:		lea	PLANES,a1
		moveq	#4-1,d2
.again:		jsr	BUFFER
		dbf	d2,.again
		addq.l	#1,ROUNDS
		bra.s	.round

packed:		dc.w	.end-.piece,0
.piece:		lea	.changed(pc),a0
		move.l	d0,2(a0)
		eor.w	#$0200,(a0)		; addi and subi by turns
		rol.l	#3,d0
.changed:	addi.l	#$12345678,d0
		move.l	d0,(a1)+
.end:		dc.w	(COPIES-1)*(.end-.piece),.end-.piece
		dc.w	2,0
		rts
		dc.w	0
