; Time, from CIA B. Its timer A counts the E clock and its timer B counts A's turns,
; which makes 32 bits with no interrupt. A moment is kept in these ticks, since a
; count of whole milliseconds would let an interval fall short by nearly one.

PAL_TICKS	equ	45401		; in 64 ms, rounded up
NTSC_TICKS	equ	45819

	org	$443000

init_timer:
	btst	#VPOSB_NTSC-8,VPOSR(a6)
	beq.s	.pal
	move.w	#NTSC_TICKS,ticks_in_64_ms
.pal:	lea	CIAB,a0
	move.b	#CIAICR_ALL,CIAICR(a0)
	moveq	#-1,d0
	move.b	d0,CIATALO(a0)
	move.b	d0,CIATAHI(a0)
	move.b	d0,CIATBLO(a0)
	move.b	d0,CIATBHI(a0)
	move.b	#CIACRF_START|CIACRF_LOAD|CIACRBF_COUNT_A,CIACRB(a0)
	move.b	#CIACRF_START|CIACRF_LOAD,CIACRA(a0)
	rts

; Returns the ticks since start-up in d0. Keeps all else.
read_timer:
	move.l	d1,-(sp)
.again:	move.b	CIAB+CIATBHI,d0
	lsl.w	#8,d0
	move.b	CIAB+CIATBLO,d0
	move.b	d0,d1
	swap	d0
	move.b	CIAB+CIATAHI,d0
	lsl.w	#8,d0
	move.b	CIAB+CIATALO,d0
	ror.w	#8,d0
	cmp.b	CIAB+CIATAHI,d0		; a byte may have carried between two reads
	bne.s	.again
	cmp.b	CIAB+CIATBLO,d1
	bne.s	.again
	ror.w	#8,d0
	not.l	d0			; the timers count down
	move.l	(sp)+,d1
	rts

; Returns "lo" until d2.w milliseconds have passed since the moment at a0. Keeps all but d2.
has_elapsed:
	move.l	d0,-(sp)
	mulu	ticks_in_64_ms(pc),d2
	lsr.l	#6,d2
	bsr.s	read_timer
	sub.l	(a0),d0
	cmp.l	d2,d0
	movem.l	(sp)+,d0		; which leaves the flags alone
	rts

; Turns the speed d2.w, from 100 down to 10, into a notch from 0 to 9. Keeps all else.
speed_notch:
	neg.w	d2
	addi.w	#100,d2
	ext.l	d2
	divu	#10,d2
	rts

ticks_in_64_ms:	dc.w	PAL_TICKS
