; A 320x200 screen of four planes, and the copper list that shows it.

WINDOW_TOP	equ	$2c		; in beam coordinates
WINDOW_LEFT	equ	$81
SPRITES		equ	8

	section	program,code

; Starts the copper, with nothing to see yet.
init_display:
	movem.l	d0-d2/a0-a1,-(sp)
	lea	palette,a0
	lea	CUSTOM+COLOR00,a1
	moveq	#COLOUR_COUNT-1,d0
.colour:
	move.w	(a0)+,(a1)+
	dbf	d0,.colour

	lea	copper_pointers,a0
	move.w	#BPL1PTH,d1
	move.l	#screen_planes,d0
	moveq	#PLANES-1,d2
.plane:	bsr.s	add_copper_pointer
	add.l	#PLANE_BYTES,d0
	dbf	d2,.plane

	move.w	#SPR0PTH,d1
	move.l	#pointer_sprite,d0
	moveq	#SPRITES-1,d2
.sprite:
	bsr.s	add_copper_pointer
	move.l	#empty_sprite,d0
	dbf	d2,.sprite

	move.l	#copper_list,CUSTOM+COP1LC
	move.w	#SETCLR|DMAF_MASTER|DMAF_COPPER,CUSTOM+DMACON
	movem.l	(sp)+,d0-d2/a0-a1
	rts

; Writes at a0 the two moves that put address d0 in register d1. Steps a0 and d1 on.
add_copper_pointer:
	rept	2
	swap	d0			; the high word first
	move.w	d1,(a0)+
	move.w	d0,(a0)+
	addq.w	#2,d1
	endr
	rts

; Turns the picture on, between two frames.
show_display:
	bsr	wait_for_frame
	move.w	#SETCLR|DMAF_RASTER|DMAF_SPRITE,CUSTOM+DMACON
	rts

	section	chip_tables,data_c

copper_list:
	dc.w	DIWSTRT,(WINDOW_TOP<<8)|WINDOW_LEFT
	dc.w	DIWSTOP,((WINDOW_TOP+SCREEN_HEIGHT)<<8)|(WINDOW_LEFT+SCREEN_WIDTH-256)
	dc.w	DDFSTRT,$38
	dc.w	DDFSTOP,$d0
	dc.w	BPLCON0,(PLANES<<12)|$200
	dc.w	BPLCON1,0
	dc.w	BPLCON2,$24		; sprites in front
	dc.w	BPL1MOD,0
	dc.w	BPL2MOD,0
	dc.w	COLOR17,$001		; the pointer's edge, body and shaded side
	dc.w	COLOR17+2,$fff
	dc.w	COLOR17+4,$bdf
copper_pointers:
	dcb.l	(PLANES+SPRITES)*2,0
	dc.l	COPPER_END

empty_sprite:
	dc.w	0,0

	section	bitmaps,bss_c

screen_planes:	ds.b	PLANES*PLANE_BYTES	; one plane after another
