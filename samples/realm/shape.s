; Shapes with one span in each row. A shape's table gives y, left and right
; wherever an edge turns, from y = 0 down, and straight lines join them.
; Tracing makes it the current shape, to be trimmed and painted at will.

; TRACE shape
TRACE	macro
	lea	\1,a0
	bsr	trace_shape
	endm

; BOX width,height
BOX	macro
	move.w	#\1,d0
	move.w	#\2,d1
	bsr	trace_box
	endm

; TRIM right,bottom
TRIM	macro
	moveq	#\1,d0
	moveq	#\2,d1
	bsr	trim_shape
	endm

; PAINT x,y,ramp
PAINT	macro
	move.w	#\1,d0
	move.w	#\2,d1
	lea	\3,a1
	bsr	paint_shape
	endm

KEY_BYTES	equ	6		; y, left, right
SPAN_BYTES	equ	4		; left, right

	section	program,code

; Makes the table at a0 the current shape. A pixel whose centre lies on an
; edge is inside, on both sides alike, so a symmetrical shape stays so.
trace_shape:
	movem.l	d0-d4/a0-a2,-(sp)
	movea.l	a0,a2
	lea	shape_spans,a1
	moveq	#2,d3
	moveq	#127,d4
	bsr.s	trace_edge
	movea.l	a2,a0
	lea	shape_spans+2,a1
	moveq	#4,d3
	move.w	#128,d4
	bsr.s	trace_edge
	move.w	(a0),shape_height
	movem.l	(sp)+,d0-d4/a0-a2
	rts

; Follows the column at offset d3 in the table at a0 into the spans at a1, adding
; d4 256ths of a pixel before it rounds down. Returns the last key in a0. Uses d0-d2 and a1.
trace_edge:
	move.w	KEY_BYTES(a0),d2
	bmi.s	.done
	sub.w	(a0),d2			; the rows down to the next key
	beq.s	.next_key
	move.w	KEY_BYTES(a0,d3.w),d1
	sub.w	(a0,d3.w),d1
	muls	#256,d1
	divs	d2,d1
	ext.l	d1			; the slope, in 256ths
	move.w	(a0,d3.w),d0
	muls	#2*256,d0
	add.l	d1,d0
	asr.l	#1,d0			; x, half a row down
	add.l	d4,d0
	lsl.l	#8,d0
	lsl.l	#8,d1
.row:	swap	d0
	move.w	d0,(a1)
	swap	d0
	add.l	d1,d0
	addq.l	#SPAN_BYTES,a1
	subq.w	#1,d2
	bne.s	.row
.next_key:
	addq.l	#KEY_BYTES,a0
	bra.s	trace_edge
.done:	rts

; Makes a box d0 wide and d1 high the current shape.
trace_box:
	movem.l	d1/a0,-(sp)
	move.w	d1,shape_height
	lea	shape_spans,a0
.row:	clr.w	(a0)+
	move.w	d0,(a0)+
	subq.w	#1,d1
	bne.s	.row
	movem.l	(sp)+,d1/a0
	rts

; Keeps those pixels of the current shape that have another d0 to the right and d1 below.
; Painted where it was, it leaves a rim at the bottom right; moved by d0,d1, at the top left.
trim_shape:
	movem.l	d1-d4/a0,-(sp)
	sub.w	d1,shape_height
	move.w	shape_height,d2
	lea	shape_spans,a0
	mulu	#SPAN_BYTES,d1
.row:	movem.w	(a0,d1.w),d3-d4
	sub.w	d0,d3
	sub.w	d0,d4
	cmp.w	(a0),d3
	ble.s	.right
	move.w	d3,(a0)
.right:	cmp.w	2(a0),d4
	bge.s	.next
	move.w	d4,2(a0)
.next:	addq.l	#SPAN_BYTES,a0
	subq.w	#1,d2
	bne.s	.row
	movem.l	(sp)+,d1-d4/a0
	rts

; Paints the current shape at d0,d1 with the ramp at a1.
paint_shape:
	movem.l	d0-d7/a0-a4,-(sp)
	movea.w	d0,a4
	move.w	d1,d2
	move.w	shape_height,d3
	lea	shape_spans,a0
	bsr	start_ramp
.ink:	bsr	next_ink
.row:	movem.w	(a0)+,d0-d1
	add.w	a4,d0
	add.w	a4,d1
	bsr	draw_span
	addq.w	#1,d2
	subq.w	#1,d3
	beq.s	.done
	move.w	a3,d0
	beq.s	.row			; a ramp of one colour needs no new ink
	bra.s	.ink
.done:	movem.l	(sp)+,d0-d7/a0-a4
	rts

; Returns the Z flag set if the current shape holds the pixel d0,d1. Uses d1.
shape_holds:
	move.l	a0,-(sp)
	cmp.w	shape_height,d1
	bhs.s	.outside		; unsigned, so also above the shape
	lea	shape_spans,a0
	mulu	#SPAN_BYTES,d1
	cmp.w	(a0,d1.w),d0
	blt.s	.outside
	cmp.w	2(a0,d1.w),d0
	bge.s	.outside
	moveq	#0,d1
	bra.s	.done
.outside:
	moveq	#1,d1
.done:	movea.l	(sp)+,a0
	rts

	section	variables,bss

shape_height:	ds.w	1
shape_spans:	ds.b	SCREEN_HEIGHT*SPAN_BYTES
