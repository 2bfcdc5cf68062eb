; iffparse.library.

DOS_READ	equ	-42
DOS_WRITE	equ	-48
DOS_SEEK	equ	-66
IFF_HOOK_ENTRY	equ	8

; a0: handle, d0: control. The host takes one step at a time, and each answers as a handler does.
iffparse_ParseIFF:
	movem.l	d2/a2-a3,-(sp)
	move.l	a0,a3
	move.l	d0,d2
	moveq	#1,d1			; the first step of this call
.step:	jsr	host_parse_step
	moveq	#0,d1
	tst.l	d0
	beq.s	.step
	cmp.l	#IFF_RETURN2CLIENT,d0
	bne.s	.done
	moveq	#0,d0
.done:	movem.l	(sp)+,d2/a2-a3
	rts

; Gives the stream each command of the plan of the handle that is on the stack. Returns d0 as it is, or an error.
follow_plan:
	movem.l	d0/a2-a3,-(sp)
	move.l	3*4(sp),a2
	lea	iff_Plan(a2),a3
.next:	tst.l	(a3)
	bmi.s	.done
	move.l	iff_Hook(a2),a0
	move.l	a3,a1
	bsr.s	call_iff_hook
	lea	STREAM_COMMAND_BYTES(a3),a3
	tst.l	d0
	beq.s	.next
	move.l	-STREAM_COMMAND_BYTES(a3),d1
	beq.s	.failed			; IFFCMD_INIT has errors of its own
	moveq	#IFFERR_READ+IFFCMD_READ,d0	; the errors are in the order of the commands
	sub.l	d1,d0
.failed:
	move.l	d0,(sp)
.done:	movem.l	(sp)+,d0/a2-a3
	addq.l	#4,sp
	tst.l	d0
	rts

close_iff_again:
	move.l	(sp)+,a0
	jmp	-48(a6)			; CloseIFF

call_iff_hook:
	move.l	IFF_HOOK_ENTRY(a0),-(sp)
	rts

dos_stream_hook:
	dc.l	0,0,.entry,0,0
.entry:	movem.l	d2-d3/a6,-(sp)
	lea	dos_base,a6
	move.l	(a2),d1
	movem.l	(a1),d0/d2-d3
	subq.l	#IFFCMD_READ,d0
	bmi.s	.well
	beq.s	.read
	subq.l	#1,d0
	beq.s	.write
	move.l	d3,d2
	moveq	#0,d3			; OFFSET_CURRENT
	jsr	DOS_SEEK(a6)
	tst.l	d0
	bmi.s	.done
.well:	moveq	#0,d0
	bra.s	.done
.write:	jsr	DOS_WRITE(a6)
	bra.s	.moved
.read:	jsr	DOS_READ(a6)
.moved:	sub.l	d3,d0
.done:	movem.l	(sp)+,d2-d3/a6
	rts
