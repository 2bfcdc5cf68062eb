; The simulation clock, and the walkers that it moves.
;
; Every street is one-way, and the walkers of crossing streets are half a block out
; of step. So no two ever meet, and each can be redrawn with no thought for the others.

MAX_WALKERS	equ	2*MAP_COLUMNS*MAP_ROWS
WALKER_FOOT_X	equ	8		; in its picture
WALKER_FOOT_Y	equ	WALKER_HEIGHT-3

	org	$537100
; Returns "lo" until table[(100 - speed) / 10] + 2 ms have passed since the last tick.
sim_tick_due:
	move.w	game_speed,d2
	jsr	speed_notch
	add.w	d2,d2
	move.w	tick_table(pc,d2.w),d2
	addq.w	#2,d2
	lea	last_tick(pc),a0
	jmp	has_elapsed

; That of Caesar III and Pharaoh, as their open re-implementations record it.
tick_table:	dc.w	0,20,35,55,80,110,160,240,350,500
last_tick:	ds.l	1

	org	$5371a0
sim_tick:
	jsr	read_timer
	move.l	d0,last_tick
	st	walkers_are_stale
	lea	walkers(pc),a5
.walker:
	movem.w	(a5),d0-d3
	add.w	d2,d0
	add.w	d3,d1
	bsr.s	put_walker
	cmpa.l	end_of_walkers(pc),a5
	blo.s	.walker
	rts

; Puts walker a5 at d0,d1, or where that wraps to, and steps a5 on. Keeps d2-d7.
put_walker:
	wrap	MAP_WIDTH,d0
	wrap	MAP_HEIGHT,d1
	movem.w	d0-d1,(a5)
	lea	walker_size(a5),a5
	rts

; Gives each block a walker on each of its two streets, but for some gaps.
place_walkers:
	lea	walkers(pc),a5
	moveq	#0,d7			; the next walker's kind
	moveq	#MAP_ROWS-1,d6
.row:	moveq	#MAP_COLUMNS-1,d5
.block:	moveq	#2,d2			; down to the right, from the crossing
	moveq	#0,d4
	bsr.s	add_walker
	moveq	#-2,d2			; down to the left, from half way
	moveq	#BLOCK_ROW/2,d4
	bsr.s	add_walker
	dbf	d5,.block
	dbf	d6,.row
	move.l	a5,end_of_walkers
	rts

; Adds at a5 a walker of kind d7 to the street of block d5,d6 that runs d2 pixels
; sideways for each one down, d4 ticks along it. Steps d7 and a5 on. Keeps d5 and d6.
add_walker:
	addq.w	#1,d7
	cmpi.w	#WALKER_KINDS,d7
	blo.s	.present
	moveq	#-1,d7			; a gap
	rts
.present:
	move.w	#WALKER_ARTS*art_size,d0
	mulu	d7,d0
	addi.l	#walker_kinds,d0
	move.l	d0,walker_arts(a5)
	move.w	d5,d0
	move.w	d6,d1
	jsr	block_position
	moveq	#1,d3
	movem.w	d2-d3,walker_dx(a5)

	move.w	d2,d3			; x - d2 * y is the same all along a street
	muls	d1,d3
	sub.w	d0,d3
	andi.w	#BLOCK_WIDTH,d3
	beq.s	.heading_known		; every other street runs the other way
	neg.w	walker_dx(a5)
	neg.w	walker_dy(a5)
.heading_known:
	add.w	d4,d1
	muls	d2,d4
	add.w	d4,d0
	subq.w	#WALKER_FOOT_X,d0
	subi.w	#WALKER_FOOT_Y,d1
	bra	put_walker

end_of_walkers:	ds.l	1

	org	$537400
walkers:	ds.b	MAX_WALKERS*walker_size
