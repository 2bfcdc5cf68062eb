; The map, which wraps both ways. It is painted once, into map_image, and the view is copied from there.

	org	$442000

paint_map:
	lea	map_canvas(pc),a1
	moveq	#-2,d1

; Paints canvas a1 from row d1 of the blocks downwards. Later tiles cover earlier ones.
paint_blocks:
.row:	moveq	#-1,d0
.block:	movem.w	d0-d1,-(sp)
	bsr.s	paint_block
	movem.w	(sp)+,d0-d1
	addq.w	#1,d0
	cmpi.w	#MAP_COLUMNS,d0
	ble.s	.block
	addq.w	#1,d1
	cmpi.w	#MAP_ROWS,d1
	ble.s	.row
	rts

; Turns a block's column and row in d0,d1 into the middle of the crossing at its top. Keeps all else.
block_position:
	add.w	d0,d0
	btst	#0,d1
	beq.s	.not_staggered
	addq.w	#1,d0
.not_staggered:
	muls	#BLOCK_WIDTH/2,d0
	muls	#BLOCK_ROW,d1
	rts

; Paints the block in column d0 and row d1, which may be just outside the map.
paint_block:
	move.w	d0,d2
	move.w	d1,d3
	wrap	MAP_COLUMNS,d2
	wrap	MAP_ROWS,d3
	mulu	#MAP_COLUMNS,d3
	add.w	d2,d3
	lsl.w	#2,d3
	lea	blocks(pc),a5
	move.l	(a5,d3.w),a5
	bsr.s	block_position
	addi.w	#HALF_ROW,d1		; a tile stands on its bottom corner

	moveq	#BLOCK_TILES-1,d3
.line:	moveq	#BLOCK_TILES-1,d2
.tile:	movem.w	d0-d3,-(sp)
	bsr.s	paint_tile
	movem.w	(sp)+,d0-d3
	addi.w	#TILE_PITCH/2,d0
	addi.w	#HALF_ROW,d1
	dbf	d2,.tile
	subi.w	#(BLOCK_TILES+1)*TILE_PITCH/2,d0
	subi.w	#(BLOCK_TILES-1)*HALF_ROW,d1
	dbf	d3,.line
	rts

; Paints the tile whose letter is at a5, with its bottom corner at d0,d1. Steps a5 on.
paint_tile:
	move.b	(a5)+,d2
	lea	legend(pc),a2
.find:	move.w	(a2)+,d3
	beq.s	.covered
	move.l	(a2)+,a0
	cmp.b	d2,d3
	bne.s	.find
	move.w	art_width(a0),d2
	lsr.w	#1,d2
	sub.w	d2,d0
	sub.w	art_height(a0),d1
	jmp	stamp
.covered:
	rts

map_canvas:
	dc.l	map_image
	dc.w	MAP_ROW_BYTES,0,MAP_WIDTH+MAP_MARGIN,MAP_HEIGHT+MAP_MARGIN

tile	macro
	dc.w	\1
	dc.l	\2_art
	endm

legend:
	tile	'.',street
	tile	'g',garden
	tile	'w',wheat
	tile	'p',paddy
	tile	'c',cherry
	tile	'e',elm
	tile	'b',blue_house
	tile	'r',red_house
	tile	'o',granary
	tile	'm',market
	tile	'T',pagoda
	tile	'L',pond
	tile	'P',palace
	dc.w	0

; The plans. A line of letters runs down to the right, and the next line lies to its
; left. '+' is covered by the large tile that follows. Walkers are drawn in front of
; everything, so tall things stand at the front, where they hide no street.
court:	dc.b	"....",".cec",".e++",".c+P"
temple:	dc.b	"....",".ebc",".rgg",".cgT"
park:	dc.b	"....",".ecg",".c++",".b+L"
homes:	dc.b	"....",".brb",".rcg",".bgr"
lanes:	dc.b	"....",".reb",".bgb",".crb"
bazaar:	dc.b	"....",".rbo",".b.m",".om."
farm:	dc.b	"....",".oww",".www",".wwb"
rice:	dc.b	"....",".epp",".ppp",".rpo"

blocks:
	dc.l	farm,lanes,court,homes
	dc.l	homes,park,temple,rice
	dc.l	temple,rice,park,bazaar
	dc.l	bazaar,lanes,homes,farm
	dc.l	court,farm,rice,lanes
	dc.l	park,bazaar,temple,homes
	dc.l	rice,homes,lanes,park
	dc.l	lanes,temple,court,bazaar
	dc.l	temple,park,bazaar,rice
	dc.l	farm,homes,court,lanes
	dc.l	homes,rice,farm,park
	dc.l	bazaar,temple,lanes,bazaar
