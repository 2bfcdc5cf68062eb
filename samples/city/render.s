; Draws the city view, and only what has changed in it. A larger view holds more
; walkers, so it takes longer: that is why it slows the city at speed 100.

BAND_HEIGHT	equ	4*HALF_ROW	; the camera moves by this, so no band crosses the map's seam
WALKER_SPAN	equ	32		; the widest of a walker's pictures

	org	$46a220
city_render:
	lea	view_canvas,a1
	move.w	canvas_bottom(a1),d3
	bclr	#0,view_is_stale
	bne	redraw_view_to_row
	bclr	#0,walkers_are_stale
	bne.s	draw_walkers
	rts

; Draws the walkers that canvas a1 shows. Keeps a1.
draw_walkers:
	lea	walkers,a5
	move.w	canvas_top(a1),a4
	suba.w	#WALKER_HEIGHT,a4	; one at this row or above is out of sight
.walker:
	move.w	walker_y(a5),d3
	move.w	d3,d1
	sub.w	camera_y,d1
	wrap	MAP_HEIGHT,d1
	cmp.w	canvas_bottom(a1),d1
	blt.s	.not_below
	subi.w	#MAP_HEIGHT,d1		; it may come in from above
.not_below:
	cmp.w	a4,d1
	ble.s	.next
	moveq	#~15,d2
	and.w	walker_x(a5),d2
	move.w	d2,d0
	sub.w	camera_x,d0
	wrap	MAP_WIDTH,d0
	cmp.w	canvas_right(a1),d0
	blt.s	.in_view
	subi.w	#MAP_WIDTH,d0
	cmpi.w	#-WALKER_SPAN,d0
	ble.s	.next
.in_view:
	lea	map_image,a2
	locate	#MAP_ROW_BYTES,d2,d3,a2
	moveq	#14,d2
	and.w	walker_x(a5),d2
	mulu	#art_size/2,d2
	move.l	walker_arts(a5),a0
	adda.w	d2,a0
	move.w	a4,-(sp)
	jsr	stamp_over_map
	move.w	(sp)+,a4
.next:	lea	walker_size(a5),a5
	cmpa.l	end_of_walkers,a5
	blo	.walker
	rts

; Draws the view afresh, from its top down to just above row d3. It goes band by
; band, each with its walkers, so that they are never missing for long.
redraw_view_to_row:
	move.w	d3,-(sp)
	lea	band_canvas(pc),a1
	move.w	view_canvas+canvas_row,canvas_row(a1)
	move.w	view_canvas+canvas_right,canvas_right(a1)
	move.w	view_canvas+canvas_top,d1
.band:	moveq	#BAND_HEIGHT-1,d3
	or.w	d1,d3
	addq.w	#1,d3
	at_most	(sp),d3
	move.w	d1,canvas_top(a1)
	move.w	d3,canvas_bottom(a1)

	moveq	#0,d0			; from the camera to the map's seam
	move.w	camera_x,d4
	bsr.s	copy_band
	move.w	#MAP_WIDTH,d0		; and from the seam on
	sub.w	camera_x,d0
	moveq	#0,d4
	bsr.s	copy_band
	bsr	draw_walkers
	move.w	canvas_bottom(a1),d1
	cmp.w	(sp),d1
	blt.s	.band
	addq.l	#2,sp
	rts

; Copies the map, from its column d4 up to its seam, to column d0 of canvas a1. Keeps a1.
copy_band:
	move.w	canvas_top(a1),d1
	move.w	#MAP_WIDTH,d2
	sub.w	d4,d2
	moveq	#BAND_HEIGHT,d3
	move.w	d1,d5
	add.w	camera_y,d5
	wrap	MAP_HEIGHT,d5
	lea	map_image,a2
	locate	#MAP_ROW_BYTES,d4,d5,a2
	jmp	copy_from_map

band_canvas:		dc.l	surface
			ds.b	canvas_size-canvas_row
view_is_stale:		ds.b	1
walkers_are_stale:	ds.b	1
