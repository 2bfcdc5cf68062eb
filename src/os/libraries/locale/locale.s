; locale.library. In each of these a0 is the locale, and a3 the program's hook.

LONGEST_DATE	equ	128

locale_FormatDate:
	movem.l	d2/a2-a4,-(sp)
	link	a5,#0
	jsr	host_format_date
	bra.s	hand_over_text
locale_FormatString:
	movem.l	d2/a2-a4,-(sp)
	link	a5,#0
	jsr	host_format_string
; The text is on the stack.
hand_over_text:
	move.l	d0,d2
	move.l	a0,a2
	move.l	sp,a4
.next:	moveq	#0,d0
	move.b	(a4),d0
	move.l	d0,a1
	move.l	a3,a0
	bsr	utility_CallHookPkt
	tst.b	(a4)+
	bne.s	.next
	move.l	d2,d0
	unlk	a5
	movem.l	(sp)+,d2/a2-a4
	rts

; a1: the DateStamp, a2: the template
locale_ParseDate:
	movem.l	d2/a2/a4,-(sp)
	link	a5,#-LONGEST_DATE
	move.l	sp,a4
	movem.l	a0-a2,-(sp)
	moveq	#LONGEST_DATE-2,d2
.next:	move.l	a3,a0
	move.l	(sp),a1
	sub.l	a2,a2
	bsr	utility_CallHookPkt
	move.b	d0,(a4)+
	dbeq	d2,.next
	clr.b	(a4)
	movem.l	(sp)+,a0-a2
	move.l	sp,a0
	jsr	host_parse_date
	unlk	a5
	movem.l	(sp)+,d2/a2/a4
	rts
