; The pictures are text in art/: a width and a height, then a character for each
; pixel, which is a colour's hex digit or '.' for none. At start-up they become
; planes and masks in chip RAM, where the blitter can reach them.

	org	$410000

unpack_all_art:
	lea	all_art,a0
	lea	art_pool,a2
.next:	bsr.s	unpack_art
	lea	art_size(a0),a0
	cmpa.l	#end_of_art,a0
	blo.s	.next
	rts

; Unpacks art a0 at a2, and steps a2 on. Keeps a0.
unpack_art:
	move.l	art_text(a0),a1
	move.w	(a1)+,a5		; the text's width
	move.w	(a1)+,d7
	move.w	d7,art_height(a0)
	moveq	#15,d0
	add.w	a5,d0
	add.w	art_shift(a0),d0
	andi.w	#~15,d0
	move.w	d0,art_width(a0)
	lsr.w	#3,d0
	move.w	d0,a4			; the bytes in a row
	move.l	a2,art_image(a0)
	mulu	d7,d0
	lsl.l	#2,d0
	lea	(a2,d0.l),a3
	move.l	a3,art_mask(a0)

.row:	move.w	art_shift(a0),d6
	neg.w	d6			; the column in the text
.word:	bsr.s	read_sixteen_pixels
	moveq	#0,d0
	rept	PLANES			; the mask is repeated for each plane, so that one blit draws all
	move.w	d1,(a2,d0.w)
	move.w	d5,(a3,d0.w)
	add.w	a4,d0
	move.w	d2,d1
	move.w	d3,d2
	move.w	d4,d3
	endr
	addq.l	#2,a2
	addq.l	#2,a3
	cmp.w	a5,d6
	blt.s	.word
	sub.w	a4,d0			; past the rows of the other planes
	adda.w	d0,a2
	adda.w	d0,a3
	subq.w	#1,d7
	bne.s	.row
	move.l	a3,a2
	rts

; Reads text at a1, of which a row has a5 columns, from column d6. Steps a1 and d6
; on. Returns the planes in d1-d4 and the mask in d5. Keeps all else but d0.
read_sixteen_pixels:
	move.w	d7,-(sp)
	moveq	#15,d7
.pixel:	moveq	#0,d0
	cmp.w	a5,d6
	bhs.s	.outside
	move.b	(a1)+,d0
	move.b	pixel_bits-'.'(pc,d0.w),d0
.outside:
	addq.w	#1,d6
	add.b	d0,d0
	addx.w	d5,d5
	add.b	d0,d0
	addx.w	d4,d4
	add.b	d0,d0
	addx.w	d3,d3
	add.b	d0,d0
	addx.w	d2,d2
	add.b	d0,d0
	addx.w	d1,d1
	dbf	d7,.pixel
	move.w	(sp)+,d7
	rts

; For each character from '.' on: the mask's bit, then the colour, in the top five bits.
pixel_bits:
	dcb.b	'0'-'.',0
	rept	10
	dc.b	(16+REPTN)<<3
	endr
	dcb.b	'a'-'9'-1,0
	rept	6
	dc.b	(26+REPTN)<<3
	endr
	even

; shifted TEXT,SHIFT makes one art structure.
shifted	macro
	dc.l	\1
	dc.w	\2
	ds.b	art_size-art_width
	endm

art	macro
\1_art:	shifted	\1_text,0
	endm

; A walker has a picture for each even x in a word, so no blit needs a shift. Its legs change half way.
walker	macro
	rept	4
	shifted	\1_standing_text,2*REPTN
	endr
	rept	4
	shifted	\1_striding_text,8+2*REPTN
	endr
	endm

WALKER_KINDS	equ	4
WALKER_ARTS	equ	8

all_art:
walker_kinds:
	walker	farmer
	walker	scholar
	walker	dancer
	walker	guard
	art	street
	art	garden
	art	wheat
	art	paddy
	art	cherry
	art	elm
	art	blue_house
	art	red_house
	art	granary
	art	market
	art	pond
	art	pagoda
	art	palace
	art	sun
	art	mountain
	art	cloud
	art	title
	art	minus
	art	plus
end_of_art:

	include	"art/walkers.s"
	include	"art/land.s"
	include	"art/houses.s"
	include	"art/monuments.s"
	include	"art/front_end.s"
