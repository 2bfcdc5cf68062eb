; ciaa.resource and ciab.resource, whose base is in a6.

CIA_SETCLR	equ	$80
CIA_SOURCES	equ	5

; d0: a bit of the ICR. Returns its vector in a0.
cia_vector:
	moveq	#7,d1
	and.w	d0,d1
	mulu	#12,d1
	lea	cia_Vectors(a6,d1.w),a0
	rts

; d0: bit, a1: interrupt structure. Returns 0, or the structure that has the bit already.
ciaa_AddICRVector:
ciab_AddICRVector:
	bsr.s	cia_vector
	move.l	iv_Node(a0),d1
	bne.s	.taken
	move.l	is_Data(a1),iv_Data(a0)
	move.l	is_Code(a1),iv_Code(a0)
	move.l	a1,iv_Node(a0)
	moveq	#-CIA_SETCLR,d1
	bset	d0,d1
	move.b	d1,d0
	bsr.s	ciaa_AbleICR
	moveq	#0,d1
.taken:	move.l	d1,d0
	rts

; d0: bit
ciaa_RemICRVector:
ciab_RemICRVector:
	bsr.s	cia_vector
	clr.l	iv_Node(a0)
	moveq	#0,d1
	bset	d0,d1
	move.b	d1,d0

; d0: as for the ICR. Returns the sources that were enabled.
ciaa_AbleICR:
ciab_AbleICR:
	move.l	cia_Icr(a6),a0
	move.b	d0,(a0)
	lea	cia_Enabled(a6),a1
	bra.s	change_bits

; d0: the same for the pending sources, which it returns.
ciaa_SetICR:
ciab_SetICR:
	move.l	cia_Icr(a6),a0
	lea	cia_Pending(a6),a1
	moveq	#CIA_SETCLR-1,d1
	and.b	(a0),d1
	or.b	d1,(a1)

change_bits:
	moveq	#0,d1
	move.b	(a1),d1
	bclr	#7,d0
	bne.s	.set
	not.b	d0
	and.b	d0,(a1)
	bra.s	.changed
.set:	or.b	d0,(a1)
.changed:
	move.b	cia_Enabled(a6),d0
	and.b	cia_Pending(a6),d0
	beq.s	.quiet
	move.w	cia_Request(a6),CUSTOM+INTREQ
.quiet:	move.l	d1,d0
	rts

; a1: the resource
cia_server:
	movem.l	d2-d3/a2,-(sp)
	move.l	cia_Icr(a1),a0
	moveq	#CIA_SETCLR-1,d2
	and.b	(a0),d2
	or.b	cia_Pending(a1),d2
	move.b	d2,cia_Pending(a1)
	and.b	cia_Enabled(a1),d2
	eor.b	d2,cia_Pending(a1)
	lea	cia_Vectors(a1),a2
	moveq	#CIA_SOURCES-1,d3
.source:
	lsr.b	#1,d2
	bcc.s	.next
	tst.l	iv_Node(a2)
	beq.s	.next
	movem.l	iv_Data(a2),a1/a5
	move.l	execBase,a6
	jsr	(a5)
.next:	lea	12(a2),a2
	dbf	d3,.source
	movem.l	(sp)+,d2-d3/a2
	moveq	#0,d0
	rts
