; dos.library.

; What a standard boot block asks to be run, as the rt_Init of this library's resident module.
dos_init:
host_start_dos:
	bra.s	host_start_dos

dos_Exit:
	move.l	4.w,a0
	move.l	ThisTask(a0),a0
	move.l	pr_ReturnAddr(a0),sp
	move.l	d1,d0
	bra	host_exit

; d1: ticks, for which frames have to do
dos_Delay:
	subq.l	#1,d1
	bmi.s	.done
	bsr	graphics_WaitTOF
	bra.s	dos_Delay
.done:	rts
