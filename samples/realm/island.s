; The island: its heights, its kinds of ground, and what stands on it.

MAP_SIDE	equ	10		; points
MAP_EDGE	equ	(MAP_SIDE-1)*CELL/2
HEIGHT_SHIFT	equ	5		; the map's heights are eighths of a cell
__		equ	-1		; open sea, which the backdrop shows

SHADES		equ	7

	rsreset
GROUND_UP_TO	rs.w	1		; the highest sum of a facet's three heights
GROUND_SOFTNESS	rs.w	1		; how much slope makes one shade
GROUND_INKS	rs.l	SHADES		; from dark to light
GROUND_BYTES	rs.b	0

	section	tables,data

height_map:
	dc.b	__,__,__,00,00,00,00,__,__,__
	dc.b	__,00,00,13,10,06,00,00,__,__
	dc.b	__,00,12,24,14,10,18,07,00,__
	dc.b	00,03,08,13,10,07,10,06,00,__
	dc.b	00,02,04,05,04,04,04,04,02,00
	dc.b	00,01,03,03,03,01,02,04,04,00
	dc.b	__,00,02,03,01,00,00,04,04,00
	dc.b	__,00,01,02,01,00,00,01,01,00
	dc.b	__,__,00,00,00,00,__,00,00,__
	dc.b	__,__,__,__,__,__,__,__,__,__
	even

grounds:
	dc.w	0,1			; shallows
	dcb.l	SHADES,azure
	dc.w	3,1			; sand
	dc.l	amber,amber_yellow,amber_yellow,yellow,yellow,yellow,yellow
	dc.w	25,2			; grass
	dc.l	pine_green,green,green_lime,lime,lime,lime_mint,mint
	dc.w	41,6			; rock
	dc.l	slate,slate,slate,slate_lilac,lilac,lilac,lilac
	dc.w	255,6			; snow
	dc.l	lilac,mist,mist,mist_white,white,white,white

; Places are in tenths of a cell from the map's north-west corner.
scenery:
	PROP	75,55,draw_solid,tower
	PROP	28,60,draw_solid,cottage
	PROP	38,46,draw_solid,cottage
	PROP	58,42,draw_solid,cottage
	PROP	09,36,draw_cutout,fir
	PROP	12,50,draw_cutout,fir
	PROP	19,41,draw_cutout,fir
	PROP	49,30,draw_cutout,fir
	PROP	76,36,draw_cutout,fir
	PROP	57,78,draw_cutout,boat
scenery_end:
