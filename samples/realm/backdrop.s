; What is painted only once: the banner, and the sky and sea behind the island.

BACKDROP_HORIZON equ	72
SKY_PERIOD	equ	128		; the clouds repeat after this many pixels
BANNER_HEIGHT	equ	VIEW_TOP-FRAME_WIDTH

	section	program,code

; Uses d0, d1, a0 and a1.
draw_backdrop:
	BOX	VIEW_WIDTH,BANNER_HEIGHT
	PAINT	0,0,banner_ramp
	STAMP	title_art,14,8,black_ramp
	STAMP	title_art,12,6,title_ramp

	move.l	#backdrop,paint_target
	BOX	SCREEN_WIDTH,BACKDROP_HORIZON
	PAINT	0,0,sky_ramp
	BOX	SCREEN_WIDTH,SCREEN_HEIGHT-BACKDROP_HORIZON
	PAINT	0,BACKDROP_HORIZON,sea_ramp
	TRACE	cloud_shape
	rept	3
	PAINT	REPTN*SKY_PERIOD+8,BACKDROP_HORIZON-52,cloud_ramp
	endr
	TRIM	16,4
	rept	2
	PAINT	REPTN*SKY_PERIOD+72,BACKDROP_HORIZON-36,cloud_ramp
	endr
	move.l	#screen_planes,paint_target
	rts

	section	tables,data

banner_ramp:	dc.b	NAVY,NAVY,SLATE,END_OF_LIST
title_ramp:	dc.b	WHITE,YELLOW,AMBER,AMBER,END_OF_LIST
sky_ramp:	dc.b	BLUE,AZURE,AZURE,AZURE,MIST,END_OF_LIST
cloud_ramp:	dc.b	WHITE,WHITE,MIST,END_OF_LIST
sea_ramp:	dc.b	AZURE,BLUE,BLUE,BLUE,BLUE,BLUE,NAVY,END_OF_LIST
	even

;		y  left right
cloud_shape:
	dc.w	0,18,26
	dc.w	2,13,31
	dc.w	6,11,34
	dc.w	7,5,42
	dc.w	11,0,48
	dc.w	14,2,46
	dc.w	END_OF_LIST

	section	bitmaps,bss_c

; Larger than the view, since zooming moves the horizon and turning moves the clouds.
backdrop:	ds.b	PLANES*PLANE_BYTES
