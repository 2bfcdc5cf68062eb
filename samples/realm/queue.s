; The painter's algorithm: all that is to be drawn waits in a list for its
; depth, and the lists are drawn from the farthest to the nearest.

DEPTH_SHIFT	equ	6		; a list for each quarter of a cell
DEPTHS		equ	2*DISTANCE>>DEPTH_SHIFT

; Whatever is queued begins with these.
	rsreset
QUEUED_NEXT	rs.l	1
QUEUED_DRAW	rs.l	1		; is called with the record in a5, and may use all registers
QUEUED_BYTES	rs.b	0

	section	program,code

; Queues the record at a5 for depth d2. Uses d2 and a0.
enqueue:
	lsr.w	#DEPTH_SHIFT-2,d2
	andi.w	#-4,d2
	lea	depth_lists,a0
	adda.w	d2,a0
	move.l	(a0),QUEUED_NEXT(a5)
	move.l	a5,(a0)
	rts

; Draws and empties the lists. Uses all registers.
draw_queue:
	lea	depth_lists+DEPTHS*4,a0
	bra.s	.farther
.draw:	movea.l	d0,a5
	move.l	QUEUED_NEXT(a5),(a0)+
	move.l	a0,-(sp)
	movea.l	QUEUED_DRAW(a5),a0
	jsr	(a0)
	movea.l	(sp)+,a0
.farther:
	move.l	-(a0),d0
	bne.s	.draw
	cmpa.l	#depth_lists,a0
	bne.s	.farther
	rts

	section	variables,bss

depth_lists:	ds.l	DEPTHS
