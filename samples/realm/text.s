; Capital letters and digits, inverted in one plane.

GLYPH_WIDTH	equ	7		; with the gap on its left
GLYPH_HEIGHT	equ	7
NUMBER_BYTES	equ	6		; five digits and a zero

	section	program,code

; Writes the string at a0 at d0,d1 in the plane at a1. Steps d0 on. Uses d2-d4, a0, a2 and a3.
draw_text:
	moveq	#0,d2
	move.b	(a0)+,d2
	beq.s	.done
	subi.b	#'0',d2
	blo.s	.space
	bsr.s	draw_glyph
	bra.s	draw_text
.space:	addq.w	#GLYPH_WIDTH,d0
	bra.s	draw_text
.done:	rts

; The same for the number d2.w.
draw_number:
	move.l	d0,d3
	move.w	d2,d0
	subq.l	#NUMBER_BYTES,sp
	move.l	sp,a2
	bsr	append_number
	move.l	d3,d0
	move.l	sp,a0
	bsr.s	draw_text
	addq.l	#NUMBER_BYTES,sp
	rts

; The same for glyph d2.
draw_glyph:
	mulu	#GLYPH_HEIGHT,d2
	lea	glyphs(pc,d2.w),a2
	moveq	#ROW_BYTES,d2
	mulu	d1,d2
	move.w	d0,d3
	lsr.w	#4,d3
	add.w	d3,d2
	add.w	d3,d2
	lea	(a1,d2.w),a3
	moveq	#15,d3
	and.w	d0,d3
	addq.w	#GLYPH_WIDTH,d3
	moveq	#GLYPH_HEIGHT-1,d4
.row:	moveq	#0,d2
	move.b	(a2)+,d2
	ror.l	d3,d2
	eor.l	d2,(a3)
	lea	ROW_BYTES(a3),a3
	dbf	d4,.row
	addq.w	#GLYPH_WIDTH,d0
	rts

	include	"../include/font.s"
	include	"../include/number.s"
