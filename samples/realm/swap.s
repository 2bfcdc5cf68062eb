; For -D SWAP_BUTTONS, in place of fill.s: a button is lit as most programs
; would do it, by copying a second picture of it that was made beforehand.

	section	program,code

; Makes the second pictures: the screen, with every button drawn in the table's colours.
; Uses d0, a0 and a1.
draw_lit_buttons:
	lea	screen_planes,a0
	lea	lit_pictures,a1
	move.l	a1,paint_target
	move.w	#PLANES*PLANE_BYTES/4-1,d0
.copy:	move.l	(a0)+,(a1)+
	dbf	d0,.copy
	moveq	#BUTTON_COUNT-1,d0
.button:
	bsr	draw_button
	dbf	d0,.button
	move.l	#screen_planes,paint_target
	rts

; Looks up the colours d0 and d1 in the table, while the second pictures are being made.
light_colours:
	cmpi.l	#lit_pictures,paint_target
	bne.s	.done
	move.l	a0,-(sp)
	lea	color_replacement_table,a0
	ext.w	d0
	ext.w	d1
	move.b	(a0,d0.w),d0
	move.b	(a0,d1.w),d1
	movea.l	(sp)+,a0
.done:	rts

; Copies the box around button d0.w from its second picture.
colorize_button:
	movem.l	d0-d7/a0-a2,-(sp)
	mulu	#BUTTON_BYTES,d0
	lea	buttons,a2
	adda.w	d0,a2
	movea.l	BUTTON_SHAPE(a2),a0
	moveq	#0,d1
.key:	movem.w	(a0)+,d0/d2-d3		; the box is as wide as the widest key, and ends at the last
	cmp.w	d3,d1
	bge.s	.narrower
	move.w	d3,d1
.narrower:
	tst.w	(a0)
	bpl.s	.key
	move.w	d0,d7
	movem.w	BUTTON_PLACE(a2),d0/d2
	add.w	d0,d1
	lea	screen_planes,a0
	bsr	locate_span

.column:
	tst.w	d3
	bne.s	.masked
	and.w	d1,d0
.masked:
	movea.l	a0,a1
	movea.l	a0,a2
	adda.l	#lit_pictures-screen_planes,a2
	move.w	d7,d6
.row:
	rept	PLANES
	move.w	REPTN*PLANE_BYTES(a2),d4
	move.w	REPTN*PLANE_BYTES(a1),d2
	eor.w	d4,d2
	and.w	d0,d2
	eor.w	d2,REPTN*PLANE_BYTES(a1)
	endr
	lea	ROW_BYTES(a1),a1
	lea	ROW_BYTES(a2),a2
	subq.w	#1,d6
	bne.s	.row
	addq.l	#2,a0
	moveq	#-1,d0
	dbf	d3,.column
	movem.l	(sp)+,d0-d7/a0-a2
	rts

	section	bitmaps,bss_c

lit_pictures:	ds.b	PLANES*PLANE_BYTES
