; The front-end picture: the city by its lake, at sunset. It is 1024x768 in every mode.

HORIZON		equ	424
FIRST_BLOCK_ROW	equ	7
STRIPES		equ	4		; in which a colour of the sky gives way to the next
STRIPE_PITCH	equ	6

	org	$447000

draw_front_end:
	move.w	#LARGEST_WIDTH,d0
	move.w	#LARGEST_HEIGHT,d1
	jsr	size_surface
	move.w	#(LARGEST_WIDTH-SCREEN_WIDTH)/2,window_x
	move.w	#HORIZON-128,window_y
	lea	whole_canvas,a1

	lea	sky(pc),a5
.band:	bsr.s	draw_sky_band
	addq.l	#4,a5
	cmpi.w	#END_OF_LIST,(a5)
	bne.s	.band

	lea	scene(pc),a5
.piece:	move.l	(a5)+,a0
	movem.w	(a5)+,d0-d1
	sub.w	art_height(a0),d1
	jsr	stamp
	tst.l	(a5)
	bne.s	.piece

	fill_with BLUE,#0,#HORIZON,#LARGEST_WIDTH,#LARGEST_HEIGHT
	lea	reflection(pc),a5
.ripple:
	movem.w	(a5)+,d0-d3/d6
	jsr	fill
	cmpi.w	#END_OF_LIST,(a5)
	bne.s	.ripple
	moveq	#FIRST_BLOCK_ROW,d1
	jmp	paint_blocks

; Draws the band at a5 down to the horizon, under stripes that grow towards it.
draw_sky_band:
	move.w	#1,a4			; the stripe's height
	move.w	2(a5),a2
	suba.w	#STRIPES*STRIPE_PITCH,a2
.stripe:
	move.w	a4,d3
	bsr.s	.fill
	addq.w	#STRIPE_PITCH,a2
	addq.w	#1,a4
	cmpa.w	#STRIPES,a4
	ble.s	.stripe
	move.w	#HORIZON,d3
	sub.w	a2,d3
.fill:	moveq	#0,d0
	move.w	a2,d1
	move.w	#LARGEST_WIDTH,d2
	move.w	(a5),d6
	jmp	fill

; Each band's colour and top row.
sky:	dc.w	INK,0,NAVY,90,DARK_RED,230,RED,320,AMBER,368,GOLD,400,END_OF_LIST

; The sun in the lake: x, y, width, height and colour.
reflection:
	dc.w	0,HORIZON,LARGEST_WIDTH,2,NAVY
	dc.w	464,HORIZON+2,96,3,GOLD
	dc.w	480,HORIZON+8,64,3,WHITE
	dc.w	480,HORIZON+15,48,2,GOLD
	dc.w	496,HORIZON+21,48,2,GLINT
	dc.w	496,HORIZON+28,32,2,GOLD
	dc.w	496,HORIZON+36,16,1,GLINT
	dc.w	END_OF_LIST

; piece ART,LEFT,BOTTOM
piece	macro
	dc.l	\1_art
	dc.w	\2,\3
	endm

scene:	piece	sun,480,HORIZON+16
	piece	cloud,96,250
	piece	cloud,208,330
	piece	cloud,336,346
	piece	cloud,608,330
	piece	cloud,752,280
	piece	cloud,896,350
	piece	mountain,-32,HORIZON
	piece	mountain,48,HORIZON+12
	piece	mountain,160,HORIZON
	piece	mountain,256,HORIZON+14
	piece	mountain,352,HORIZON
	piece	mountain,544,HORIZON+6
	piece	mountain,640,HORIZON
	piece	mountain,752,HORIZON+16
	piece	mountain,832,HORIZON
	piece	mountain,928,HORIZON+8
	piece	title,432,HORIZON-70
	dc.l	0
