; graphics.library. The calls that wait keep every register.

LACE_BIT	equ	2
STANDARD_TOP	equ	$2c
vp_DHeight	equ	26
vp_DyOffset	equ	30
vp_Modes	equ	32
gb_Modes	equ	158
gb_VBCounter	equ	496
bn_function	equ	4
bn_stat		equ	8
bn_beamsync	equ	12
bn_cleanup	equ	14
CLEANUP_BIT	equ	6
LEVEL_3_VECTOR	equ	$6c
INTF_VERTICAL_BLANK	equ	$20
DMAB_BLTDONE	equ	6		; in DMACONR's high byte

graphics_WaitBlit:
	tst.b	CUSTOM+DMACONR
.busy:	btst	#DMAB_BLTDONE,CUSTOM+DMACONR
	bne.s	.busy
	rts

; Returns the beam's line in d0. It changes d2.
beam_line:
	move.w	CUSTOM+VPOSR,d2
	move.w	d2,d0
	lsl.w	#8,d0
	move.b	CUSTOM+VHPOSR,d0
	cmp.w	CUSTOM+VPOSR,d2		; the line number comes in two halves
	bne.s	beam_line
	and.w	#$1ff,d0
	rts

; Returns once the beam has reached line d1, or the next frame has begun.
wait_for_line:
	movem.l	d0/d2-d3,-(sp)
	moveq	#0,d0
.later:	move.w	d0,d3
	bsr.s	beam_line
	cmp.w	d3,d0
	blo.s	.done
	cmp.w	d1,d0
	blt.s	.later
.done:	movem.l	(sp)+,d0/d2-d3
	rts

; a0: ViewPort. If the beam has passed its bottom, it waits for that in the next frame.
graphics_WaitBOVP:
	cmp.w	#$400,a0
	blo.s	graphics_WaitTOF
	movem.l	d0-d2,-(sp)
	move.w	vp_DyOffset(a0),d1
	add.w	vp_DHeight(a0),d1
	btst	#LACE_BIT,vp_Modes+1(a0)
	beq.s	.lines
	asr.w	#1,d1
.lines:	add.w	#STANDARD_TOP,d1
	bsr.s	beam_line
	cmp.w	d1,d0
	blt.s	.wait
	bsr	graphics_WaitTOF
.wait:	bsr.s	wait_for_line
	movem.l	(sp)+,d0-d2
	rts

; It sleeps, which lifts Forbid and Disable, if that makes a difference and the system's interrupt is there to wake it.
; Otherwise it watches the beam, which also works for a program that has taken the machine over.
graphics_WaitTOF:
	movem.l	d0-d1/a0-a1/a6,-(sp)
	move.l	execBase,a6
	move.w	#INTF_VERTICAL_BLANK,d1	; what has to be on in INTENA
	tst.b	IDNestCnt(a6)
	bpl.s	.worth_it
	or.w	#INTF_INTEN,d1
	lea	TaskReady(a6),a0
	cmp.l	lh_TailPred(a0),a0
	beq.s	.watch
.worth_it:
	move.w	CUSTOM+INTENAR,d0
	and.w	d1,d0
	cmp.w	d1,d0
	bne.s	.watch
	cmp.l	#level_3,LEVEL_3_VECTOR.w
	bne.s	.watch
	cmp.l	#run_servers,IntVects+12*INTB_VERTB+iv_Code(a6)
	bne.s	.watch
	move.w	sr,d0
	and.w	#SUPERVISOR,d0
	bne.s	.watch
	move.l	ThisTask(a6),a0
	bclr	#FRAME_SIGNAL_BIT,tc_SigRecvd+3(a0)
	addq.w	#1,frameSleepers
	move.l	#1<<FRAME_SIGNAL_BIT,d0
	bsr	exec_Wait
	subq.w	#1,frameSleepers
	bra.s	.done
.watch:	move.w	#$7fff,d1
	bsr	wait_for_line
	tst.b	IDNestCnt(a6)
	bmi.s	.done
	lea	CUSTOM,a0		; a View that was loaded under Disable is shown all the same
	lea	graphics_base,a1
	bsr	vertical_blank_server
.done:	movem.l	(sp)+,d0-d1/a0-a1/a6
	rts

; Where a routine of the program's returns to, if it was given two arguments on the stack.
drop_arguments:
	addq.l	#8,sp
	rts

; a1: memory, d0: its size or, with bit 1 of d1, its rows and bytes a row in two words. With bit 2, d1's high word fills it.
graphics_BltClear:
	movem.l	d0-d2/a1,-(sp)
	bsr	graphics_WaitBlit
	btst	#1,d1
	beq.s	.sized
	move.w	d0,d2
	swap	d0
	mulu	d2,d0
.sized:	move.l	a1,d2
	bclr	#0,d2			; as the blitter would
	move.l	d2,a1
	move.l	d1,d2
	swap	d2
	btst	#2,d1
	bne.s	.filled
	moveq	#0,d2
.filled:
	move.w	d2,d1
	swap	d1
	move.w	d2,d1
	bra.s	.blocks
.block:	rept	16
	move.l	d1,(a1)+
	endr
.blocks:
	sub.l	#64,d0
	bcc.s	.block
	add.w	#64,d0
	lsr.w	#1,d0
	bra.s	.words
.word:	move.w	d1,(a1)+
.words:	dbf	d0,.word
	movem.l	(sp)+,d0-d2/a1
	rts

; a1: a node whose function starts a blit, and is called again until it returns 0. There is no queue: the caller waits.
graphics_QBSBlit:
	move.w	bn_beamsync(a1),d1
	bsr	wait_for_line
graphics_QBlit:
	movem.l	a2-a3,-(sp)
	move.l	a1,a2
.again:	bsr	graphics_WaitBlit
	lea	CUSTOM,a0
	move.l	a2,a1
	move.l	bn_function(a2),a3
	jsr	(a3)
	bne.s	.again
	btst	#CLEANUP_BIT,bn_stat(a2)
	beq.s	.done
	bsr	graphics_WaitBlit
	move.l	a2,a1
	move.l	bn_cleanup(a2),a3
	jsr	(a3)
.done:	movem.l	(sp)+,a2-a3
	rts

; a1: GfxBase. Old programs show a copper list by putting it in LOFlist.
vertical_blank_server:
	addq.l	#1,gb_VBCounter(a1)
	move.l	gb_LOFlist(a1),d0
	btst	#LACE_BIT,gb_Modes+1(a1)
	beq.s	.chosen
	tst.w	VPOSR(a0)
	bmi.s	.chosen			; a long frame
	move.l	gb_SHFlist(a1),d0
.chosen:
	cmp.l	gb_ShownList(a1),d0
	beq.s	.same
	move.l	d0,gb_ShownList(a1)
	move.l	d0,COP2LCH(a0)
.same:	move.l	changedBuffer,d0
	or.w	frameSleepers,d0
	tst.l	d0
	beq.s	.done
	jsr	host_frame_begun
.done:	moveq	#0,d0
	rts
