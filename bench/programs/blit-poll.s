; Masked blits of 48x32 pixels, one after the other, while the CPU polls for the end of each.
		move.w	#$4200,d0
		bsr	begin_list
		moveq	#$40,d0
		bsr	show
		move.l	#$ffff0000,BLTAFWM(a6)
		move.l	#$00220022,BLTCMOD(a6)
		move.l	#$00220022,BLTAMOD(a6)

.blit:		bsr	random
		move.w	d0,d1
		and.w	#$f000,d1		; the shift
		move.w	d1,BLTCON1(a6)
		or.w	#$0fca,d1
		move.w	d1,BLTCON0(a6)
		move.l	#PLANES+4*PLANE,BLTAPTH(a6)
		move.l	#PLANES+5*PLANE,BLTBPTH(a6)
		move.l	d0,d1
		and.l	#$7ffe,d1
		add.l	#PLANES,d1
		move.l	d1,BLTCPTH(a6)
		move.l	d1,BLTDPTH(a6)
		move.w	#32*64+3,BLTSIZE(a6)
.busy:		btst	#6,DMACONR(a6)
		bne.s	.busy
		addq.l	#1,ROUNDS
		bra.s	.blit
