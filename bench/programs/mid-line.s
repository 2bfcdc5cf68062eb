; On each line the copper changes the depth and resolution twice, and moves both ends of the fetch.
		move.w	#$4200,d0
		bsr	begin_list
		move.w	#$2c01,d1
.line:		move.w	d1,d2
		lsr.w	#5,d2
		and.w	#$18,d2			; varies from line to line
		move.w	d1,(a4)+
		move.w	#$fffe,(a4)+
		move.l	#BPLCON0<<16!$4200,(a4)+
		move.l	#DDFSTRT<<16!$30,(a4)+
		add.w	d2,-2(a4)
		move.w	d1,(a4)
		add.w	#$60,(a4)
		add.w	d2,(a4)+
		move.w	#$fffe,(a4)+
		move.l	#BPLCON0<<16!$a200,(a4)+
		move.l	#DDFSTOP<<16!$b8,(a4)+
		add.w	d2,-2(a4)
		move.w	d1,(a4)
		add.w	#$a0,(a4)+
		move.w	#$fffe,(a4)+
		move.l	#BPLCON0<<16!$5200,(a4)+
		add.w	#$100,d1
		bcc.s	.line
		moveq	#0,d0
		bsr	show
		bra	churn
