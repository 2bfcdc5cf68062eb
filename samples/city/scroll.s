; The scroll clock. While the user scrolls, the main loop runs this in place of the simulation.

SCROLL_EDGE	equ	8		; pixels: a small terminal's outermost cells must be inside it

	org	$52b310
; Returns -1, 0 or 1 for sideways in d0.w and for up and down in d1.w, from the
; arrow keys and from the pointer at an edge of the display.
scroll_get_direction:
	lea	keys_down,a0
	move.b	KEY_UP(a0),d0
	move.b	KEY_DOWN(a0),d2
	move.w	mouse_y,d3
	move.w	#SCREEN_HEIGHT-SCROLL_EDGE,d4
	bsr.s	.axis
	move.w	d0,d1
	move.b	KEY_LEFT(a0),d0
	move.b	KEY_RIGHT(a0),d2
	move.w	mouse_x,d3
	move.w	#SCREEN_WIDTH-SCROLL_EDGE,d4

; d0 and d2 are -1 for the keys that go back and on. d3 is the pointer and d4 the far edge.
.axis:	cmpi.w	#SCROLL_EDGE,d3
	slt	d5
	or.b	d5,d0
	cmp.w	d4,d3
	sge	d5
	or.b	d5,d2
	sub.b	d2,d0
	ext.w	d0
	rts

	org	$53a210
; Returns "lo" until ((100 - scroll speed) / 10) * 12 + 2 ms have passed since the
; last step. Keeps d0 and d1.
scroll_step_due:
	move.w	scroll_speed,d2
	jsr	speed_notch
	mulu	#12,d2
	addq.w	#2,d2
	lea	last_scroll(pc),a0
	jmp	has_elapsed

last_scroll:	ds.l	1

	org	$53a280
; Moves the camera one step in direction d0,d1.
scroll_step:
	muls	#TILE_WIDTH+2,d0
	add.w	camera_x,d0
	wrap	MAP_WIDTH,d0
	muls	#4*HALF_ROW,d1
	add.w	camera_y,d1
	wrap	MAP_HEIGHT,d1
	movem.w	d0-d1,camera_x
	st	view_is_stale
	jsr	read_timer
	move.l	d0,last_scroll
	rts
