; intuition.library.

LEFT_BUTTON_BIT	equ	6		; in CIA A's port A
RIGHT_BUTTON_BIT	equ	2	; in POTGOR's high byte

; The end of a requester. Returns 1 for the left mouse button and 0 for the right, once it is up again.
wait_for_choice:
	bsr.s	.all_up
.press:	bsr	graphics_WaitTOF
	moveq	#1,d0
	btst	#LEFT_BUTTON_BIT,$bfe001
	beq.s	.all_up
	moveq	#0,d0
	btst	#RIGHT_BUTTON_BIT,CUSTOM+POTGOR
	bne.s	.press
.all_up:
	btst	#LEFT_BUTTON_BIT,$bfe001
	beq.s	.all_up
	btst	#RIGHT_BUTTON_BIT,CUSTOM+POTGOR
	beq.s	.all_up
	tst.l	d0
	rts
