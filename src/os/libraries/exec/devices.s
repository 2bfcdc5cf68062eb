; The calls that go through a device's jump table. a1 is the request.

; \1: the function's offset
to_device	macro
	movem.l	a1/a6,-(sp)
	move.l	io_Device(a1),a6
	jsr	\1(a6)
	movem.l	(sp)+,a1/a6
	rts
	endm

close_device:	to_device	-12
begin_io:	to_device	-30
abort_io:	to_device	-36

open_device:
	bsr.s	.open
	move.b	io_Error(a1),d0
	ext.w	d0
	ext.l	d0
	rts
.open:	to_device	-6

do_io:	bsr.s	begin_io
	jmp	host_wait_io

; A vertical blank server. a1: a count of frames, and the routine to call when they are over.
count_down:
	subq.l	#1,(a1)+
	bne.s	.done
	move.l	(a1),a1
	jsr	(a1)
.done:	moveq	#0,d0
	rts
