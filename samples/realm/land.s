; The land: two flat triangles, or facets, for each cell of the height map.

	rsreset
VERTEX_PIXEL	rs.w	2
VERTEX_DEPTH	rs.w	1
		rs.w	1
VERTEX_BYTES	rs.b	0

	rsset	QUEUED_BYTES
FACET_VERTICES	rs.l	3
FACET_INK	rs.l	1
FACET_BYTES	rs.b	0

; A cell's corners, as offsets in the height map
NW		equ	0
NE		equ	1
SW		equ	MAP_SIDE
SE		equ	MAP_SIDE+1

	section	program,code

; Makes the facets. The light is fixed, so their inks never change. Uses all registers.
build_land:
	lea	height_map,a0
	lea	facets,a5
	moveq	#MAP_SIDE-2,d7
.row:	moveq	#MAP_SIDE-2,d6
.cell:	moveq	#NW,d0			; fold it along the more level diagonal
	moveq	#SE,d1
	bsr.s	.steepness
	move.w	d0,d2
	moveq	#NE,d0
	moveq	#SW,d1
	bsr.s	.steepness
	lea	halves_nw_se,a1
	cmp.w	d0,d2
	ble.s	.fold
	lea	halves_ne_sw,a1
.fold:	bsr.s	add_facet
	bsr.s	add_facet
	addq.l	#1,a0
	dbf	d6,.cell
	addq.l	#1,a0
	dbf	d7,.row
	move.l	a5,facets_end
	rts
.steepness:
	move.b	(a0,d0.w),d0
	sub.b	(a0,d1.w),d0
	ext.w	d0
	muls	d0,d0
	rts

; Writes at a5 the half at a1 of the cell at a0, unless that is open sea.
; Steps a1 and a5 on. Uses d0-d3 and a2.
add_facet:
	moveq	#0,d2			; the sum of the heights
	moveq	#0,d3
	lea	FACET_VERTICES(a5),a2
	moveq	#3-1,d1
.corner:
	move.w	(a1)+,d0
	add.b	(a0,d0.w),d2
	or.b	(a0,d0.w),d3
	ext.l	d0
	add.l	a0,d0
	subi.l	#height_map,d0
	mulu	#VERTEX_BYTES,d0
	addi.l	#vertices,d0
	move.l	d0,(a2)+
	dbf	d1,.corner
	movem.w	(a1)+,d0-d1
	tst.b	d3
	bmi.s	.open_sea

	move.b	NE(a0,d0.w),d3		; the light is from the west-south-west
	sub.b	(a0,d0.w),d3
	add.b	d3,d3
	add.b	(a0,d1.w),d3
	sub.b	SW(a0,d1.w),d3
	ext.w	d3
	ext.l	d3
	lea	grounds-GROUND_BYTES,a2
.ground:
	lea	GROUND_BYTES(a2),a2
	cmp.w	GROUND_UP_TO(a2),d2
	bgt.s	.ground
	divs	GROUND_SOFTNESS(a2),d3
	addq.w	#SHADES/2,d3
	CLAMP	#0,#SHADES-1,d3
	lsl.w	#2,d3
	move.l	GROUND_INKS(a2,d3.w),FACET_INK(a5)
	move.l	#draw_facet,QUEUED_DRAW(a5)
	lea	FACET_BYTES(a5),a5
.open_sea:
	rts

; Projects the map's points and queues its facets. Uses all registers.
queue_land:
	lea	height_map,a0
	lea	vertices,a1
	move.w	#-MAP_EDGE,d7
.row:	move.w	#-MAP_EDGE,d6
.point:	moveq	#0,d2
	move.b	(a0)+,d2
	bmi.s	.next_point
	lsl.w	#HEIGHT_SHIFT,d2
	move.w	d6,d0
	move.w	d7,d1
	bsr	project
	movem.w	d0-d2,(a1)
.next_point:
	addq.l	#VERTEX_BYTES,a1
	addi.w	#CELL,d6
	cmpi.w	#MAP_EDGE,d6
	ble.s	.point
	addi.w	#CELL,d7
	cmpi.w	#MAP_EDGE,d7
	ble.s	.row

	lea	facets,a5
	movea.l	facets_end,a4
.facet:	movem.l	FACET_VERTICES(a5),a0-a2
	move.w	VERTEX_DEPTH(a0),d2	; the first corner is the square one: this is near the middle
	add.w	d2,d2
	add.w	VERTEX_DEPTH(a1),d2
	add.w	VERTEX_DEPTH(a2),d2
	lsr.w	#2,d2
	bsr	enqueue
	lea	FACET_BYTES(a5),a5
	cmpa.l	a4,a5
	bne.s	.facet
	rts

draw_facet:
	movem.l	FACET_VERTICES(a5),a2-a4/a6
	lea	corners,a1
	move.l	(a2),(a1)+
	move.l	(a3),(a1)+
	move.l	(a4),(a1)+
	bra	draw_polygon

; Returns in d2 the height at x = d0, z = d1, blended from the corners of its cell. Uses d0-d4 and a0.
ground_height:
	addi.w	#MAP_EDGE,d0		; the cell in the high byte, and the place in it in the low
	addi.w	#MAP_EDGE,d1
	move.w	d1,d2
	lsr.w	#8,d2
	mulu	#MAP_SIDE,d2
	move.w	d0,d3
	lsr.w	#8,d3
	add.w	d3,d2
	lea	height_map,a0
	adda.w	d2,a0
	bsr.s	.along_edge
	move.w	d2,d4
	lea	SW(a0),a0
	bsr.s	.along_edge
	sub.w	d4,d2
	move.b	d1,d3
	muls	d3,d2
	asr.l	#8,d2
	add.w	d4,d2
	asr.w	#8-HEIGHT_SHIFT,d2
	rts
.along_edge:				; in 256ths of the map's heights
	move.b	NE(a0),d2
	sub.b	(a0),d2
	ext.w	d2
	moveq	#0,d3
	move.b	d0,d3
	muls	d3,d2
	move.b	(a0),d3
	lsl.w	#8,d3
	add.w	d3,d2
	moveq	#0,d3
	rts

	section	tables,data

; A half is its corners, clockwise from the square one, and then
; where its east-west side and its north-south side begin.
halves_nw_se:	dc.w	NE,SE,NW,NW,NE
		dc.w	SW,NW,SE,SW,NW
halves_ne_sw:	dc.w	NW,NE,SW,NW,NW
		dc.w	SE,SW,NE,SW,NE

	section	variables,bss

vertices:	ds.b	MAP_SIDE*MAP_SIDE*VERTEX_BYTES
facets:		ds.b	2*MAP_SIDE*MAP_SIDE*FACET_BYTES
facets_end:	ds.l	1
