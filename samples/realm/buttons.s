; The buttons: where they are and what they look like.

	rsreset
BUTTON_PLACE	rs.w	2		; x and y of the shape, outline included
BUTTON_SHAPE	rs.l	1
BUTTON_FINISH	rs.l	1
BUTTON_ICON	rs.l	1
BUTTON_ICON_AT	rs.w	2		; from the button's own place
BUTTON_BYTES	rs.b	0

; BUTTON x,y,shape,finish,icon,icon x,icon y
BUTTON	macro
	dc.w	\1,\2
	dc.l	\3,\4,\5
	dc.w	\6,\7
	endm

	section	tables,data

buttons:
	BUTTON	220,4,round_shape,sapphire,rotate_left_icon,8,8
	BUTTON	272,4,round_shape,sapphire,rotate_right_icon,8,8
	BUTTON	220,52,square_shape,ruby,zoom_in_icon,8,8
	BUTTON	272,52,square_shape,ruby,zoom_out_icon,8,20
	BUTTON	248,100,up_shape,topaz,up_icon,12,12
	BUTTON	220,128,left_shape,topaz,left_icon,12,12
	BUTTON	288,128,right_shape,topaz,right_icon,8,12
	BUTTON	248,168,down_shape,topaz,down_icon,12,8
	BUTTON	252,132,octagon_shape,sapphire,pause_icon,8,8

BUTTON_COUNT	equ	(*-buttons)/BUTTON_BYTES

button_actions:
	dc.l	rotate_left,rotate_right,zoom_in,zoom_out
	dc.l	scroll_up,scroll_left,scroll_right,scroll_down,toggle_pause

; Where each fill starts. It never goes up or left, so this is a pixel of the
; top row that is not to the right of any later row.
button_positions:
	dc.w	241,5			; 0 rotate left
	dc.w	293,5			; 1 rotate right
	dc.w	241,53			; 2 zoom in
	dc.w	293,53			; 3 zoom out
	dc.w	267,102			; 4 scroll up
	dc.w	244,129			; 5 scroll left
	dc.w	289,129			; 6 scroll right
	dc.w	249,169			; 7 scroll down: x slides along the edge to the tip
	dc.w	267,133			; 8 pause

; A finish is the ramps for a button's shaded rim, bright rim, face and icon.
sapphire:	dc.l	navy_ramp,mist_ramp,sapphire_ramp,white_ramp
ruby:		dc.l	maroon_ramp,yellow_ramp,ruby_ramp,white_ramp
topaz:		dc.l	red_ramp,white_ramp,topaz_ramp,maroon_ramp

sapphire_ramp:	dc.b	AZURE,BLUE,BLUE,END_OF_LIST
ruby_ramp:	dc.b	AMBER,RED,RED,RED,RED,END_OF_LIST
topaz_ramp:	dc.b	YELLOW,AMBER,AMBER,AMBER,END_OF_LIST
	even

;		y  left right
round_shape:
	dc.w	0,17,27
	dc.w	2,12,32
	dc.w	4,9,35
	dc.w	9,4,40
	dc.w	13,2,42
	dc.w	19,0,44
	dc.w	25,0,44
	dc.w	31,2,42
	dc.w	35,4,40
	dc.w	40,9,35
	dc.w	42,12,32
	dc.w	44,17,27
	dc.w	END_OF_LIST

square_shape:
	dc.w	0,0,44
	dc.w	44,0,44
	dc.w	END_OF_LIST

octagon_shape:
	dc.w	0,6,26
	dc.w	6,0,32
	dc.w	26,0,32
	dc.w	32,6,26
	dc.w	END_OF_LIST

up_shape:
	dc.w	0,20,20
	dc.w	20,0,40
	dc.w	28,0,40
	dc.w	END_OF_LIST

down_shape:
	dc.w	0,0,40
	dc.w	8,0,40
	dc.w	28,20,20
	dc.w	END_OF_LIST

left_shape:
	dc.w	0,20,28
	dc.w	20,0,28
	dc.w	40,20,28
	dc.w	END_OF_LIST

right_shape:
	dc.w	0,0,8
	dc.w	20,0,28
	dc.w	40,0,8
	dc.w	END_OF_LIST
