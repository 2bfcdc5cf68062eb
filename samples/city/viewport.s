; The screen modes, and how each shares its surface among the view and the bars.

	org	$52b910
; Turns mode d0.w into its width in d0.w and its height in d1.w. Keeps all else.
screen_mode_get_size:
	at_least #1,d0
	at_most	#LAST_MODE,d0
	add.w	d0,d0
	add.w	d0,d0
	move.w	mode_sizes-2(pc,d0.w),d1
	move.w	mode_sizes-4(pc,d0.w),d0
	rts

mode_sizes:
	dc.w	640,480
	dc.w	800,600
	dc.w	1024,768

	org	$469820
; Sets up the city view for screen_mode. The display shows the top right of the
; surface, where the bars meet.
viewport_init:
	move.w	screen_mode,d0
	jsr	screen_mode_get_size
	bsr.s	size_surface
	clr.w	top_bar_height
	clr.w	sidebar_width
	bsr.s	choose_layout

	lea	view_canvas(pc),a1
	move.w	whole_canvas+canvas_row,canvas_row(a1)
	move.w	top_bar_height,canvas_top(a1)
	move.w	d1,canvas_bottom(a1)
	move.w	d0,d2
	sub.w	sidebar_width,d2
	move.w	d2,canvas_right(a1)
	add.w	d0,d2
	lsr.w	#1,d2
	move.w	d2,sidebar_middle
	subi.w	#SCREEN_WIDTH,d0
	move.w	d0,window_x
	clr.w	window_y

	st	view_is_stale
	tst.w	sidebar_width
	beq.s	.done
	jmp	draw_bars
.done:	rts

; Makes the surface d0 by d1. Keeps both.
size_surface:
	move.w	d0,surface_width
	move.w	d1,surface_height
	lea	whole_canvas(pc),a1
	movem.w	d0-d1,canvas_right(a1)
	move.w	d0,d2
	lsr.w	#3,d2
	move.w	d2,canvas_row(a1)
	rts

; Picks the bars by the width d0, and does nothing for any other width. Keeps every register.
choose_layout:
	cmpi.w	#800,d0
	bne.s	.not_800
	move.w	#22,top_bar_height
	move.w	#96,sidebar_width
.not_800:
	cmpi.w	#1024,d0
	bne.s	.done
	move.w	#28,top_bar_height
	move.w	#128,sidebar_width
.done:	rts

top_bar_height:	ds.w	1
sidebar_width:	ds.w	1
sidebar_middle:	ds.w	1

whole_canvas:	dc.l	surface
		ds.b	canvas_size-canvas_row
view_canvas:	dc.l	surface
		ds.b	canvas_size-canvas_row
