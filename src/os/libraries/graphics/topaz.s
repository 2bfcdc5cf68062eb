; The one font, as a TextFont. Being in ROM, it has a list's end of its own.

FPF_ROMFONT	equ	1
FPF_DESIGNED	equ	$40
NT_FONT		equ	12

	even
font:	dc.l	.list_end,0
	dc.b	NT_FONT,0
	dc.l	.name,0
	dc.w	0
	dc.w	FONT_HEIGHT		; tf_YSize
	dc.b	0,FPF_ROMFONT|FPF_DESIGNED
	dc.w	8,6,1,0			; tf_XSize, tf_Baseline, tf_BoldSmear, tf_Accessors
	dc.b	' ',255			; tf_LoChar, tf_HiChar
	dc.l	font_strike
	dc.w	FONT_MODULO
	dc.l	.locations,0,0
.list_end:
	dc.l	0
.name:	dc.b	"topaz.font",0
	even

; Each glyph's first bit and width. For a code that stands for no character, it is the box in DEL's place.
.locations:
	rept	95
	dc.w	8*REPTN,8
	endr
	rept	33
	dc.w	8*95,8
	endr
	rept	96
	dc.w	8*(96+REPTN),8
	endr
	dc.w	8*95,8
