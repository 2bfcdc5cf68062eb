; graphics.library. These keep every register.

DMAB_BLTDONE	equ	6		; in DMACONR's high byte

graphics_WaitBlit:
	tst.b	CUSTOM+DMACONR
.busy:	btst	#DMAB_BLTDONE,CUSTOM+DMACONR
	bne.s	.busy
	rts

; It watches the beam, so that it also works for a program that has taken the interrupts.
graphics_WaitBOVP:
graphics_WaitTOF:
	movem.l	d0-d2,-(sp)
	moveq	#0,d0
.later:	move.w	d0,d1
.read:	move.w	CUSTOM+VPOSR,d2
	move.w	d2,d0
	lsl.w	#8,d0
	move.b	CUSTOM+VHPOSR,d0
	cmp.w	CUSTOM+VPOSR,d2		; the line number comes in two halves
	bne.s	.read
	and.w	#$1ff,d0
	cmp.w	d1,d0
	bhs.s	.later
	movem.l	(sp)+,d0-d2
	rts

; a1: memory, d0: its size or, with bit 1 of d1, its rows and bytes a row in two words
graphics_BltClear:
	movem.l	d0-d1/a1,-(sp)
	btst	#1,d1
	beq.s	.sized
	move.w	d0,d1
	swap	d0
	mulu	d1,d0
.sized:	move.l	a1,d1
	bclr	#0,d1			; as the blitter would
	move.l	d1,a1
	bsr	clear_memory
	movem.l	(sp)+,d0-d1/a1
	rts

; a1: GfxBase. Old programs show a copper list by putting it in LOFlist.
vertical_blank_server:
	move.l	gb_LOFlist(a1),d0
	cmp.l	gb_ShownList(a1),d0
	beq.s	.same
	move.l	d0,gb_ShownList(a1)
	move.l	d0,COP2LCH(a0)
.same:	moveq	#0,d0
	rts
