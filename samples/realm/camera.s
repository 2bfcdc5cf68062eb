; The camera, and the projection from the world to the screen.
;
; In the world x runs east and z south from the middle of the map, and height
; runs up from the sea. The camera is level and its picture is shifted down,
; so what is upright stays upright.

CELL		equ	256		; the side of one square of the map
DISTANCE	equ	16*CELL		; from the camera to the place that it looks at
ALTITUDE	equ	6*CELL
SEA_ROW		equ	2*CELL	; how far the horizon is drawn above that place
CENTRE_X	equ	VIEW_WIDTH/2	; where that place is on the screen
CENTRE_Y	equ	151

TURN		equ	32		; angles in a circle
ZOOM_STEP	equ	3*256		; zoom is pixels to a cell, in 256ths
MIN_ZOOM	equ	5*ZOOM_STEP
MAX_ZOOM	equ	MIN_ZOOM+4*ZOOM_STEP
SCROLL_STEP	equ	CELL
SCROLL_LIMIT	equ	2*SCROLL_STEP

; A setting glides to its goal, by at most its pace in each picture.
	rsreset
SETTING_NOW	rs.w	1
SETTING_GOAL	rs.w	1
SETTING_PACE	rs.w	1
SETTING_BYTES	rs.b	0

; CLAMP low,high,register
CLAMP	macro
	cmp.w	\1,\3
	bge.s	.above\@
	move.w	\1,\3
.above\@:
	cmp.w	\2,\3
	ble.s	.below\@
	move.w	\2,\3
.below\@:
	endm

; Makes a word of a product with a sine or cosine.
UNSCALE	macro
	lsl.l	#2,\1
	swap	\1
	endm

	section	program,code

; The buttons' actions. They use d0-d3.
rotate_left:
	subq.w	#TURN/8,camera_angle+SETTING_GOAL
	rts

rotate_right:
	addq.w	#TURN/8,camera_angle+SETTING_GOAL
	rts

zoom_in:
	move.w	#ZOOM_STEP,d0
	bra.s	zoom_by
zoom_out:
	move.w	#-ZOOM_STEP,d0
zoom_by:
	add.w	camera_zoom+SETTING_GOAL,d0
	CLAMP	#MIN_ZOOM,#MAX_ZOOM,d0
	move.w	d0,camera_zoom+SETTING_GOAL
	rts

scroll_up:
	moveq	#TURN/2,d0
	bra.s	scroll
scroll_left:
	moveq	#-TURN/4,d0
	bra.s	scroll
scroll_right:
	moveq	#TURN/4,d0
	bra.s	scroll
scroll_down:
	moveq	#0,d0
scroll:	add.w	camera_angle+SETTING_GOAL,d0
	bsr.s	sine_and_cosine
	move.w	camera_x+SETTING_GOAL,d2
	bsr.s	.along
	move.w	d2,camera_x+SETTING_GOAL
	move.w	d1,d0
	move.w	camera_z+SETTING_GOAL,d2
	bsr.s	.along
	move.w	d2,camera_z+SETTING_GOAL
	rts
.along:	muls	#SCROLL_STEP,d0
	addi.l	#16384/2,d0		; rounded, so that a step back undoes it
	UNSCALE	d0
	add.w	d0,d2
	CLAMP	#-SCROLL_LIMIT,#SCROLL_LIMIT,d2
	rts

; Returns in d0 and d1 those of the angle d0, in 16384ths.
sine_and_cosine:
	andi.w	#TURN-1,d0
	add.w	d0,d0
	move.w	.sines+TURN/4*2(pc,d0.w),d1
	move.w	.sines(pc,d0.w),d0
	rts
.sines:	dc.w	0,3196,6270,9102,11585,13623,15137,16069
	dc.w	16384,16069,15137,13623,11585,9102,6270,3196
	dc.w	0,-3196,-6270,-9102,-11585,-13623,-15137,-16069
	dc.w	-16384,-16069,-15137,-13623,-11585,-9102,-6270,-3196
	dc.w	0,3196,6270,9102,11585,13623,15137,16069

; Glides each setting on, and works out what follows from them. Uses d0-d3 and a0.
move_camera:
	lea	camera_angle,a0
	moveq	#SETTINGS-1,d3
.setting:
	move.w	SETTING_GOAL(a0),d0
	sub.w	(a0),d0
	move.w	SETTING_PACE(a0),d2
	move.w	d2,d1
	neg.w	d1
	CLAMP	d1,d2,d0
	add.w	d0,(a0)
	addq.l	#SETTING_BYTES,a0
	dbf	d3,.setting

	move.w	camera_angle,d0
	bsr	sine_and_cosine
	movem.w	d0-d1,camera_sine
	move.w	camera_zoom,d0
	mulu	#DISTANCE,d0
	move.l	d0,focal_length
	move.w	#ALTITUDE,d0
	bsr.s	.row_above_centre
	move.w	d0,eye_level
	move.w	#SEA_ROW,d0
	bsr.s	.row_above_centre
	move.w	d0,horizon
	rts
.row_above_centre:
	mulu	camera_zoom,d0
	swap	d0
	neg.w	d0
	addi.w	#CENTRE_Y,d0
	rts

; Projects the point x = d0, z = d1 at height d2. Returns its pixel in d0,d1,
; its depth in d2, and in d3 the zoom at that depth. Uses d4.
project:
	sub.w	camera_x(pc),d0
	sub.w	camera_z(pc),d1
	move.w	d0,d3
	move.w	d1,d4
	muls	camera_cosine(pc),d0
	muls	camera_sine(pc),d4
	sub.l	d4,d0
	UNSCALE	d0			; to the right
	muls	camera_sine(pc),d3
	muls	camera_cosine(pc),d1
	add.l	d3,d1
	UNSCALE	d1			; towards the camera
	move.w	#DISTANCE,d4
	sub.w	d1,d4
	move.l	focal_length(pc),d3
	divu	d4,d3
	muls	d3,d0
	swap	d0
	addi.w	#CENTRE_X,d0
	move.w	#ALTITUDE,d1
	sub.w	d2,d1
	muls	d3,d1
	swap	d1
	add.w	eye_level(pc),d1
	move.w	d4,d2
	rts

; These are here, and not in a data section, for project to reach them quickly.
camera_angle:	dc.w	1,1,1
camera_zoom:	dc.w	MIN_ZOOM+2*ZOOM_STEP,MIN_ZOOM+2*ZOOM_STEP,ZOOM_STEP/2
camera_x:	dc.w	0,0,SCROLL_STEP/2
camera_z:	dc.w	0,0,SCROLL_STEP/2
SETTINGS	equ	(*-camera_angle)/SETTING_BYTES

camera_sine:	ds.w	1
camera_cosine:	ds.w	1
focal_length:	ds.l	1
eye_level:	ds.w	1		; the row at which level lines meet
horizon:	ds.w	1		; the row at which the sea ends
