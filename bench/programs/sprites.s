; Eight sprites as tall as the screen, which move over four planes.
SPRITE		equ	4*(250+2)

		move.w	#$4200,d0
		bsr	begin_list
		lea	BUFFER,a0
		move.w	#SPR0PTH,d1
		move.l	#$2e482802,d3		; lines $2e to $128
		moveq	#8-1,d2
.sprite:	move.l	a0,d0
		bsr	move_pointer
		move.l	d3,(a0)+
		add.l	#$00110000,d3
		move.w	#250-1,d4
.row:		bsr	random
		move.l	d0,(a0)+
		dbf	d4,.row
		clr.l	(a0)+
		dbf	d2,.sprite
		moveq	#$20,d0
		bsr	show

.frame:		move.w	#$0020,INTREQ(a6)
.wait:		btst	#5,INTREQR+1(a6)
		beq.s	.wait
		lea	BUFFER+1,a0
		moveq	#8-1,d2
.move:		addq.b	#1,(a0)
		lea	SPRITE(a0),a0
		dbf	d2,.move
		addq.l	#1,ROUNDS
		bra.s	.frame
