; What keys and clicks do. They only change the settings, which the rest of the loop
; follows, so a poke has the same effect but for the message.

SLOWEST		equ	10
FASTEST		equ	100
SPEED_STEP	equ	10

	org	$445000

answer_user:
	bsr.s	limit_settings
	bclr	#0,click_waiting
	beq.s	.keys
	tst.b	in_front_end
	bne.s	toggle_front_end
	jsr	click_sidebar
.keys:	lea	bindings(pc),a0
	lea	key_presses,a1
.binding:
	movem.w	(a0)+,d0/d2
	move.l	(a0)+,a2
	tst.b	(a1,d0.w)
	bne.s	.pressed
	cmpa.l	#end_of_bindings,a0
	blo.s	.binding
	rts
.pressed:
	subq.b	#1,(a1,d0.w)
	jmp	(a2)

toggle_front_end:
	not.b	in_front_end
	rts

; limit WORD,LOW,HIGH. A word in range is not written back, or a poke could be lost in between.
limit	macro
	cmpi.w	#\2,\1
	bge.s	.not_low\@
	move.w	#\2,\1
.not_low\@:
	cmpi.w	#\3,\1
	ble.s	.not_high\@
	move.w	#\3,\1
.not_high\@:
	endm

; Keeps every register.
limit_settings:
	limit	game_speed,SLOWEST,FASTEST
	limit	scroll_speed,SLOWEST,FASTEST
	limit	screen_mode,1,LAST_MODE
	rts

; These three take the change, or the mode, in d2.
change_game_speed:
	lea	game_speed,a1
	lea	speed_label(pc),a0
	bra.s	add_to_setting

change_scroll_speed:
	lea	scroll_speed,a1
	lea	scroll_label(pc),a0
	bra.s	add_to_setting

choose_mode:
	lea	screen_mode,a1
	lea	mode_label(pc),a0
	sub.w	(a1),d2

; Adds d2 to the setting at a1, and shows the result after the label at a0.
add_to_setting:
	add.w	d2,(a1)
	bsr	limit_settings
	move.w	(a1),d0
	jmp	post_message

; bind KEY,ROUTINE,D2
bind	macro
	dc.w	\1,\3
	dc.l	\2
	endm

bindings:
	bind	KEY_Q,change_game_speed,-SPEED_STEP
	bind	KEY_W,change_game_speed,SPEED_STEP
	bind	KEY_A,change_scroll_speed,-SPEED_STEP
	bind	KEY_S,change_scroll_speed,SPEED_STEP
	bind	KEY_1,choose_mode,1
	bind	KEY_2,choose_mode,2
	bind	KEY_3,choose_mode,3
	bind	KEY_ESC,toggle_front_end,0
end_of_bindings:

speed_label:	dc.b	"SPEED ",0
scroll_label:	dc.b	"SCROLL ",0
mode_label:	dc.b	"MODE ",0
