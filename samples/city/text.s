; White capitals, large enough to read in a small terminal, and the making of short texts.

GLYPH_WIDTH	equ	16
GLYPH_ROWS	equ	7		; each is drawn twice

	org	$441000

; Writes the string at a0 at d0,d1 on the surface. White is every plane set, so the CPU only has to OR.
draw_text:
	lea	surface,a2
	move.w	whole_canvas+canvas_row,d6
	locate	d6,d0,d1,a2
	wait_for_blitter
.character:
	move.l	a2,a3
	addq.l	#GLYPH_WIDTH/8,a2
	moveq	#0,d0
	move.b	(a0)+,d0
	beq.s	.done
	subi.b	#'0',d0
	blo.s	.character		; a space
	mulu	#GLYPH_ROWS,d0
	lea	glyphs(pc),a4
	adda.w	d0,a4
	moveq	#GLYPH_ROWS-1,d1
.row:	moveq	#0,d0
	move.b	(a4)+,d0
	add.w	d0,d0
	move.w	widened(pc,d0.w),d0
	rept	2*PLANES
	or.w	d0,(a3)
	adda.w	d6,a3
	endr
	dbf	d1,.row
	bra.s	.character
.done:	rts

; For each row of six dots: the dots two pixels wide.
widened:
	rept	64
SPREAD	set	(REPTN&1)|((REPTN&2)<<1)|((REPTN&4)<<2)|((REPTN&8)<<3)|((REPTN&16)<<4)|((REPTN&32)<<5)
	dc.w	(SPREAD|(SPREAD<<1))<<2
	endr

; Copies the string at a0 to a2, and leaves a2 at its final zero. Keeps the data registers.
append_text:
	move.b	(a0)+,(a2)+
	bne.s	append_text
	subq.l	#1,a2
	rts

	include	"../include/number.s"
	include	"../include/font.s"
