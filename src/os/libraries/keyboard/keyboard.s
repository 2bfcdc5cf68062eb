; keyboard.device.

CIAA_SDR	equ	$bfec01
CIAA_CRA	equ	$bfee01
CIACRAB_SPMODE	equ	6

; Tells the keyboard that its code has arrived, with a pulse of 85 microseconds. The code stays in the CIA.
keyboard_handler:
	moveq	#0,d0
	move.b	CIAA_SDR,d0
	bset	#CIACRAB_SPMODE,CIAA_CRA
	not.b	d0
	ror.b	#1,d0
	moveq	#58,d1
.hold:	dbf	d1,.hold
	bclr	#CIACRAB_SPMODE,CIAA_CRA
	move.w	d0,-(sp)
	jsr	host_key
	moveq	#0,d0
	move.w	(sp)+,d0
	move.l	keyListener+is_Code,d1
	beq.s	.done
	move.l	d1,a5
	move.l	keyListener+is_Data,a1
	jmp	(a5)
.done:	rts
