; Polygons and copies by the CPU alone. render_blitter.s has the same routines.

; The copy is a little slower than the beam, so it must not start just ahead of it.
TEARS_FROM	equ	WINDOW_TOP+VIEW_TOP-VIEW_HEIGHT/2
TEARS_UNTIL	equ	WINDOW_TOP+VIEW_TOP+1

EDGE_ROWS	equ	MAX_SIDE+SCREEN_HEIGHT+MAX_SIDE
CHECKER		equ	$aaaaaaaa

	section	program,code

; The CPU needs no preparing, and has finished when it returns.
init_renderer:
finish_drawing:
	rts

; Copies a view's worth of each plane from a0 to a1. Uses d0-d6, a0 and a1.
copy_view:
	move.w	#VIEW_HEIGHT-1,d6
.row:
	rept	PLANES
	movem.l	REPTN*PLANE_BYTES(a0),d0-d5
	movem.l	d0-d5,REPTN*PLANE_BYTES(a1)
	move.w	REPTN*PLANE_BYTES+24(a0),REPTN*PLANE_BYTES+24(a1)
	endr
	assert	VIEW_WIDTH=26*8
	lea	ROW_BYTES(a0),a0
	lea	ROW_BYTES(a1),a1
	dbf	d6,.row
	rts

; Fills with the ink a6 the polygon whose corners run from a0 to a1, which is the first
; again. Of its rows, d7 are in the view, from row d6 down. Uses all registers.
;
; First each edge leaves its x for each row, in quarters of a pixel. Edges
; that go down are on the right, and those that go up on the left.
fill_polygon:
	lea	left_edge+MAX_SIDE*2,a3
	lea	reciprocals(pc),a4
	lea	.next_edge(pc),a5
.edge:	movem.w	(a0),d0-d3
	addq.l	#4,a0
	lea	right_edge-left_edge(a3),a2
	sub.w	d1,d3
	bgt.s	.downwards
	beq	.next_edge
	movea.l	a3,a2
	exg	d0,d2
	add.w	d3,d1
	neg.w	d3
.downwards:
	adda.w	d1,a2
	adda.w	d1,a2
	sub.w	d0,d2
	lsl.w	#4,d2
	add.w	d3,d3
	muls	-2(a4,d3.w),d2
	swap	d2			; the slope, with its fraction in the high word
	add.w	d0,d0
	add.w	d0,d0
	move.w	d2,d1
	asr.w	#1,d1
	add.w	d1,d0			; half a row down
	addq.w	#2,d0			; to the nearest pixel
	add.w	d3,d3
	neg.w	d3
	jmp	(a5,d3.w)		; as many rows as there are
	rept	MAX_SIDE
	move.w	d0,(a2)+
	addx.l	d2,d0			; the fraction's carry arrives a row late
	endr
.next_edge:
	cmpa.l	a1,a0
	bne	.edge

	move.l	#CHECKER,d4
	btst	#0,d6
	beq.s	.even
	not.l	d4
.even:	add.w	d6,d6
	lea	(a3,d6.w),a1
	lea	right_edge-left_edge(a1),a2
	mulu	#ROW_BYTES/2,d6
	lea	canvas,a0
	adda.w	d6,a0
	lea	pixels_from(pc),a4
	lea	pixels_before(pc),a5
	moveq	#15*4,d5
	moveq	#-4,d6
	subq.w	#1,d7
	move.l	a6,-(sp)
	movea.w	#32*4,a6
	rts				; into the ink

reciprocals:
	rept	MAX_SIDE
	dc.w	16384/(REPTN+1)
	endr

pixels_from:
	dc.l	-1
	rept	15
	dc.l	$7fffffff>>REPTN
	endr

pixels_before:
	dc.l	0
	rept	32
	dc.l	~($7fffffff>>REPTN)
	endr

; Gives the pixels of mask d2, whose opposite is d3, their bit of plane \1 at a3:
; \2 on the checker's set squares and \3 on its clear ones. Uses d1.
PUT_PLANE macro
	if	\2<>\3
	move.l	\1*PLANE_BYTES(a3),d1
	eor.l	d4,d1
	iif	\3 not.l d1
	and.l	d2,d1
	eor.l	d1,\1*PLANE_BYTES(a3)
	elif	\2
	or.l	d2,\1*PLANE_BYTES(a3)
	else
	and.l	d3,\1*PLANE_BYTES(a3)
	endif
	endm

; INK colour,colour. Here an ink is a routine that knows what each plane needs.
; It fills the d7+1 rows at a0 between the edges at a1 and a2, 32 pixels at a time.
INK	macro
.row:	move.w	(a1)+,d0
	moveq	#-16*4,d1
	and.w	d0,d1			; where the first word begins
	and.w	d5,d0
	move.l	(a4,d0.w),d2
	move.w	(a2)+,d0
	sub.w	d1,d0
	and.w	d6,d0
	asr.w	#5,d1
	lea	(a0,d1.w),a3
.rest:	cmp.w	a6,d0
	bhi.s	.wide
	and.l	(a5,d0.w),d2
	PUT_PIXELS \1,\2
.next_row:
	iif	\1<>\2 not.l d4
	lea	ROW_BYTES(a0),a0
	dbf	d7,.row
	rts
.wide:	sub.w	a6,d0
	bmi.s	.next_row		; the edges have crossed
	PUT_PIXELS \1,\2
	addq.l	#4,a3
	moveq	#-1,d2
	bra	.rest
	endm

PUT_PIXELS macro
	move.l	d2,d3
	not.l	d3
	PUT_PLANE 0,\1&1,\2&1
	PUT_PLANE 1,\1&2,\2&2
	PUT_PLANE 2,\1&4,\2&4
	PUT_PLANE 3,\1&8,\2&8
	endm

	section	variables,bss

left_edge:	ds.w	EDGE_ROWS
right_edge:	ds.w	EDGE_ROWS
