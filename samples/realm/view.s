; The view. Each picture is made out of sight, on the canvas, and then copied
; to the screen, so there is only one screen for the fill to write.

VIEW_WIDTH	equ	208		; from the screen's left edge, in whole words
VIEW_TOP	equ	52
VIEW_BOTTOM	equ	SCREEN_HEIGHT
VIEW_HEIGHT	equ	VIEW_BOTTOM-VIEW_TOP
VIEW_OFFSET	equ	VIEW_TOP*ROW_BYTES

	section	program,code

; Uses all registers.
draw_picture:
	move.w	horizon,d0
	subi.w	#VIEW_TOP,d0
	muls	#-ROW_BYTES,d0
	lea	backdrop+BACKDROP_HORIZON*ROW_BYTES,a0
	adda.l	d0,a0
	move.w	camera_angle,d0		; the sky turns by a word for each angle
	neg.w	d0
	add.w	d0,d0
	andi.w	#SKY_PERIOD/8-1,d0
	adda.w	d0,a0
	lea	canvas+VIEW_OFFSET,a1
	bsr	copy_view
	bsr	queue_land
	bsr	queue_scenery
	bsr	queue_people
	bsr	draw_queue
	bra	draw_window

; Waits until the copy and the beam cannot cross, so no frame shows half of it. Uses all registers.
show_picture:
	move.l	CUSTOM+VPOSR,d0
	lsr.l	#8,d0
	andi.w	#$1ff,d0		; the beam's line
	subi.w	#TEARS_FROM,d0
	cmpi.w	#TEARS_UNTIL-TEARS_FROM,d0
	blo.s	show_picture
	lea	canvas+VIEW_OFFSET,a0
	lea	screen_planes+VIEW_OFFSET,a1
	bra	copy_view

	section	bitmaps,bss_c

; Laid out like the screen. Nothing is clipped at the sides: what spills over
; either of them lands where the panel would be, and is never copied.
canvas:		ds.b	PLANES*PLANE_BYTES+4
