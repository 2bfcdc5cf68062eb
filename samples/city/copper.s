; The copper list. screen_present fills in what depends on the surface.

WINDOW_TOP	equ	$2c		; in beam coordinates
WINDOW_LEFT	equ	$81
SPRITES		equ	8

; colours FIRST,A,B,C,D
colours	macro
	dc.w	COLOR00+2*\1,\2,COLOR00+2*\1+2,\3,COLOR00+2*\1+4,\4,COLOR00+2*\1+6,\5
	endm

; pointer REGISTER,ADDRESS
pointer	macro
	dc.w	\1,\2>>16,\1+2,\2&$ffff
	endm

copper_list:
	dc.w	DIWSTRT,(WINDOW_TOP<<8)|WINDOW_LEFT
	dc.w	DIWSTOP,((WINDOW_TOP+SCREEN_HEIGHT)<<8)|(WINDOW_LEFT+SCREEN_WIDTH-256)
	dc.w	DDFSTRT,$38
	dc.w	DDFSTOP,$d0
	dc.w	BPLCON1,0
	dc.w	BPLCON2,$24		; sprites in front
copper_control:
	dc.w	BPLCON0,BPLCON0_COLOR
copper_modulos:
	dc.w	BPL1MOD,0,BPL2MOD,0
copper_planes:
	rept	PLANES
	pointer	BPL1PTH+4*REPTN,0
	endr
	pointer	SPR0PTH,pointer_sprite
	rept	SPRITES-1
	pointer	SPR0PTH+4+4*REPTN,empty_sprite
	endr
copper_colours:
	colours	0,$112,$253,$483,$7b4	; ink, and three greens
	colours	4,$eda,$ca7,$743,$922	; sand, stone, wood, dark red
	colours	8,$e43,$fd4,$d92,$257	; red, gold, amber, navy
	colours	12,$49c,$aef,$f9b,$fff	; blue, the water's glint, pink, white
	colours	16,$000,$001,$fff,$bdf	; the pointer's edge, body and shaded side
	dc.l	COPPER_END

empty_sprite:
	dc.w	0,0
