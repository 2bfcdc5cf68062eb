; input.device.

FIRE_LINES	equ	$c0
POT_LINES	equ	$5500

input_task:
	move.l	execBase,a6
	move.l	#INPUT_SIGNAL,d0
	bsr	exec_Wait
.event:	jsr	host_next_event
	beq.s	input_task
	move.l	inputHandlers,a2
.handler:
	move.l	(a2),-(sp)		; handlers may change any register
	beq.s	.passed
	move.l	d0,a0
	movem.l	is_Data(a2),a1/a5
	move.l	execBase,a6
	jsr	(a5)
	move.l	(sp)+,a2
	tst.l	d0
	bne.s	.handler
	bra.s	.event
.passed:
	addq.l	#4,sp
	bra.s	.event

; A vertical blank server that calls the host only if a game port has changed. a1: what they last showed.
watch_ports:
	move.l	JOY0DAT(a0),d0
	move.w	POTGOR(a0),d1
	move.b	$bfe001,d1
	and.w	#POT_LINES|FIRE_LINES,d1
	cmp.l	(a1),d0
	bne.s	.changed
	cmp.w	4(a1),d1
	beq.s	.done
.changed:
	move.l	d0,(a1)+
	move.w	d1,(a1)
	jsr	host_ports_changed
.done:	moveq	#0,d0
	rts
