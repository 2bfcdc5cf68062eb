; Sizes, colours and structures. Every bitmap has four planes, interleaved row by row.

SCREEN_WIDTH	equ	320		; the display, which is a window on the surface
SCREEN_HEIGHT	equ	200
LARGEST_WIDTH	equ	1024
LARGEST_HEIGHT	equ	768
LAST_MODE	equ	3
PLANES		equ	4

POINTER_START_X	equ	SCREEN_WIDTH/2
POINTER_START_Y	equ	SCREEN_HEIGHT/2

TILE_WIDTH	equ	62
TILE_PITCH	equ	TILE_WIDTH+2
HALF_ROW	equ	16
BLOCK_TILES	equ	4		; along each side: a street, then three plots
BLOCK_WIDTH	equ	BLOCK_TILES*TILE_PITCH
BLOCK_ROW	equ	BLOCK_TILES*HALF_ROW	; from a row of blocks to the next, which is staggered
MAP_COLUMNS	equ	4		; in blocks
MAP_ROWS	equ	12
MAP_WIDTH	equ	MAP_COLUMNS*BLOCK_WIDTH
MAP_HEIGHT	equ	MAP_ROWS*BLOCK_ROW
MAP_MARGIN	equ	32		; repeats the far side, so that no walker stands on a seam
MAP_ROW_BYTES	equ	(MAP_WIDTH+MAP_MARGIN)/8

ART_POOL_BYTES	equ	96*1024
INTERRUPTS_ON	equ	$2000		; the status register: supervisor mode, no level masked
END_OF_LIST	equ	-1

; The colours that code uses. copper.s has all sixteen.
INK		equ	0
DARK_RED	equ	7
RED		equ	8
GOLD		equ	9
AMBER		equ	10
NAVY		equ	11
BLUE		equ	12
GLINT		equ	13
WHITE		equ	15

; A bitmap, and the part of it that may be drawn in. That begins at its left edge.
		rsreset
canvas_base	rs.l	1
canvas_row	rs.w	1		; bytes in one row of one plane
canvas_top	rs.w	1
canvas_right	rs.w	1
canvas_bottom	rs.w	1
canvas_size	rs.b	0

; A picture with a mask. unpack_art fills in all but the first two fields.
		rsreset
art_text	rs.l	1
art_shift	rs.w	1		; clear pixels to add on the left
art_width	rs.w	1		; a multiple of 16
art_height	rs.w	1
art_image	rs.l	1
art_mask	rs.l	1
art_size	rs.b	0

		rsreset
walker_x	rs.w	1		; the top left of its picture, in the map
walker_y	rs.w	1
walker_dx	rs.w	1		; what a tick adds
walker_dy	rs.w	1
walker_arts	rs.l	1		; a picture for each even x in a word
walker_size	rs.b	0

; wrap SIZE,Dn brings a word that is less than SIZE outside 0 to SIZE-1 back inside.
wrap	macro
	cmpi.w	#\1,\2
	blo.s	.inside\@
	bge.s	.beyond\@
	addi.w	#2*\1,\2
.beyond\@:
	subi.w	#\1,\2
.inside\@:
	endm

; at_least LIMIT,Dn and at_most LIMIT,Dn, for signed words
at_least macro
	cmp.w	\1,\2
	bge.s	.fits\@
	move.w	\1,\2
.fits\@:
	endm

at_most	macro
	cmp.w	\1,\2
	ble.s	.fits\@
	move.w	\1,\2
.fits\@:
	endm

; locate ROW_BYTES,X,Y,An steps An from a bitmap's start to the word of X,Y. Uses d7.
locate	macro
	move.w	\3,d7
	mulu	\1,d7
	lsl.l	#2,d7			; times PLANES
	adda.l	d7,\4
	move.w	\2,d7
	lsr.w	#3,d7
	adda.w	d7,\4
	endm

wait_for_blitter macro
.busy\@:
	btst	#DMAB_BLTDONE-8,DMACONR(a6)
	bne.s	.busy\@
	endm
