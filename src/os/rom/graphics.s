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

; a1: GfxBase. Old programs show a copper list by putting it in LOFlist.
vertical_blank_server:
	move.l	gb_LOFlist(a1),d0
	cmp.l	gb_ShownList(a1),d0
	beq.s	.same
	move.l	d0,gb_ShownList(a1)
	move.l	d0,COP2LCH(a0)
.same:	moveq	#0,d0
	rts
