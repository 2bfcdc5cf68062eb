; The worst case for a terminal: 320x200 pixels of 16-colour tiles, all of which move in every frame.

ROW		equ	44			; bytes: the screen, a word to scroll into and a word to spare
TILE		equ	32			; pixels each way, after which the pattern repeats
PLANE		equ	ROW*(200+TILE)

		lea	$dff000,a6
		move.w	#$7fff,$09a(a6)		; INTENA
		move.w	#$7fff,$096(a6)		; DMACON
		lea	planes,a0
		moveq	#0,d7			; the plane
.plane:		moveq	#0,d1			; y
.row:		moveq	#0,d0			; x
.pixel:		bsr	colour_at
		btst	d7,d2
		sne	d2
		add.b	d2,d2
		addx.l	d3,d3
		addq.w	#1,d0
		cmp.w	#TILE,d0
		bne.s	.pixel
		moveq	#ROW/4-1,d0
.repeat:	move.l	d3,(a0)+
		dbf	d0,.repeat
		addq.w	#1,d1
		cmp.w	#200+TILE,d1
		bne.s	.row
		addq.w	#1,d7
		cmp.w	#4,d7
		bne.s	.plane

		lea	palette(pc),a0
		lea	$180(a6),a1		; COLOR00
		moveq	#15,d0
.colour:	move.w	(a0)+,(a1)+
		dbf	d0,.colour
		move.l	#$2c81f4c1,$08e(a6)	; DIWSTRT, DIWSTOP
		move.l	#$003000d0,$092(a6)	; DDFSTRT, DDFSTOP: a word early
		move.l	#$00020002,$108(a6)	; BPL1MOD, BPL2MOD
		move.w	#$4200,$100(a6)		; BPLCON0
		move.w	#$8300,$096(a6)		; DMACON: bitplanes

		moveq	#0,d7			; how far it has scrolled, both ways
scroll:		move.w	#$0020,$09c(a6)		; INTREQ: the vertical blank
.wait:		btst	#5,$01f(a6)
		beq.s	.wait
		addq.w	#1,d7
		and.w	#TILE-1,d7
		moveq	#15,d0
		move.w	d7,d1
		not.w	d1
		and.w	d1,d0
		mulu	#$11,d0
		move.w	d0,$102(a6)		; BPLCON1
		move.w	d7,d0
		mulu	#ROW,d0
		btst	#4,d7
		beq.s	.point
		addq.l	#2,d0
.point:		add.l	#planes,d0
		lea	$0e0(a6),a1		; BPL1PTH
		moveq	#3,d1
.pointer:	move.l	d0,(a1)+
		add.l	#PLANE,d0
		dbf	d1,.pointer
		bra.s	scroll

; d2: the colour at d0,d1. A tile is rings about its middle.
colour_at:	moveq	#TILE-1,d4
		and.w	d1,d4
		sub.w	#TILE/2,d4
		muls	d4,d4
		moveq	#-TILE/2,d2
		add.w	d0,d2
		muls	d2,d2
		add.w	d4,d2
		lsr.w	#5,d2
		rts

palette:	dc.w	$fe8,$fc5,$e93,$c62,$932,$521,$013,$025,$147,$269,$38b,$5ac,$282,$4a3,$7c4,$ae6

		section	planes,bss_c
planes:		ds.b	4*PLANE
