; Draws the panel and its buttons, and answers clicks on them.

FRAME_WIDTH	equ	4
PANEL_LEFT	equ	VIEW_WIDTH+FRAME_WIDTH
BEVEL_X		equ	1
BEVEL_Y		equ	3
NO_BUTTON	equ	-1

	section	program,code

; Draws the panel and the frame, and makes the contour. Uses d0, d1, a0 and a1.
draw_panel:
	BOX	SCREEN_WIDTH-PANEL_LEFT,SCREEN_HEIGHT
	PAINT	PANEL_LEFT,0,panel_ramp
	BOX	FRAME_WIDTH,SCREEN_HEIGHT
	PAINT	VIEW_WIDTH,0,frame_ramp
	BOX	VIEW_WIDTH,FRAME_WIDTH
	PAINT	0,BANNER_HEIGHT,rule_ramp

	moveq	#BUTTON_COUNT-1,d0
.button:
	bsr	draw_button
	bsr	outline_button
	dbf	d0,.button
	bra	draw_outlines

; Makes button d0, outline and all, the current shape.
; Returns its record in a2 and its place in d0,d1. Uses a0.
trace_button:
	lea	buttons,a2
	mulu	#BUTTON_BYTES,d0
	adda.w	d0,a2
	movea.l	BUTTON_SHAPE(a2),a0
	movem.w	BUTTON_PLACE(a2),d0-d1
	bra	trace_shape

; Takes a pixel off every side of the current shape, which is at d0,d1. Returns its new place.
strip_outline:
	movem.w	d0-d1,-(sp)
	TRIM	2,0
	TRIM	0,2
	movem.w	(sp)+,d0-d1
	addq.w	#1,d0
	addq.w	#1,d1
	rts

trim_bevel:
	movem.w	d0-d1,-(sp)
	TRIM	BEVEL_X,BEVEL_Y
	movem.w	(sp)+,d0-d1
	rts

; Draws the inside of button d0, unlit: ever smaller copies of its shape, then its icon.
draw_button:
	movem.l	d0-d1/a0-a3,-(sp)
	bsr.s	trace_button
	bsr.s	strip_outline
	movea.l	BUTTON_FINISH(a2),a3
	movea.l	(a3)+,a1
	bsr	paint_shape
	bsr.s	trim_bevel
	movea.l	(a3)+,a1
	bsr	paint_shape
	bsr.s	trim_bevel
	addq.w	#BEVEL_X,d0
	addq.w	#BEVEL_Y,d1
	movea.l	(a3)+,a1
	bsr	paint_shape

	movem.w	BUTTON_PLACE(a2),d0-d1
	add.w	BUTTON_ICON_AT(a2),d0
	add.w	BUTTON_ICON_AT+2(a2),d1
	movea.l	BUTTON_ICON(a2),a0
	movea.l	(a3),a1
	bsr	stamp_art
	movem.l	(sp)+,d0-d1/a0-a3
	rts

; Adds the outline of button d0 to the contour: the whole shape, less its inside.
outline_button:
	movem.l	d0-d1/a0-a2,-(sp)
	bsr	trace_button
	bsr.s	invert_contour
	bsr	strip_outline
	bsr.s	invert_contour
	movem.l	(sp)+,d0-d1/a0-a2
	rts

; Inverts the contour under the current shape, placed at d0,d1.
invert_contour:
	movem.l	d0-d6/a0-a1,-(sp)
	move.w	d0,d4
	move.w	d1,d5
	move.w	shape_height,d6
	lea	shape_spans,a1
.row:	movem.w	(a1)+,d0-d1
	cmp.w	d1,d0
	bge.s	.next_row
	add.w	d4,d0
	add.w	d4,d1
	move.w	d5,d2
	lea	contour_bitmap,a0
	bsr	locate_span
	bra.s	.next_word
.word:	eor.w	d0,(a0)+
	moveq	#-1,d0
.next_word:
	dbf	d3,.word
	and.w	d1,d0
	eor.w	d0,(a0)
.next_row:
	addq.w	#1,d5
	subq.w	#1,d6
	bne.s	.row
	movem.l	(sp)+,d0-d6/a0-a1
	rts

; Turns the screen black wherever the contour is set. Uses d0, d1, a0 and a1.
draw_outlines:
	lea	contour_bitmap,a0
	lea	screen_planes,a1
	move.w	#PLANE_BYTES/4-1,d1
.long:	move.l	(a0)+,d0
	beq.s	.next
	not.l	d0
	and.l	d0,(a1)
	and.l	d0,PLANE_BYTES(a1)
	and.l	d0,2*PLANE_BYTES(a1)
	and.l	d0,3*PLANE_BYTES(a1)
.next:	addq.l	#4,a1
	dbf	d1,.long
	rts

; Puts out the button that was lit, lights the one at d0,d1 and does what it says. Uses d0-d3 and a0.
click_panel:
	bsr.s	find_button
	move.w	d0,d1
	bmi.s	.done
	move.w	lit_button,d0
	bmi.s	.light
	cmp.w	d0,d1
	beq.s	.light
	bsr	draw_button
.light:	move.w	d1,d0
	move.w	d0,lit_button
	bsr	colorize_button
	lsl.w	#2,d0
	lea	button_actions,a0
	movea.l	(a0,d0.w),a0
	jmp	(a0)
.done:	rts

; Returns in d0 the button whose inside holds the pixel d0,d1, or NO_BUTTON.
find_button:
	movem.l	d1-d4/a0-a2,-(sp)
	move.w	d0,d2
	move.w	d1,d3
	moveq	#BUTTON_COUNT-1,d4
.button:
	move.w	d4,d0
	bsr	trace_button
	bsr	strip_outline
	neg.w	d0
	neg.w	d1
	add.w	d2,d0
	add.w	d3,d1
	bsr	shape_holds
	dbeq	d4,.button		; running out leaves NO_BUTTON
	move.w	d4,d0
	movem.l	(sp)+,d1-d4/a0-a2
	rts

	section	tables,data

lit_button:	dc.w	NO_BUTTON

panel_ramp:	dc.b	SLATE,SLATE,NAVY,END_OF_LIST
rule_ramp:	dc.b	YELLOW,AMBER,END_OF_LIST
frame_ramp:	dc.b	YELLOW,AMBER,AMBER,RED,END_OF_LIST
	even

	section	bitmaps,bss_c

contour_bitmap:	ds.b	PLANE_BYTES	; set on the outline of every button
