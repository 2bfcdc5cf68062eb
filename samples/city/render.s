; Draws the city view, and only what has changed in it. A larger view holds more
; walkers, so it takes longer: that is why it slows the city at speed 100.

BAND_HEIGHT	equ	4*HALF_ROW	; the camera moves by this, so no band crosses the map's seam
WALKER_SPAN	equ	32		; the widest of a walker's pictures

	org	$46a220
city_render:
	bclr	#0,view_is_stale
	beq.s	.map_is_drawn
	move.w	view_canvas+canvas_bottom,d3
	bsr	redraw_view_to_row
.map_is_drawn:
	bclr	#0,walkers_are_stale
	bne.s	draw_walkers
	rts

draw_walkers:
	lea	view_canvas,a1
	lea	walkers,a5
.walker:
	movem.w	(a5),d2-d3
	andi.w	#~15,d2
	move.w	d2,d0
	sub.w	camera_x,d0
	wrap	MAP_WIDTH,d0
	cmp.w	canvas_right(a1),d0
	blt.s	.x_in_view
	subi.w	#MAP_WIDTH,d0
	cmpi.w	#-WALKER_SPAN,d0
	ble.s	.next
.x_in_view:
	move.w	d3,d1
	sub.w	camera_y,d1
	wrap	MAP_HEIGHT,d1
	cmp.w	canvas_bottom(a1),d1
	blt.s	.y_in_view
	subi.w	#MAP_HEIGHT,d1
	cmpi.w	#-WALKER_HEIGHT,d1
	ble.s	.next
.y_in_view:
	lea	map_image,a2
	locate	#MAP_ROW_BYTES,d2,d3,a2
	moveq	#14,d2
	and.w	walker_x(a5),d2
	mulu	#art_size/2,d2
	move.l	walker_arts(a5),a0
	adda.w	d2,a0
	jsr	stamp_over_map
.next:	lea	walker_size(a5),a5
	cmpa.l	end_of_walkers,a5
	blo	.walker
	rts

; Copies the map to the view, from its top down to just above row d3.
redraw_view_to_row:
	st	walkers_are_stale
	lea	view_canvas,a1
	move.w	d3,a5
	move.w	canvas_top(a1),d1
.band:	moveq	#BAND_HEIGHT-1,d3
	or.w	d1,d3
	addq.w	#1,d3
	at_most	a5,d3
	move.w	d3,a4			; the next band's top
	sub.w	d1,d3

	move.w	#MAP_WIDTH,d2		; from the camera to the seam
	sub.w	camera_x,d2
	moveq	#0,d0
	move.w	camera_x,d4
	bsr.s	.copy
	move.w	d2,d0			; and from the seam on
	move.w	camera_x,d2
	moveq	#0,d4
	bsr.s	.copy
	move.w	a4,d1
	cmp.w	a5,d1
	blt.s	.band
	rts

; Copies from map column d4 to the rectangle d0-d3, which it keeps.
.copy:	movem.w	d0-d3,-(sp)
	move.w	d1,d5
	add.w	camera_y,d5
	wrap	MAP_HEIGHT,d5
	lea	map_image,a2
	locate	#MAP_ROW_BYTES,d4,d5,a2
	jsr	copy_from_map
	movem.w	(sp)+,d0-d3
	rts

view_is_stale:		ds.b	1
walkers_are_stale:	ds.b	1
