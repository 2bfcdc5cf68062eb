; The fill that lights a button. It knows nothing of shapes or pictures: only
; a start point, a one-bit image of the outlines and a table of colours.

; Sets the Z flag if the contour is clear at x = \1 in the row at a0. Uses d4 and d5.
TEST_CONTOUR macro
	move.w	\1,d4
	lsr.w	#3,d4			; the byte
	move.w	\1,d5
	not.w	d5			; the bit: btst takes it modulo 8, and 7 is leftmost
	btst	d5,(a0,d4.w)
	endm

	section	program,code

; Recolours the inside of button d0.w, from its top row down.
;	d1 x	d2 the pixel to recolour	d3 the span's last pixel
;	a0 the row in the contour	a1 the row on the screen	a2 the table
colorize_button:
	movem.l	d0-d6/a0-a3,-(sp)
	lea	button_positions,a0
	lsl.w	#2,d0
	movem.w	(a0,d0.w),d1-d2		; 1. the start point
	mulu	#ROW_BYTES,d2
	lea	contour_bitmap,a0
	adda.w	d2,a0
	lea	screen_planes,a1
	adda.w	d2,a1
	lea	color_replacement_table,a2
	TEST_CONTOUR d1
	bne	.done

.row:	move.w	d1,d2			; 2. the span, strictly between two contour pixels
.walk_left:
	subq.w	#1,d2
	TEST_CONTOUR d2
	beq.s	.walk_left
	addq.w	#1,d2
	move.w	d1,d3
.walk_right:
	addq.w	#1,d3
	TEST_CONTOUR d3
	beq.s	.walk_right
	subq.w	#1,d3

.pixel:	move.w	d2,d4			; 3. each pixel of it, through the table
	lsr.w	#3,d4
	lea	(a1,d4.w),a3
	move.w	d2,d5
	not.w	d5
	moveq	#0,d0
	moveq	#PLANES-1,d6
	lea	PLANES*PLANE_BYTES(a3),a3
.read_plane:				; from the highest plane down
	lea	-PLANE_BYTES(a3),a3
	btst	d5,(a3)
	sne	d4
	add.b	d4,d4
	addx.b	d0,d0
	dbf	d6,.read_plane

	move.b	(a2,d0.w),d0

	moveq	#PLANES-1,d6
.write_plane:				; and back up
	lsr.b	#1,d0
	bcs.s	.set
	bclr	d5,(a3)
	bra.s	.next_plane
.set:	bset	d5,(a3)
.next_plane:
	lea	PLANE_BYTES(a3),a3
	dbf	d6,.write_plane
	addq.w	#1,d2
	cmp.w	d3,d2
	ble.s	.pixel

	lea	ROW_BYTES(a0),a0	; 4. down a row, and right while on the contour
	lea	ROW_BYTES(a1),a1
.slide:	TEST_CONTOUR d1
	beq.s	.clear
	addq.w	#1,d1
	bra.s	.slide
.clear:	cmp.w	d3,d1
	ble	.row

.done:	movem.l	(sp)+,d0-d6/a0-a3
	rts
