; A track loader: reads by DMA, polls for the end, decodes the MFM into the planes and steps on.
WORDS		equ	$1900

		move.w	#$4200,d0
		bsr	begin_list
		moveq	#$10,d0
		bsr	show
		move.b	#$ff,CIAB+PRB
		move.b	#$ff,CIAB+DDRB
		move.b	#$7d,CIAB+PRB		; motor on, stepping inwards
		move.b	#$75,CIAB+PRB		; select df0
.spin_up:	btst	#5,CIAA+PRA
		bne.s	.spin_up
		move.w	#$4489,DSKSYNC(a6)
		move.w	#$9500,ADKCON(a6)

.sweep:		moveq	#79-1,d7
.track:		move.w	#$0002,INTREQ(a6)
		move.l	#BUFFER,DSKPTH(a6)
		move.w	#$8000+WORDS,DSKLEN(a6)
		move.w	#$8000+WORDS,DSKLEN(a6)
.reading:	btst	#1,INTREQR+1(a6)
		beq.s	.reading
		move.w	#$4000,DSKLEN(a6)
		bclr	#0,CIAB+PRB		; step
		bset	#0,CIAB+PRB
		lea	BUFFER,a0
		lea	PLANES,a1
		move.l	#$55555555,d3
		move.w	#WORDS/4-1,d2
.decode:	move.l	512(a0),d1
		move.l	(a0)+,d0
		and.l	d3,d0
		and.l	d3,d1
		add.l	d0,d0
		or.l	d1,d0
		move.l	d0,(a1)+
		dbf	d2,.decode
		addq.l	#1,ROUNDS
		dbf	d7,.track
		bchg	#1,CIAB+PRB		; turn round
		bra.s	.sweep
