; What WHDLoad does on the 68000: waiting, and the interrupts for which a game has no handler of its own.

SLAVE_PRA	equ	$bfe001
SLAVE_ICR	equ	$bfed01

slave_quits:
	moveq	#0,d0
	jmp	host_exit

; \1: the level's bits in INTREQ
slave_ignores	macro
	move.w	#\1,CUSTOM+INTREQ
	rte
	endm

slave_level_1:	slave_ignores	$0007
slave_level_3:	slave_ignores	$0070
slave_level_4:	slave_ignores	$0780
slave_level_5:	slave_ignores	$1800
slave_level_6:	tst.b	$bfdd00		; CIA B's ICR
		slave_ignores	$2000

; Answers the keyboard, and ends the game at its quit key.
slave_level_2:
	move.l	d0,-(sp)
	btst	#3,SLAVE_ICR
	beq.s	.done
	move.b	CIAA_SDR,d0
	not.b	d0
	ror.b	#1,d0
	cmp.b	slaveQuitKey,d0
	beq.s	slave_quits
	moveq	#SLAVE_NO_KEYBOARD,d0
	and.w	slaveFlags,d0
	bne.s	.done
	bset	#CIACRAB_SPMODE,CIAA_CRA
	moveq	#60,d0
.hold:	dbf	d0,.hold
	bclr	#CIACRAB_SPMODE,CIAA_CRA
.done:	move.l	(sp)+,d0
	move.w	#$0008,CUSTOM+INTREQ
slave_goes_on:
	rte

; The end of Delay, with the frames to wait on the stack. A key ends it early, and so does a button once it is let go.
slave_waits:
	movem.l	d0-d2,-(sp)
	move.w	#$ff00,CUSTOM+POTGO
	move.b	CIAA_SDR,d1
	moveq	#0,d2			; the beam's top bit, which falls once in a frame
.look:	tst.l	12(sp)
	beq.s	.let_go
	move.b	CIAA_SDR,d0
	cmp.b	d0,d1
	beq.s	.buttons
	move.b	d0,d1
	lsr.b	#1,d0			; set for a key that goes down
	bcs.s	.let_go
.buttons:
	bsr.s	.pressed
	bne.s	.let_go
	moveq	#1,d0
	and.w	CUSTOM+VPOSR,d0
	exg	d0,d2
	cmp.w	d2,d0
	bls.s	.look
	subq.l	#1,12(sp)
	bra.s	.look
.let_go:
	bsr.s	.pressed
	bne.s	.let_go
	movem.l	(sp)+,d0-d2
	addq.l	#4,sp
	rts
.pressed:
	move.w	CUSTOM+POTGOR,d0
	move.b	SLAVE_PRA,d0
	not.w	d0
	and.w	#$55c0,d0
	rts
