; The inhabitants. Each walks to work, works, walks home, and there makes a tool.

TICK_FRAMES	equ	4		; they keep time by the display, however fast it is drawn
STRIDE		equ	CELL/32		; a tick's walk, along each axis
TASK_TICKS	equ	48
CLICK_RADIUS	equ	12		; how far from their waist a click may be, in pixels
WAIST		equ	7

; What they do, in order. The odd ones are done standing.
	rsreset
WALKING_OUT	rs.b	1
WORKING		rs.b	1
WALKING_HOME	rs.b	1
MAKING		rs.b	1
ACTIVITIES	rs.b	0

	rsset	PROP_BYTES
PERSON_WORK	rs.w	2		; x and z
PERSON_HOME	rs.w	2
PERSON_NAME	rs.l	1
PERSON_GENDER	rs.l	1
PERSON_TRADE	rs.l	1
PERSON_AGE	rs.w	1
PERSON_ACTIVITY	rs.w	1
PERSON_TICKS	rs.w	1		; spent on it so far
PERSON_TOOLS	rs.w	1
PERSON_BYTES	rs.b	0

	rsreset
GENDER_NOUN	rs.l	1
GENDER_POSES	rs.l	1

	rsreset
TRADE_NOUN	rs.l	1
TRADE_INK	rs.l	1
TRADE_DOINGS	rs.l	ACTIVITIES

; TEXT "words": the address of that string
TEXT	macro
	dc.l	.text\@
	pushsection
	section	strings,data
.text\@:
	dc.b	\1,0
	popsection
	endm

; PERSON name,gender,age,trade,home east,home south,work east,work south
PERSON	macro
	PROP	\5,\6,draw_cutout,0
	PLACE	\7,\8
	PLACE	\5,\6
	TEXT	\1
	dc.l	\2,\4
	dc.w	\3,WALKING_OUT,0,0
	endm

; TRADE noun,ink,work,craft
TRADE	macro
	TEXT	\1
	dc.l	\2
	TEXT	"OFF TO WORK"
	TEXT	\3
	TEXT	"GOING HOME"
	TEXT	\4
	endm

	section	program,code

toggle_pause:
	not.b	paused
	rts

; Lets the ticks pass that have come due. Uses d0-d4, a0 and a5.
pass_time:
	cmpi.w	#TICK_FRAMES,frames_due
	blo.s	.done
	subq.w	#TICK_FRAMES,frames_due
	tst.b	paused
	bne.s	pass_time
	lea	people,a5
.person:
	bsr.s	live
	lea	PERSON_BYTES(a5),a5
	cmpa.l	#people_end,a5
	bne.s	.person
	bra.s	pass_time
.done:	rts

; One tick in the life of the person at a5. Uses d0-d2 and a0.
live:	addq.w	#1,PERSON_TICKS(a5)
	move.w	PERSON_ACTIVITY(a5),d0
	btst	#0,d0
	beq.s	.walk
	cmpi.w	#TASK_TICKS,PERSON_TICKS(a5)
	blo.s	.done
	cmpi.w	#MAKING,d0
	bne.s	.next_activity
	addq.w	#1,PERSON_TOOLS(a5)
	bra.s	.next_activity

.walk:	add.w	d0,d0
	lea	PERSON_WORK(a5,d0.w),a0	; or PERSON_HOME
	movem.w	(a0),d0-d1
	sub.w	PROP_PLACE(a5),d0
	sub.w	PROP_PLACE+2(a5),d1
	CLAMP	#-STRIDE,#STRIDE,d0
	CLAMP	#-STRIDE,#STRIDE,d1
	add.w	d0,PROP_PLACE(a5)
	add.w	d1,PROP_PLACE+2(a5)
	or.w	d0,d1
	bne.s	.done
.next_activity:
	addq.w	#1,PERSON_ACTIVITY(a5)
	andi.w	#ACTIVITIES-1,PERSON_ACTIVITY(a5)
	clr.w	PERSON_TICKS(a5)
.done:	rts

; Poses and queues everyone. Uses d0-d4, a0 and a5.
queue_people:
	lea	people,a5
.person:
	moveq	#1,d0
	and.w	PERSON_ACTIVITY(a5),d0
	move.w	PERSON_TICKS(a5),d1
	lsr.w	#2,d1
	addx.w	d0,d0			; the other pose every second tick
	lsl.w	#2,d0
	movea.l	PERSON_GENDER(a5),a0
	movea.l	GENDER_POSES(a0),a0
	move.l	(a0,d0.w),PROP_MODEL(a5)
	movea.l	PERSON_TRADE(a5),a0
	move.l	TRADE_INK(a0),PROP_INK(a5)
	bsr	settle_prop
	bsr	queue_prop
	lea	PERSON_BYTES(a5),a5
	cmpa.l	#people_end,a5
	bne.s	.person
	rts

; Returns in a0 whoever is nearest to the pixel d0,d1, or 0 if nobody is near. Uses d2-d4 and a5.
find_person:
	suba.l	a0,a0
	moveq	#-1,d4
	lea	people,a5
.person:
	movem.w	PROP_PIXEL(a5),d2-d3
	sub.w	d0,d2
	sub.w	d1,d3
	subq.w	#WAIST,d3
	muls	d2,d2
	muls	d3,d3
	add.l	d3,d2
	cmpi.l	#CLICK_RADIUS*CLICK_RADIUS,d2
	bhi.s	.next
	cmp.l	d4,d2
	bhs.s	.next
	move.l	d2,d4
	movea.l	a5,a0
.next:	lea	PERSON_BYTES(a5),a5
	cmpa.l	#people_end,a5
	bne.s	.person
	rts

	section	tables,data

people:	PERSON	"ASTRID",woman,34,fisher,35,67,44,74
	PERSON	"BRAM",man,52,woodcutter,23,69,16,56
	PERSON	"CORIN",man,19,miner,46,46,43,34
	PERSON	"DAGNY",woman,27,farmer,37,54,55,51
	PERSON	"EDRIC",man,61,smith,63,49,73,68
people_end:

man:	TEXT	"MAN"
	dc.l	man_poses
woman:	TEXT	"WOMAN"
	dc.l	woman_poses

fisher:		TRADE	"FISHER",navy,"FISHING","MAKING A NET"
woodcutter:	TRADE	"WOODCUTTER",red,"FELLING FIRS","MAKING AN AXE"
miner:		TRADE	"MINER",blue,"DIGGING ORE","MAKING A PICK"
farmer:		TRADE	"FARMER",white,"HOEING","MAKING A HOE"
smith:		TRADE	"SMITH",maroon,"FORGING","MAKING TONGS"

	section	variables,bss

frames_due:	ds.w	1		; counted up by the vertical blank
paused:		ds.b	1
	even
