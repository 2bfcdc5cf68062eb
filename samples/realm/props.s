; Props are what stands on the land. A solid has corners in the world and
; turns with it. A cutout is flat, and always faces the camera.

MODEL_UNIT	equ	13		; about a pixel, at the first zoom
PROP_LEAD	equ	CELL*7/8	; it is drawn this much nearer, so after the ground under it
PROP_REACH	equ	48		; no prop is more pixels than this from its foot sideways
MAX_POINTS	equ	16

	rsset	QUEUED_BYTES
PROP_MODEL	rs.l	1
PROP_PLACE	rs.w	2		; x and z
PROP_HEIGHT	rs.w	1
PROP_PIXEL	rs.w	2		; of its foot, in the last picture
PROP_ZOOM	rs.w	1		; pixels to a unit of its model, in 256ths
PROP_INK	rs.l	1		; for a cutout's faces in OWN_INK
PROP_BYTES	rs.b	0

OWN_INK		equ	0

; PLACE east,south: in tenths of a cell from the map's corner
PLACE	macro
	dc.w	\1*CELL/10-MAP_EDGE,\2*CELL/10-MAP_EDGE
	endm

; PROP east,south,routine,model
PROP	macro
	dc.l	0,\3,\4
	PLACE	\1,\2
	ds.b	PROP_BYTES-PROP_HEIGHT
	endm

; FACE ink,<numbers>: a solid's points, or a cutout's x and y, clockwise
FACE	macro
	dc.w	(.end\@-*-6)/2-1
	dc.l	\1
	dc.w	\2
.end\@:
	endm

	section	program,code

; Uses d0-d4, a0 and a5.
settle_scenery:
	lea	scenery,a5
.prop:	bsr.s	settle_prop
	lea	PROP_BYTES(a5),a5
	cmpa.l	#scenery_end,a5
	bne.s	.prop
	rts

; Stands the prop at a5 on the ground. Uses d0-d4 and a0.
settle_prop:
	movem.w	PROP_PLACE(a5),d0-d1
	bsr	ground_height
	move.w	d2,PROP_HEIGHT(a5)
	rts

; Uses d0-d4, a0 and a5.
queue_scenery:
	lea	scenery,a5
.prop:	bsr.s	queue_prop
	lea	PROP_BYTES(a5),a5
	cmpa.l	#scenery_end,a5
	bne.s	.prop
	rts

; Queues the prop at a5, unless it is far to one side. Uses d0-d4 and a0.
queue_prop:
	movem.w	PROP_PLACE(a5),d0-d2
	bsr	project
	mulu	#MODEL_UNIT,d3
	lsr.l	#8,d3
	movem.w	d0-d1/d3,PROP_PIXEL(a5)
	subi.w	#PROP_LEAD,d2
	addi.w	#PROP_REACH,d0
	cmpi.w	#VIEW_WIDTH+2*PROP_REACH,d0
	blo	enqueue
	rts

; A solid's model is the number of its points, the x, z and height of each, and its faces.
draw_solid:
	movea.l	PROP_MODEL(a5),a4
	lea	solid_pixels,a1
	move.w	(a4)+,d7
	bra.s	.next_point
.point:	movem.w	(a4)+,d0-d2
	muls	#MODEL_UNIT,d0
	muls	#MODEL_UNIT,d1
	muls	#MODEL_UNIT,d2
	add.w	PROP_PLACE(a5),d0
	add.w	PROP_PLACE+2(a5),d1
	add.w	PROP_HEIGHT(a5),d2
	bsr	project
	move.w	d0,(a1)+
	move.w	d1,(a1)+
.next_point:
	dbf	d7,.point

	move.w	(a4)+,d7
.face:	movea.l	(a4)+,a6
	lea	solid_pixels,a0
	lea	corners,a1
.corner:
	move.w	(a4)+,d0
	lsl.w	#2,d0
	move.l	(a0,d0.w),(a1)+
	dbf	d7,.corner
	move.l	a4,-(sp)
	bsr	draw_polygon
	movea.l	(sp)+,a4
	move.w	(a4)+,d7
	bpl.s	.face
	rts

; A cutout's model is only its faces, with y running down to 0 at its foot.
draw_cutout:
	movea.l	PROP_MODEL(a5),a4
	move.w	(a4)+,d7
.face:	move.l	(a4)+,d0
	bne.s	.inked
	move.l	PROP_INK(a5),d0
.inked:	movea.l	d0,a6
	lsr.w	#1,d7
	movem.w	PROP_PIXEL(a5),d1-d3
	lea	corners,a1
.corner:
	move.w	(a4)+,d0
	muls	d3,d0
	asr.l	#8,d0
	add.w	d1,d0
	move.w	d0,(a1)+
	move.w	(a4)+,d0
	muls	d3,d0
	asr.l	#8,d0
	add.w	d2,d0
	move.w	d0,(a1)+
	dbf	d7,.corner
	movem.l	a4-a5,-(sp)
	bsr	draw_polygon
	movem.l	(sp)+,a4-a5
	move.w	(a4)+,d7
	bpl.s	.face
	rts

	section	variables,bss

solid_pixels:	ds.w	MAX_POINTS*2
