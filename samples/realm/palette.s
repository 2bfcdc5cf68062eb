; The sixteen colours, and what each becomes in a lit button.

	rsreset
BLACK		rs.b	1
NAVY		rs.b	1
BLUE		rs.b	1
AZURE		rs.b	1
MIST		rs.b	1
WHITE		rs.b	1
MAROON		rs.b	1
RED		rs.b	1
AMBER		rs.b	1
YELLOW		rs.b	1
SLATE		rs.b	1
LILAC		rs.b	1
PINE		rs.b	1
GREEN		rs.b	1
LIME		rs.b	1
MINT		rs.b	1
COLOUR_COUNT	rs.b	0

	section	tables,data

palette:
	dc.w	$001,$126,$25c,$4af,$bdf,$fff	; black and the blues
	dc.w	$712,$e32,$fa1,$fe7		; the warm colours
	dc.w	$446,$98c			; stone
	dc.w	$042,$282,$5c2,$bf6		; the greens

; Each colour goes to the green of like brightness, so a button keeps its
; shading. The greens stay as they are, so a second fill changes nothing.
color_replacement_table:
	dc.b	PINE,PINE,GREEN,LIME,MINT,MINT
	dc.b	PINE,GREEN,LIME,MINT
	dc.b	PINE,GREEN
	dc.b	PINE,GREEN,LIME,MINT

; A ramp is the colours that a shape passes through from top to bottom.
black_ramp:	dc.b	BLACK,END_OF_LIST
navy_ramp:	dc.b	NAVY,END_OF_LIST
mist_ramp:	dc.b	MIST,END_OF_LIST
white_ramp:	dc.b	WHITE,END_OF_LIST
maroon_ramp:	dc.b	MAROON,END_OF_LIST
red_ramp:	dc.b	RED,END_OF_LIST
yellow_ramp:	dc.b	YELLOW,END_OF_LIST
	even
