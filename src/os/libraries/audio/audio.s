; audio.device.

; The end of a call that has set up channels. By now they have had the time to fall silent.
start_channels:
	move.l	d0,-(sp)
	move.w	channelsToStart,d0
	eor.w	d0,channelsToStart
	lsl.w	#7,d0
	move.w	d0,CUSTOM+INTREQ
	or.w	#SETCLR,d0
	move.w	d0,CUSTOM+INTENA
	lsl.w	#1,d0
	lsr.w	#8,d0
	or.w	#SETCLR,d0
	move.w	d0,CUSTOM+DMACON
	move.l	(sp)+,d0
	rts

; a1: the channel. The host is called only near the end of a write, or if something waits for the end of a cycle.
audio_handler:
	move.w	channel_request(a1),INTREQ(a0)
	tst.b	channel_isAttended(a1)
	bne	host_cycle_ended
	move.w	channel_cyclesLeft(a1),d0
	beq.s	.done
	subq.w	#2,d0
	bls	host_cycle_ended
	subq.w	#1,channel_cyclesLeft(a1)
.done:	rts
