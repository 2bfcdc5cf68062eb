; The copper writes a colour at every chance that it gets, all through the frame, over four planes.
		move.w	#$4200,d0
		bsr	begin_list
		move.w	#313*57-1,d2
.move:		bsr	random
		moveq	#6,d1
		and.w	d0,d1
		add.w	#COLOR00,d1
		move.w	d1,(a4)+
		move.w	d0,(a4)+
		dbf	d2,.move
		moveq	#0,d0
		bsr	show
		bra	churn
