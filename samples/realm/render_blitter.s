; Polygons and copies by the blitter, for -D BLITTER. render_cpu.s has the same routines.

; The copy goes plane by plane, so it has to fit between two showings of the view.
TEARS_FROM	equ	0
TEARS_UNTIL	equ	WINDOW_TOP+VIEW_BOTTOM

; BLTCON0: the channels in use, and what D is made from them
BLIT_CLEAR	equ	$0100
BLIT_COPY	equ	$09f0		; A
BLIT_TOGGLE	equ	$0b5a		; C, inverted where A is set
BLIT_SET	equ	$0bfa		; C, but 1 where A is set
BLIT_RESET	equ	$0b0a		; C, but 0
BLIT_PATTERN	equ	$0fca		; C, but B
BLIT_INVERSE	equ	$0f3a		; C, but the opposite of B

; BLTCON1
FILL_BETWEEN	equ	$12		; exclusive, from the last word backwards
LINE_OF_DOTS	equ	$03		; one dot a row, as the fill needs
LINE_FLAT	equ	$10
FLAT_LEFTWARDS	equ	$04
STEEP_LEFTWARDS	equ	$08
LINE_SIGN	equ	$40

AWAIT_BLITTER macro
.busy\@:
	btst	#6,DMACONR(a5)
	bne.s	.busy\@
	endm

	section	program,code

; Uses d0, d1, a0 and a5.
init_renderer:
	lea	checker,a0
	move.l	#$aaaaaaaa,d0
	move.w	#SCREEN_HEIGHT-1,d1
.row:
	rept	ROW_BYTES/4
	move.l	d0,(a0)+
	endr
	not.l	d0
	dbf	d1,.row
	lea	CUSTOM,a5
	move.w	#SETCLR|DMAF_BLITTER|DMAF_BLITHOG,DMACON(a5)
	AWAIT_BLITTER
	move.l	#-1,BLTAFWM(a5)		; and BLTALWM
	rts

; To be called before the CPU draws over what the blitter has. Uses a5.
finish_drawing:
	lea	CUSTOM,a5
	AWAIT_BLITTER
	rts

; Copies a view's worth of each plane from a0 to a1. Uses d0, a0, a1 and a5.
copy_view:
	lea	CUSTOM,a5
	moveq	#ROW_BYTES-VIEW_WIDTH/8,d0
	AWAIT_BLITTER
	move.l	#BLIT_COPY<<16,BLTCON0(a5)
	move.w	d0,BLTAMOD(a5)
	move.w	d0,BLTDMOD(a5)
	moveq	#PLANES-1,d0
.plane:	movem.l	a0-a1,BLTAPTH(a5)	; and BLTDPTH
	move.w	#VIEW_HEIGHT<<6|VIEW_WIDTH>>4,BLTSIZE(a5)
	lea	PLANE_BYTES(a0),a0
	lea	PLANE_BYTES(a1),a1
	AWAIT_BLITTER
	dbf	d0,.plane
	rts

; Fills with the ink a6 the polygon whose corners run from a0 to a1, which is the first again.
; It lies from x = d0 to d2 and has d3 rows from y = d1, of which d7 are in the view, from
; row d6 down. Uses all registers.
;
; The edges are drawn in a stencil and filled. The ink goes through that into
; each plane, and the stencil is wiped.
fill_polygon:
	lea	CUSTOM,a5
	lea	stencil+MAX_SIDE*ROW_BYTES,a4
	movem.w	d0-d3,-(sp)
	AWAIT_BLITTER
	move.w	#ROW_BYTES,BLTCMOD(a5)
	move.l	#$ffff8000,BLTBDAT(a5)	; a solid line; and BLTADAT, its dot
.edge:	movem.w	(a0),d0-d3
	addq.l	#4,a0
	bsr	draw_edge
	cmpa.l	a1,a0
	bne.s	.edge
	movem.w	(sp)+,d0-d3

	asr.w	#4,d0
	asr.w	#4,d2
	sub.w	d0,d2
	addq.w	#1,d2			; the words across
	add.w	d0,d0
	moveq	#ROW_BYTES,d4
	sub.w	d2,d4
	sub.w	d2,d4			; the modulo
	muls	#ROW_BYTES,d1
	add.w	d0,d1
	lea	(a4,d1.w),a3		; the whole shape in the stencil, and its size in d3
	lsl.w	#6,d3
	or.w	d2,d3
	mulu	#ROW_BYTES,d6
	add.w	d0,d6			; the part in the view, and its size in d7
	moveq	#ROW_BYTES,d5
	mulu	d7,d5
	lsl.w	#6,d7
	or.w	d2,d7
	adda.w	d6,a4
	sub.w	d4,d5
	lea	-2(a4,d5.w),a0		; its last word

	AWAIT_BLITTER
	move.l	#BLIT_COPY<<16|FILL_BETWEEN,BLTCON0(a5)
	move.w	d4,BLTAMOD(a5)
	move.w	d4,BLTBMOD(a5)
	move.w	d4,BLTCMOD(a5)
	move.w	d4,BLTDMOD(a5)
	move.l	a0,BLTAPTH(a5)
	move.l	a0,BLTDPTH(a5)
	move.w	d7,BLTSIZE(a5)

	lea	canvas,a1
	adda.w	d6,a1
	lea	checker,a2
	adda.w	d6,a2
	moveq	#PLANES-1,d0
.plane:	AWAIT_BLITTER
	move.l	(a6)+,BLTCON0(a5)
	movem.l	a1-a2/a4,BLTCPTH(a5)	; and BLTBPTH and BLTAPTH
	move.l	a1,BLTDPTH(a5)
	move.w	d7,BLTSIZE(a5)
	lea	PLANE_BYTES(a1),a1
	dbf	d0,.plane

	AWAIT_BLITTER
	move.w	#BLIT_CLEAR,BLTCON0(a5)
	move.l	a3,BLTDPTH(a5)
	move.w	d3,BLTSIZE(a5)
	rts

; Toggles a dot in each row of the stencil at a4 from d0,d1 to d2,d3, but for the lowest.
; It always draws downwards, so neighbours agree on the edge between them. Uses d0-d5 and a2.
draw_edge:
	sub.w	d1,d3
	beq	.level
	bgt.s	.downwards
	exg	d0,d2
	add.w	d3,d1
	neg.w	d3
.downwards:
	moveq	#LINE_OF_DOTS,d4
	moveq	#LINE_OF_DOTS|LINE_FLAT,d5
	sub.w	d0,d2
	bge.s	.rightwards
	neg.w	d2
	addq.w	#STEEP_LEFTWARDS,d4
	addq.w	#FLAT_LEFTWARDS,d5
.rightwards:
	cmp.w	d3,d2
	ble.s	.steep
	exg	d2,d3
	move.w	d5,d4
.steep:	muls	#ROW_BYTES,d1		; d3 is now the longer side, and d2 the shorter
	move.w	d0,d5
	asr.w	#4,d5
	add.w	d5,d1
	add.w	d5,d1
	lea	-ROW_BYTES(a4,d1.w),a2	; a row up, since the first dot is thrown away
	andi.w	#15,d0
	ror.w	#4,d0
	ori.w	#BLIT_TOGGLE,d0
	lsl.w	#2,d2
	add.w	d3,d3
	AWAIT_BLITTER
	move.w	d2,BLTBMOD(a5)
	sub.w	d3,d2
	bge.s	.signed
	ori.w	#LINE_SIGN,d4
.signed:
	move.w	d2,BLTAPTH+2(a5)
	sub.w	d3,d2
	move.w	d2,BLTAMOD(a5)
	move.w	d0,BLTCON0(a5)
	move.w	d4,BLTCON1(a5)
	move.l	a2,BLTCPTH(a5)
	move.l	#first_dot,BLTDPTH(a5)	; the rest go where C is read
	lsl.w	#5,d3
	addi.w	#1<<6|2,d3
	move.w	d3,BLTSIZE(a5)
.level:	rts

; INK colour,colour. Here an ink is BLTCON0 and BLTCON1 for each plane.
INK	macro
	rept	PLANES
	if	(\1^\2)>>REPTN&1
	dc.w	BLIT_INVERSE+(\1>>REPTN&1)*(BLIT_PATTERN-BLIT_INVERSE),0
	else
	dc.w	BLIT_RESET+(\1>>REPTN&1)*(BLIT_SET-BLIT_RESET),0
	endif
	endr
	endm

	section	bitmaps,bss_c

first_dot:	ds.w	1
stencil:	ds.b	(MAX_SIDE+SCREEN_HEIGHT+MAX_SIDE)*ROW_BYTES
checker:	ds.b	PLANE_BYTES+ROW_BYTES
