; The top bar, the sidebar with its two dials, and the message across the top of the view.

RULE_HEIGHT	equ	2
TEXT_HEIGHT	equ	2*GLYPH_ROWS
MESSAGE_HEIGHT	equ	20
MESSAGE_MS	equ	1500

; A dial is a label, a number, and a minus and a plus button.
DIAL_HEIGHT	equ	66
DIAL_LABEL	equ	8		; from its top
DIAL_NUMBER	equ	26
DIAL_BUTTONS	equ	44
BUTTON_WIDTH	equ	32
BUTTON_HEIGHT	equ	20
DIALS		equ	2
ICON_GAP	equ	6

		rsreset
dial_label	rs.l	1
dial_setting	rs.l	1
dial_action	rs.l	1
dial_shown	rs.w	1		; the number on the surface, or 0
dial_top	rs.w	1
dial_size	rs.b	0

	org	$446000

; Draws the bars of a layout that has them.
draw_bars:
	lea	whole_canvas,a1
	fill_with NAVY,view_canvas+canvas_right,#0,sidebar_width,surface_height
	fill_with DARK_RED,#0,#0,surface_width,top_bar_height
	move.w	top_bar_height,a4
	subq.w	#RULE_HEIGHT,a4
	fill_with GOLD,#0,a4,surface_width,#RULE_HEIGHT

	lea	city_name(pc),a0
	moveq	#GLYPH_WIDTH,d0
	bsr	write_in_top_bar
	lea	scratch_text(pc),a2
	move.w	surface_width,d0
	jsr	append_number
	move.b	#'X',(a2)+
	move.w	surface_height,d0
	jsr	append_number
	lea	scratch_text(pc),a0
	moveq	#GLYPH_WIDTH,d0
	add.w	window_x,d0
	bsr	write_in_top_bar

	lea	dials(pc),a5
	move.w	top_bar_height,d1
.dial:	move.w	d1,dial_top(a5)
	bsr.s	draw_dial
	moveq	#DIAL_HEIGHT,d1
	add.w	dial_top(a5),d1
	lea	dial_size(a5),a5
	cmpa.l	#end_of_dials,a5
	blo.s	.dial

	lea	icons(pc),a5
.icon:	addq.w	#ICON_GAP,d1
	move.l	(a5)+,a0
	move.w	sidebar_middle,d0
	subi.w	#TILE_PITCH/2,d0
	move.w	d1,-(sp)
	move.w	art_height(a0),d2
	add.w	d2,(sp)
	jsr	stamp
	move.w	(sp)+,d1
	tst.l	(a5)
	bne.s	.icon
	rts

; Draws dial a5 on canvas a1, but for its number.
draw_dial:
	clr.w	dial_shown(a5)
	move.l	dial_label(a5),a0
	moveq	#DIAL_LABEL,d1
	bsr.s	write_in_dial
	lea	minus_art,a0
	moveq	#-BUTTON_WIDTH,d0
	bsr.s	.button
	lea	plus_art,a0
	moveq	#0,d0
.button:
	add.w	sidebar_middle,d0
	moveq	#DIAL_BUTTONS,d1
	add.w	dial_top(a5),d1
	jmp	stamp

; Writes the string at a0 at x d0.
write_in_top_bar:
	move.w	top_bar_height,d1
	subi.w	#RULE_HEIGHT+TEXT_HEIGHT,d1
	lsr.w	#1,d1
	jmp	draw_text

; Writes the string at a0, centred, d1 rows down dial a5.
write_in_dial:
	add.w	dial_top(a5),d1
	move.w	sidebar_middle,d0
	move.l	a0,a2
.count:	subq.w	#GLYPH_WIDTH/2,d0
	tst.b	(a2)+
	bne.s	.count
	addq.w	#GLYPH_WIDTH/2,d0	; that was the final zero
	andi.w	#~15,d0
	jmp	draw_text

; Redraws each number that has changed.
update_sidebar:
	tst.w	sidebar_width
	beq.s	.done
	lea	dials(pc),a5
.dial:	move.l	dial_setting(a5),a0
	move.w	(a0),d0
	cmp.w	dial_shown(a5),d0
	beq.s	.next
	move.w	d0,dial_shown(a5)
	lea	scratch_text(pc),a2
	jsr	append_number
	lea	whole_canvas,a1
	move.w	dial_top(a5),a4
	adda.w	#DIAL_NUMBER,a4
	fill_with NAVY,view_canvas+canvas_right,a4,sidebar_width,#TEXT_HEIGHT
	lea	scratch_text(pc),a0
	moveq	#DIAL_NUMBER,d1
	bsr.s	write_in_dial
.next:	lea	dial_size(a5),a5
	cmpa.l	#end_of_dials,a5
	blo.s	.dial
.done:	rts

; Works the button at click_position, if there is one.
click_sidebar:
	tst.w	sidebar_width
	beq.s	.done
	movem.w	click_position,d0-d1
	add.w	window_x,d0
	sub.w	sidebar_middle,d0
	moveq	#SPEED_STEP,d2
	tst.w	d0
	bpl.s	.side_known
	not.w	d0
	neg.w	d2
.side_known:
	cmpi.w	#BUTTON_WIDTH,d0
	bhs.s	.done
	sub.w	top_bar_height,d1
	blo.s	.done
	divu	#DIAL_HEIGHT,d1
	cmpi.w	#DIALS,d1
	bhs.s	.done
	moveq	#dial_size,d0
	mulu	d1,d0
	swap	d1
	subi.w	#DIAL_BUTTONS,d1
	cmpi.w	#BUTTON_HEIGHT,d1
	bhs.s	.done
	lea	dials(pc),a5
	move.l	dial_action(a5,d0.w),a0
	jmp	(a0)
.done:	rts

; Makes a message of the label at a0 and the number d0.
post_message:
	lea	message(pc),a2
	jsr	append_text
	jsr	append_number
	jsr	read_timer
	move.l	d0,message_time
	st	message_is_new
	st	present_forced
	rts

; Puts up a new message, or takes down an old one. The view gives up its top rows meanwhile.
update_message:
	move.w	top_bar_height,a4
	bclr	#0,message_is_new
	bne.s	.put_up
	cmpa.w	view_canvas+canvas_top,a4
	beq.s	.done
	lea	message_time(pc),a0
	move.w	#MESSAGE_MS,d2
	jsr	has_elapsed
	blo.s	.done
	move.w	view_canvas+canvas_top,d3
	move.w	a4,view_canvas+canvas_top
	jmp	redraw_view_to_row
.done:	rts

.put_up:
	lea	whole_canvas,a1
	fill_with INK,#0,a4,view_canvas+canvas_right,#MESSAGE_HEIGHT
	moveq	#MESSAGE_HEIGHT,d1
	add.w	a4,d1
	move.w	d1,view_canvas+canvas_top
	subi.w	#(MESSAGE_HEIGHT+TEXT_HEIGHT)/2,d1
	moveq	#GLYPH_WIDTH,d0
	add.w	window_x,d0
	lea	message(pc),a0
	jmp	draw_text

dials:	dc.l	game_dial_label,game_speed,change_game_speed,0
	dc.l	scroll_dial_label,scroll_speed,change_scroll_speed,0
end_of_dials:

icons:	dc.l	blue_house_art,red_house_art,granary_art,market_art,wheat_art,paddy_art
	dc.l	cherry_art,pagoda_art,0

message_time:	ds.l	1
message:	ds.b	16
scratch_text:	ds.b	16
message_is_new:	ds.b	1

city_name:		dc.b	"LOTUS GATE",0
game_dial_label:	dc.b	"GAME",0
scroll_dial_label:	dc.b	"SCROLL",0
