; The window that says who someone is. It is drawn on the canvas over each
; picture, so moving it needs nothing to be saved or put back.

INFO_WIDTH	equ	112
INFO_HEIGHT	equ	58
BAR_HEIGHT	equ	12
MARGIN		equ	4
LINE_HEIGHT	equ	10
CLOSE_BOX	equ	INFO_WIDTH-BAR_HEIGHT	; from the window's left edge

; Letters invert one plane, which is all that tells these colours from their ground.
WHITE_ON_RED	equ	1
WHITE_ON_NAVY	equ	2
YELLOW_ON_NAVY	equ	3

; PANE x,y,width,height,ink: a box, placed from the window's corner
PANE	macro
	movem.w	window_place,d0-d1
	addi.w	#\1,d0
	addi.w	#\2,d1
	moveq	#\3,d2
	moveq	#\4,d3
	lea	\5,a6
	bsr	draw_box
	endm

; PEN x,y,plane: where draw_text is to write
PEN	macro
	movem.w	window_place,d0-d1
	addi.w	#\1,d0
	addi.w	#\2,d1
	lea	canvas+\3*PLANE_BYTES,a1
	endm

; WRITE address
WRITE	macro
	movea.l	\1,a0
	bsr	draw_text
	endm

	section	program,code

; A click at d0,d1 on the window takes hold of it, or closes it. Anywhere else in the
; view it opens the window for whoever is there, or closes it. Uses d0-d4, a0 and a5.
click_view:
	tst.l	window_person
	beq.s	.land
	move.w	d0,d2
	move.w	d1,d3
	sub.w	window_place,d2
	sub.w	window_place+2,d3
	cmpi.w	#INFO_WIDTH,d2
	bhs.s	.land
	cmpi.w	#INFO_HEIGHT,d3
	bhs.s	.land
	cmpi.w	#CLOSE_BOX,d2
	blo.s	.hold
	cmpi.w	#BAR_HEIGHT,d3
	bhs.s	.hold
	clr.l	window_person
	rts
.hold:	movem.w	d2-d3,window_grip
	st	window_held
	rts

.land:	bsr	find_person
	move.l	a0,window_person
	subi.w	#INFO_WIDTH/2,d0
	subi.w	#INFO_HEIGHT+2*CLICK_RADIUS,d1	; above them, if there is room
	cmpi.w	#VIEW_TOP,d1
	bge.s	place_window
	addi.w	#INFO_HEIGHT+4*CLICK_RADIUS,d1
	bra.s	place_window

; A window that is held follows the pointer, up to where the button was let go. Uses d0 and d1.
drag_window:
	tst.b	window_held
	beq.s	.done
	tst.b	click_waiting
	bne.s	.let_go
	move.b	mouse_is_down,window_held
	movem.w	drag_position,d0-d1
	sub.w	window_grip,d0
	sub.w	window_grip+2,d1
	bra.s	place_window
.let_go:
	sf	window_held
.done:	rts

; Puts the window at d0,d1, or as near as the view allows. Uses d0 and d1.
place_window:
	CLAMP	#0,#VIEW_WIDTH-INFO_WIDTH,d0
	CLAMP	#VIEW_TOP,#VIEW_BOTTOM-INFO_HEIGHT,d1
	movem.w	d0-d1,window_place
	rts

; Uses all registers.
draw_window:
	tst.l	window_person
	beq	.done
	PANE	0,0,INFO_WIDTH,BAR_HEIGHT,red
	PANE	0,BAR_HEIGHT,INFO_WIDTH,INFO_HEIGHT-BAR_HEIGHT-2,navy
	PANE	0,INFO_HEIGHT-2,INFO_WIDTH,2,black
	bsr	finish_drawing
	movea.l	window_person,a5
	movea.l	PERSON_TRADE(a5),a4

	PEN	MARGIN,3,WHITE_ON_RED
	WRITE	PERSON_NAME(a5)
	PEN	CLOSE_BOX+2,3,WHITE_ON_RED
	WRITE	#close_text

	PEN	MARGIN,BAR_HEIGHT+3,YELLOW_ON_NAVY
	WRITE	TRADE_NOUN(a4)

	PEN	MARGIN,BAR_HEIGHT+3+LINE_HEIGHT,WHITE_ON_NAVY
	movea.l	PERSON_GENDER(a5),a0
	WRITE	GENDER_NOUN(a0)
	WRITE	#age_text
	move.w	PERSON_AGE(a5),d2
	bsr	draw_number

	PEN	MARGIN,BAR_HEIGHT+3+2*LINE_HEIGHT,WHITE_ON_NAVY
	move.w	PERSON_ACTIVITY(a5),d2
	lsl.w	#2,d2
	WRITE	<TRADE_DOINGS(a4,d2.w)>

	PEN	MARGIN,BAR_HEIGHT+3+3*LINE_HEIGHT,WHITE_ON_NAVY
	WRITE	#tools_text
	move.w	PERSON_TOOLS(a5),d2
	bra	draw_number
.done:	rts

	section	strings,data

close_text:	dc.b	"X",0
age_text:	dc.b	" AGED ",0
tools_text:	dc.b	"TOOLS ",0

	section	variables,bss

window_person:	ds.l	1		; 0 while it is closed
window_place:	ds.w	2
window_grip:	ds.w	2		; where it is held, from its corner
window_held:	ds.b	1
	even
