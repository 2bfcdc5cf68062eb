; Waiting, and switching between tasks. a6 is ExecBase. A task that is not running has its pc, its status register and
; d0 to a6 on its stack, as under Kickstart.

_LVOObtainSemaphore	equ	-564
_LVORemTask		equ	-288
INTB_VERTB		equ	5

; d0: signals. Returns those that came, and keeps a0. Forbid and Disable are lifted meanwhile.
exec_Wait:
	move.l	ThisTask(a6),a1
	move.w	sr,d1
	and.w	#SUPERVISOR,d1
	bne.s	.in_supervisor_mode
	bsr	exec_Disable
.look:	move.l	d0,tc_SigWait(a1)
	move.l	tc_SigRecvd(a1),d1
	and.l	d0,d1
	bne.s	.came
	move.b	#TS_WAIT,tc_State(a1)
	movem.l	a0/a5,-(sp)
	lea	TaskWait+lh_Tail(a6),a0
	bsr	insert_before
	lea	switch_task(pc),a5
	bsr	exec_Supervisor
	movem.l	(sp)+,a0/a5
	bra.s	.look
; No other task can run from here, but an interrupt can send the signal.
.in_supervisor_mode:
	move.w	#SETCLR|INTF_INTEN,CUSTOM+INTENA
.poll:	move.l	tc_SigRecvd(a1),d1
	and.l	d0,d1
	beq.s	.poll
	bsr	exec_Disable
.came:	eor.l	d1,tc_SigRecvd(a1)
	bsr	exec_Enable
	move.l	d1,d0
	rts

; Waits for the signals that are on the stack, and keeps every register.
wait_and_return:
	movem.l	d0-d1/a1/a6,-(sp)
	move.l	4*4(sp),d0
	move.l	execBase,a6
	bsr.s	exec_Wait
	movem.l	(sp)+,d0-d1/a1/a6
	addq.l	#4,sp
	rts

; The end of ObtainSemaphore for a task whose request, which is on the stack, has been queued.
await_semaphore:
	pea	.granted(pc)
	pea	SIGF_SINGLE
	bra.s	wait_and_return
.granted:
	lea	SEMAPHORE_REQUEST_BYTES(sp),sp
	rts

; a0: a list of semaphores
exec_ObtainSemaphoreList:
	move.l	(a0),a0
	tst.l	(a0)
	beq.s	.done
	jsr	_LVOObtainSemaphore(a6)
	bra.s	exec_ObtainSemaphoreList
.done:	rts

; Puts the node a1 before the node a0, and changes a5.
insert_before:
	move.l	ln_Pred(a0),a5
	movem.l	a0/a5,(a1)
	move.l	a1,ln_Succ(a5)
	move.l	a1,ln_Pred(a0)
	rts

; a1: ExecBase. A vertical blank server.
count_time_slice:
	lea	TaskReady(a1),a0
	cmp.l	lh_TailPred(a0),a0
	beq.s	.done
	subq.w	#1,Elapsed(a1)
	bgt.s	.done
	clr.w	Elapsed(a1)
	or.b	#1<<SFB_RESCHEDULE|1<<SFB_TIME_UP,SysFlags(a1)
.done:	moveq	#0,d0
	rts

; The end of an interrupt, when another task may have to run.
schedule:
	tst.b	TDNestCnt(a6)
	bge	resume
	ori.w	#INTERRUPT_MASK,sr
	bclr	#SFB_RESCHEDULE,SysFlags(a6)
	move.l	ThisTask(a6),a1
	move.b	ln_Pri(a1),d0
	move.l	TaskReady(a6),a0
	btst	#TB_EXCEPT,tc_Flags(a1)
	bne.s	.find_place
	tst.l	(a0)
	beq	resume
	cmp.b	ln_Pri(a0),d0
	bgt	resume
	blt.s	.find_place
	btst	#SFB_TIME_UP,SysFlags(a6)
	beq	resume
.pass:	move.l	(a0),a0
.find_place:
	tst.l	(a0)
	beq.s	.found
	cmp.b	ln_Pri(a0),d0
	ble.s	.pass
.found:	bsr.s	insert_before
	move.b	#TS_READY,tc_State(a1)
	movem.l	(sp)+,d0-d1/a0-a1/a5-a6

; In supervisor mode, with the task's registers as they were and its exception frame on the stack.
switch_task:
	ori.w	#INTERRUPT_MASK,sr
	move.l	a6,-(sp)
	move.l	usp,a6
	move.l	(sp)+,-(a6)
	movem.l	d0-a5,-(a6)
	move.w	(sp)+,-(a6)
	move.l	(sp)+,-(a6)
	move.l	a6,a4
	move.l	execBase,a6
	move.l	ThisTask(a6),a3
	move.l	a4,tc_SPReg(a3)
	move.w	IDNestCnt(a6),tc_IDNestCnt(a3)	; and TDNestCnt
	btst	#TB_SWITCH,tc_Flags(a3)
	beq.s	next_task
	move.l	tc_Switch(a3),a5
	jsr	(a5)
next_task:
	move.w	#-1,IDNestCnt(a6)
	move.w	#SETCLR|INTF_INTEN,CUSTOM+INTENA
.look:	ori.w	#INTERRUPT_MASK,sr
	lea	TaskReady(a6),a0
	move.l	(a0),a3
	move.l	(a3),d0
	bne.s	.launch
	addq.l	#1,IdleCount(a6)
	subq.w	#1,patience
	beq.s	.ask
	btst	#INTB_VERTB,CUSTOM+INTENAR+1
	bne.s	.sleep
.ask:	jsr	host_idle		; whether anything can still wake a task
.sleep:	stop	#SUPERVISOR
	bra.s	.look
.launch:
	move.l	d0,(a0)
	move.l	d0,a1
	move.l	a0,ln_Pred(a1)
	cmp.l	#inputTask,a3
	beq.s	.counted
	move.w	#PATIENCE,patience
.counted:
	addq.l	#1,DispCount(a6)
	move.l	a3,ThisTask(a6)
	move.b	#TS_RUN,tc_State(a3)
	move.w	Quantum(a6),Elapsed(a6)
	and.b	#~(1<<SFB_RESCHEDULE|1<<SFB_TIME_UP)&$ff,SysFlags(a6)
	btst	#TB_LAUNCH,tc_Flags(a3)
	beq.s	.launched
	move.l	tc_Launch(a3),a5
	jsr	(a5)
.launched:
	move.l	tc_SPReg(a3),a5
	move.w	tc_IDNestCnt(a3),d0
	bclr	#TB_EXCEPT,tc_Flags(a3)
	bne.s	enter_exception

; a5: the task's stack pointer, d0: its two counts of nesting
restore_task:
	move.w	d0,IDNestCnt(a6)
	bmi.s	.enabled
	move.w	#INTF_INTEN,CUSTOM+INTENA
.enabled:
	lea	4+2+15*4(a5),a0
	move.l	a0,usp
	move.l	(a5)+,-(sp)
	move.w	(a5)+,-(sp)
	movem.l	(a5),d0-a6
	rte

; Calls the task's tc_ExceptCode in user mode, and then lets the task go on.
enter_exception:
	move.w	d0,-(a5)
	move.l	a5,usp
	move.l	tc_SigRecvd(a3),d0
	and.l	tc_SigExcept(a3),d0
	eor.l	d0,tc_SigRecvd(a3)
	eor.l	d0,tc_SigExcept(a3)
	move.w	#0,sr
	movem.l	tc_ExceptData(a3),a1/a5
	move.l	a5,d1
	beq.s	.handled
	jsr	(a5)
.handled:
	move.l	execBase,a6
	move.l	ThisTask(a6),a3
	or.l	d0,tc_SigExcept(a3)
	lea	.inside(pc),a5
	bsr	exec_Supervisor
.inside:
	ori.w	#INTERRUPT_MASK,sr
	addq.l	#6,sp
	move.l	usp,a5
	addq.l	#4,a5			; Supervisor's return address
	move.w	(a5)+,d0
	bra.s	restore_task

; Where a task returns to, unless it was given another place.
end_of_task:
	move.l	execBase,a6
	sub.l	a1,a1
	jmp	_LVORemTask(a6)

; The end of RemTask for the running task.
leave_task:
	move.l	execBase,a6
	lea	.inside(pc),a5
	bra	exec_Supervisor
.inside:
	addq.l	#6,sp
	bra	next_task
