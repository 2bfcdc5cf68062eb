; What the programs share. Each starts with a6 at the custom chips, and counts its rounds in ROUNDS.

ROUNDS		equ	$400
COPPER		equ	$40000
PLANES		equ	$10000
PLANE		equ	40*256
BUFFER		equ	$30000

; Fills six planes with noise, and begins a copper list that shows them with d0 in BPLCON0. a4: where the list goes on.
begin_list:	lea	COPPER,a4
		move.w	#BPLCON0,(a4)+
		move.w	d0,(a4)+
		move.w	#BPL1PTH,d1
		move.l	#PLANES,d0
		moveq	#6-1,d2
.pointer:	bsr.s	move_pointer
		add.l	#PLANE,d0
		dbf	d2,.pointer
		lea	PLANES,a0
		move.w	#6*PLANE/2-1,d2
.noise:		bsr.s	random
		move.w	d0,(a0)+
		dbf	d2,.noise
		lea	COLOR00(a6),a0
		moveq	#32-1,d2
.colour:	bsr.s	random
		move.w	d0,(a0)+
		dbf	d2,.colour
		rts

; Adds two moves that put d0 in the register pair d1, and takes d1 to the next pair.
move_pointer:	bsr.w	.half
.half:		swap	d0
		move.w	d1,(a4)+
		move.w	d0,(a4)+
		addq.w	#2,d1
		rts

; d0: the next number of a sequence.
random:		add.l	#$9e3779b9,d0
		rol.l	#5,d0
		rts

; Ends the copper list and starts it, with the DMA channels of d0 as well.
show:		move.l	#$fffffffe,(a4)+
		clr.l	ROUNDS
		move.l	#$2c812cc1,DIWSTRT(a6)
		move.l	#$003800d0,DDFSTRT(a6)
		move.l	#$00000024,BPLCON1(a6)
		move.l	#0,BPL1MOD(a6)
		move.l	#COPPER,COP1LCH(a6)
		move.w	d0,COPJMP1(a6)
		or.w	#$8380,d0
		move.w	d0,DMACON(a6)
		rts

; Changes the planes for ever, as fast as the bus allows.
churn:		lea	PLANES,a0
		move.w	#PLANE/2-1,d1
.long:		add.l	d1,(a0)+
		dbf	d1,.long
		addq.l	#1,ROUNDS
		bra.s	churn
