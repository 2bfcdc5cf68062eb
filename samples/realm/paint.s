; Paints what is not landscape, a span at a time. The ink is a word for each
; plane, in d4-d7, so a dithered blend costs no more than a flat colour.

ART_SCALE	equ	2		; pixels to a character of art, each way

; STAMP art,x,y,ramp
STAMP	macro
	lea	\1,a0
	move.w	#\2,d0
	move.w	#\3,d1
	lea	\4,a1
	bsr	stamp_art
	endm

	section	program,code

; Prepares to spread the ramp at a1 over d3 rows.
; Returns in a2 the place in the ramp and in a3 its step, as 4096ths of a colour. Uses d4.
start_ramp:
	moveq	#-1,d4
.count:	addq.l	#1,d4
	tst.b	1(a1,d4.w)
	bpl.s	.count
	swap	d4
	lsr.l	#4,d4
	divu	d3,d4
	movea.w	d4,a3
	lsr.w	#1,d4			; the middle of the first row
	movea.w	d4,a2
	rts

; One plane of the ink: colour d0 where the dither in d3 is clear, colour d1 where it is set.
INK_PLANE macro
	lsr.b	#1,d0
	subx.w	\1,\1
	lsr.b	#1,d1
	subx.w	d2,d2
	eor.w	\1,d2
	and.w	d3,d2
	eor.w	d2,\1
	endm

; Returns in d4-d7 the ink for row d2 from the ramp in a1-a3, and steps a2 on.
next_ink:
	movem.w	d0-d3,-(sp)
	move.w	a2,d0
	adda.w	a3,a2
	move.w	d0,d3
	lsr.w	#7,d3
	and.w	#7*4,d3
	and.w	#3,d2
	add.w	d2,d3
	add.w	d3,d3
	move.w	dithers(pc,d3.w),d3
	rol.w	#4,d0
	and.w	#15,d0
	move.b	1(a1,d0.w),d1
	move.b	(a1,d0.w),d0
	ifd	SWAP_BUTTONS
	bsr	light_colours
	endif
	INK_PLANE d4
	INK_PLANE d5
	INK_PLANE d6
	INK_PLANE d7
	movem.w	(sp)+,d0-d3
	rts

; Four rows for each eighth of the way from one colour to the next.
dithers:
	dc.w	$0000,$0000,$0000,$0000
	dc.w	$8888,$0000,$2222,$0000
	dc.w	$aaaa,$0000,$aaaa,$0000
	dc.w	$aaaa,$4444,$aaaa,$1111
	dc.w	$aaaa,$5555,$aaaa,$5555
	dc.w	$eeee,$5555,$bbbb,$5555
	dc.w	$ffff,$5555,$ffff,$5555
	dc.w	$ffff,$dddd,$ffff,$7777

; Finds pixels d0 to d1-1 of row d2 in the bitmap at a0. Returns in a0 the first word,
; in d3 how many more there are, and in d0 and d1 the masks of the first and last. Uses d2.
locate_span:
	mulu	#ROW_BYTES,d2
	adda.w	d2,a0
	subq.w	#1,d1
	move.w	d1,d3
	move.w	d0,d2
	lsr.w	#4,d3
	lsr.w	#4,d2
	sub.w	d2,d3
	add.w	d2,d2
	adda.w	d2,a0
	moveq	#15,d2
	and.w	d0,d2
	moveq	#-1,d0
	lsr.w	d2,d0
	moveq	#15,d2
	and.w	d1,d2
	move.w	#$8000,d1
	asr.w	d2,d1
	rts

; Inks the pixels of mask d0 in one plane of the word at a0.
MASK_PLANE macro
	move.w	\1*PLANE_BYTES(a0),d2
	eor.w	\2,d2
	and.w	d0,d2
	eor.w	d2,\1*PLANE_BYTES(a0)
	endm

; Inks pixels d0 to d1-1 of row d2, but for any left of the screen. Uses d0 and d1.
draw_span:
	tst.w	d0
	bpl.s	.on_screen
	moveq	#0,d0
.on_screen:
	cmp.w	d1,d0
	bge.s	.empty
	movem.l	d2-d3/a0,-(sp)
	movea.l	paint_target,a0
	bsr.s	locate_span
	subq.w	#1,d3
	bmi.s	.last
	bsr.s	ink_word
	moveq	#-1,d0
	bra.s	.next
.whole:	move.w	d7,3*PLANE_BYTES(a0)
	move.w	d6,2*PLANE_BYTES(a0)
	move.w	d5,PLANE_BYTES(a0)
	move.w	d4,(a0)+
.next:	dbf	d3,.whole
.last:	and.w	d1,d0
	bsr.s	ink_word
	movem.l	(sp)+,d2-d3/a0
.empty:	rts

; Inks the pixels of mask d0 in the word at a0, and steps a0 on. Uses d2.
ink_word:
	MASK_PLANE 0,d4
	MASK_PLANE 1,d5
	MASK_PLANE 2,d6
	MASK_PLANE 3,d7
	addq.l	#2,a0
	rts

; Paints each # of the art at a0 with the ramp at a1, from d0,d1.
; Art is a byte for its columns, a byte for its rows, and then its characters.
stamp_art:
	movem.l	d0-d7/a0-a6,-(sp)
	movea.w	d0,a4			; the left edge
	move.w	d1,d2
	moveq	#0,d3
	move.b	(a0)+,d3
	movea.w	d3,a5			; the columns
	move.b	(a0)+,d3
	mulu	#ART_SCALE,d3
	bsr	start_ramp
.row:	bsr	next_ink
	bsr.s	stamp_row
	addq.w	#1,d2
	subq.w	#1,d3
	moveq	#ART_SCALE-1,d0
	and.w	d3,d0
	bne.s	.row
	adda.w	a5,a0
	tst.w	d3
	bne.s	.row
	movem.l	(sp)+,d0-d7/a0-a6
	rts

; Inks each run of # among the a5 characters at a0, in row d2 from x = a4. Uses d0, d1 and a6.
stamp_row:
	movem.l	d3/a0,-(sp)
	movea.w	a4,a6
	move.w	a5,d3
.run:	move.w	a6,d0
.scan:	subq.w	#1,d3
	bmi.s	.draw
	cmpi.b	#'#',(a0)+
	bne.s	.draw
	addq.w	#ART_SCALE,a6
	bra.s	.scan
.draw:	move.w	a6,d1
	addq.w	#ART_SCALE,a6
	cmp.w	d0,d1
	beq.s	.gap
	bsr	draw_span
.gap:	tst.w	d3
	bgt.s	.run
	movem.l	(sp)+,d3/a0
	rts

	section	tables,data

paint_target:	dc.l	screen_planes	; or any planes that are laid out like those
