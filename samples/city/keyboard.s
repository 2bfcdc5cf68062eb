; The keyboard, which interrupts through CIA A with each key that goes down or up.

KEY_1		equ	$01
KEY_2		equ	$02
KEY_3		equ	$03
KEY_Q		equ	$10
KEY_W		equ	$11
KEY_A		equ	$20
KEY_S		equ	$21
KEY_ESC		equ	$45
KEY_UP		equ	$4c
KEY_DOWN	equ	$4d
KEY_RIGHT	equ	$4e
KEY_LEFT	equ	$4f
KEY_COUNT	equ	$80

HANDSHAKE_READS	equ	64		; a read of a CIA takes 1.4 us or more, and the keyboard wants 85

	org	$444000

init_keyboard:
	move.l	#keyboard_interrupt,LEVEL2_VECTOR
	lea	CIAA,a0
	clr.b	CIACRA(a0)
	move.b	#CIAICR_ALL,CIAICR(a0)
	move.b	#CIAICRF_SETCLR|CIAICRF_SP,CIAICR(a0)
	rts

keyboard_interrupt:
	movem.l	d0/a0-a1,-(sp)
	lea	CIAA,a0
	moveq	#CIAICRF_SP,d0
	and.b	CIAICR(a0),d0
	beq.s	.done
	move.b	CIASDR(a0),d0
	not.b	d0
	lsr.b	#1,d0			; the carry is set for a release
	lea	keys_down(pc),a1
	scc	(a1,d0.w)
	bcs.s	.handshake
	lea	key_presses(pc),a1
	addq.b	#1,(a1,d0.w)
.handshake:
	bset	#CIACRAB_SPMODE,CIACRA(a0)
	moveq	#HANDSHAKE_READS-1,d0
.wait:	tst.b	(a0)
	dbf	d0,.wait
	bclr	#CIACRAB_SPMODE,CIACRA(a0)
.done:	move.w	#INTF_PORTS,CUSTOM+INTREQ
	movem.l	(sp)+,d0/a0-a1
	rte

keys_down:	ds.b	KEY_COUNT	; -1 or 0
key_presses:	ds.b	KEY_COUNT	; how many the main loop has yet to answer
