; Drawing with the blitter, on the canvas at a1. An x or a width is a multiple
; of 16. Every routine here keeps a1 and a5, and returns while the blitter works.

COOKIE_CUT	equ	$0fca		; BLTCON0: B where A is set, else C
COPY_A		equ	$09f0
WRITE_ZEROS	equ	$0100		; a low byte of $ff writes ones

	org	$440000

init_blitter:
	wait_for_blitter
	move.w	#0,BLTCON1(a6)
	move.l	#-1,BLTAFWM(a6)
	move.w	#SETCLR|DMAF_BLITTER|DMAF_BLITHOG,DMACON(a6)
	rts

; Cuts the rectangle at d0,d1 of size d2,d3 down to the canvas. Returns "le" if
; nothing is left. Otherwise a3 is its address, d2 its width in bytes, and d4,d5
; what was cut from its left and top. Keeps d6, a0, a2 and a4.
clip:
	add.w	d0,d2
	add.w	d1,d3
	at_most	canvas_right(a1),d2
	at_most	canvas_bottom(a1),d3
	move.w	d0,d4
	move.w	d1,d5
	at_least #0,d0
	at_least canvas_top(a1),d1
	sub.w	d0,d4
	neg.w	d4
	sub.w	d1,d5
	neg.w	d5
	move.l	canvas_base(a1),a3
	locate	canvas_row(a1),d0,d1,a3
	sub.w	d1,d3
	ble.s	.done
	sub.w	d0,d2
	asr.w	#3,d2
.done:	rts

; Draws art a0 with its top left at d0,d1.
stamp:
	suba.l	a2,a2

; The same, but the art's clear pixels show the map image from address a2, not what
; is there. This rubs out a walker and draws it again in one blit, with no flicker.
stamp_over_map:
	move.w	art_width(a0),d2
	move.w	art_height(a0),d3
	move.w	d2,d6
	lsr.w	#3,d6			; the bytes in a row of the art
	bsr.s	clip
	ble.s	.done
	suba.l	a4,a4
	locate	d6,d4,d5,a4
	move.l	art_mask(a0),d0
	add.l	a4,d0
	adda.l	art_image(a0),a4

	move.l	a2,d1
	bne.s	.over_map
	move.l	a3,a2
	move.w	canvas_row(a1),d1
	bra.s	.blit
.over_map:
	move.w	#MAP_ROW_BYTES,d1
	locate	d1,d4,d5,a2

.blit:	sub.w	d2,d1
	sub.w	d2,d6
	wait_for_blitter
	move.w	#COOKIE_CUT,BLTCON0(a6)
	move.l	d0,BLTAPTH(a6)
	move.l	a4,BLTBPTH(a6)
	move.l	a2,BLTCPTH(a6)
	move.w	d6,BLTAMOD(a6)
	move.w	d6,BLTBMOD(a6)
	move.w	d1,BLTCMOD(a6)
	bra.s	blit_all_planes
.done:	rts

; Copies the map image from address a2 to the rectangle at d0,d1 of size d2,d3, which
; has at most 256 rows and sticks out of the canvas only to the right or below.
copy_from_map:
	bsr	clip
	ble.s	.done
	move.w	#MAP_ROW_BYTES,d1
	sub.w	d2,d1
	wait_for_blitter
	move.w	#COPY_A,BLTCON0(a6)
	move.l	a2,BLTAPTH(a6)
	move.w	d1,BLTAMOD(a6)
	bra.s	blit_all_planes
.done:	rts

; Starts a blit to a3 of d3 rows, d2 bytes wide.
blit_all_planes:
	lsl.w	#2,d3
	move.w	canvas_row(a1),d0

; Starts a blit to a3 of d3 lines, d2 bytes wide and d0 bytes apart. Keeps all but d0 and d1.
blit_lines:
	sub.w	d2,d0
	move.w	d0,BLTDMOD(a6)
	move.l	a3,BLTDPTH(a6)
	move.w	d3,d0
	lsl.w	#6,d0
	moveq	#$7e,d1			; 64 words are written as 0
	and.w	d2,d1
	lsr.w	#1,d1
	or.w	d1,d0
	move.w	d0,BLTSIZE(a6)
	rts

; Fills the rectangle at d0,d1 of size d2,d3 with colour d6.
fill:
	bsr	clip
	ble.s	.done
	moveq	#PLANES-1,d7
.plane:	move.w	#WRITE_ZEROS,d0
	lsr.w	#1,d6
	scs	d0
	wait_for_blitter
	move.w	d0,BLTCON0(a6)
	move.w	canvas_row(a1),d0
	lsl.w	#2,d0
	bsr.s	blit_lines
	adda.w	canvas_row(a1),a3
	dbf	d7,.plane
.done:	rts

; fill_with COLOUR,X,Y,WIDTH,HEIGHT, whose operands may not be d0-d3.
fill_with macro
	moveq	#\1,d6
	move.w	\2,d0
	move.w	\3,d1
	move.w	\4,d2
	move.w	\5,d3
	jsr	fill
	endm
