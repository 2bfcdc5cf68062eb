; Six planes of noise in hold-and-modify mode.
		move.w	#$6a00,d0
		bsr	begin_list
		moveq	#0,d0
		bsr	show
		bra	churn
