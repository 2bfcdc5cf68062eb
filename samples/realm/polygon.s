; Convex polygons on the canvas, which is all that the landscape is made of.
; The filling is in render_cpu.s or, with -D BLITTER, in render_blitter.s.

MAX_CORNERS	equ	8
MAX_SIDE	equ	SCREEN_WIDTH-VIEW_WIDTH	; what can spill over the view and do no harm

	section	program,code

; Draws with the ink a6 the polygon whose corners, x and y, run from corners up
; to a1. It is seen only from where they go round clockwise. Uses all registers.
draw_polygon:
	lea	corners,a0
	movem.w	(a0),d0-d5
	sub.w	d0,d2
	sub.w	d1,d3
	sub.w	d0,d4
	sub.w	d1,d5
	muls	d2,d5
	muls	d3,d4
	cmp.l	d4,d5
	blt.s	.unseen

	move.w	d0,d2			; the bounds: from d0,d1 to d2,d3
	move.w	d1,d3
	lea	4(a0),a2
.corner:
	move.w	(a2)+,d4
	cmp.w	d0,d4
	bge.s	.not_left
	move.w	d4,d0
.not_left:
	cmp.w	d2,d4
	ble.s	.not_right
	move.w	d4,d2
.not_right:
	move.w	(a2)+,d4
	cmp.w	d1,d4
	bge.s	.not_above
	move.w	d4,d1
.not_above:
	cmp.w	d3,d4
	ble.s	.not_below
	move.w	d4,d3
.not_below:
	cmpa.l	a1,a2
	bne.s	.corner

	tst.w	d2
	ble.s	.unseen
	cmpi.w	#VIEW_WIDTH,d0
	bge.s	.unseen
	cmpi.w	#-MAX_SIDE,d0
	ble.s	.unseen
	cmpi.w	#VIEW_WIDTH+MAX_SIDE,d2
	bge.s	.unseen
	move.w	d1,d6
	cmpi.w	#VIEW_TOP,d6
	bge.s	.top_shows
	moveq	#VIEW_TOP,d6
.top_shows:
	move.w	d3,d7
	cmpi.w	#VIEW_BOTTOM,d7
	ble.s	.bottom_shows
	move.w	#VIEW_BOTTOM,d7
.bottom_shows:
	sub.w	d6,d7
	ble.s	.unseen
	sub.w	d1,d3
	cmpi.w	#MAX_SIDE,d3
	bge.s	.unseen
	move.l	(a0),(a1)		; the last edge ends at the first corner
	bra	fill_polygon
.unseen:
	rts

; Draws with the ink a6 a box at d0,d1 that is d2 wide and d3 high. Uses all registers.
draw_box:
	lea	corners,a1
	add.w	d0,d2
	add.w	d1,d3
	movem.w	d0-d1,(a1)
	move.w	d2,4(a1)
	movem.w	d1-d3,6(a1)
	movem.w	d0/d3,12(a1)
	lea	16(a1),a1
	bra	draw_polygon

	section	variables,bss

corners:	ds.w	(MAX_CORNERS+1)*2
