; The mouse, and its pointer: sprite 0, with the hot spot at its top left.

POINTER_HEIGHT	equ	18
SPRITE_LEFT	equ	WINDOW_LEFT-1	; a sprite shows one pixel after its position

	section	program,code

init_mouse:
	move.w	CUSTOM+JOY0DAT,mouse_counters
	rts

; Follows the counters, and leaves a new press of the button for the main loop.
read_mouse:
	movem.l	d0-d2/a0-a1,-(sp)
	move.w	CUSTOM+JOY0DAT,d2
	lea	mouse_counters,a1

	move.b	d2,d0
	sub.b	1(a1),d0
	lea	mouse_x,a0
	move.w	#SCREEN_WIDTH-1,d1
	bsr.s	move_within

	move.w	d2,d0
	lsr.w	#8,d0
	sub.b	(a1),d0
	lea	mouse_y,a0
	move.w	#SCREEN_HEIGHT-1,d1
	bsr.s	move_within
	move.w	d2,(a1)

	move.b	mouse_is_down,d0
	btst	#CIAB_FIRE0,CIAA_PRA
	seq	mouse_is_down
	bne.s	.done
	move.l	mouse_x,drag_position	; and mouse_y, which follows it
	tst.b	d0
	bne.s	.done
	move.l	mouse_x,click_position
	move.b	#1,click_waiting
.done:	movem.l	(sp)+,d0-d2/a0-a1
	rts

; Adds the signed byte d0 to the word at a0, keeping that from 0 to d1. Uses d0.
move_within:
	ext.w	d0
	add.w	(a0),d0
	bge.s	.not_below
	moveq	#0,d0
.not_below:
	cmp.w	d1,d0
	ble.s	.not_above
	move.w	d1,d0
.not_above:
	move.w	d0,(a0)
	rts

; Writes the sprite's control words. Each position has nine bits: eight in a
; byte of their own, and the odd ones out together in the last byte.
place_pointer:
	movem.l	d0-d1/a0,-(sp)
	lea	pointer_sprite,a0
	moveq	#0,d1			; stays 0 for the first line, which is never past 255
	move.w	mouse_y,d0
	add.w	#WINDOW_TOP,d0
	move.b	d0,(a0)
	add.b	#POINTER_HEIGHT,d0
	move.b	d0,2(a0)
	addx.b	d1,d1			; the high bit of the line below the last
	move.w	mouse_x,d0
	add.w	#SPRITE_LEFT,d0
	lsr.w	#1,d0
	move.b	d0,1(a0)
	addx.b	d1,d1			; the low bit of x
	move.b	d1,3(a0)
	movem.l	(sp)+,d0-d1/a0
	rts

	section	tables,data

mouse_x:	dc.w	180
mouse_y:	dc.w	100

	section	variables,bss

mouse_counters:	ds.w	1
click_position:	ds.w	2
drag_position:	ds.w	2		; where the button was last down
click_waiting:	ds.b	1
mouse_is_down:	ds.b	1

	section	chip_tables,data_c

pointer_sprite:
	dc.w	0,0
	dc.w	%1100000000000000,%0000000000000000
	dc.w	%1010000000000000,%0100000000000000
	dc.w	%1001000000000000,%0110000000000000
	dc.w	%1000100000000000,%0111000000000000
	dc.w	%1000010000000000,%0111100000000000
	dc.w	%1000001000000000,%0111110000000000
	dc.w	%1000000100000000,%0111111000000000
	dc.w	%1000000010000000,%0111111100000000
	dc.w	%1000000001000000,%0111111110000000
	dc.w	%1000000000100000,%0111111111000000
	dc.w	%1000000111110000,%0111111111100000
	dc.w	%1001001111111000,%0111111111110000
	dc.w	%1011100111111000,%0111111100000000
	dc.w	%1111100110000000,%0110011100000000
	dc.w	%1110010011000000,%0100001110000000
	dc.w	%1100010011000000,%0000001110000000
	dc.w	%0000001011000000,%0000000110000000
	dc.w	%0000000110000000,%0000000000000000
	dc.w	0,0
