; The picture in the view, painted from the back to the front. What spills
; over the view's edges, the panel then covers.

VIEW_LEFT	equ	8
VIEW_TOP	equ	8
VIEW_WIDTH	equ	200
VIEW_BOTTOM	equ	192
HORIZON		equ	132
CASTLE_X	equ	172

	section	program,code

; Uses d0, d1, a0 and a1, as do its parts.
draw_backdrop:
	bsr	draw_distance
	bsr	draw_castle
	bsr	draw_shore
	STAMP	title_art,18,20,black_ramp
	STAMP	title_art,16,16,title_ramp
	rts

draw_distance:
	BOX	VIEW_WIDTH,HORIZON-VIEW_TOP
	PAINT	VIEW_LEFT,VIEW_TOP,sky_ramp
	TRACE	round_shape
	PAINT	84,84,sun_ramp
	TRACE	cloud_shape
	PAINT	108,68,snow_ramp

	TRACE	mountain_shape
	PAINT	48,HORIZON-64,slate_ramp
	TRACE	sunny_side_shape
	PAINT	48,HORIZON-64,rock_ramp
	TRACE	snow_shape
	PAINT	48,HORIZON-64,snow_ramp
	TRACE	foothill_shape
	PAINT	148,HORIZON-24,rock_ramp

	BOX	VIEW_WIDTH,VIEW_BOTTOM-HORIZON
	PAINT	VIEW_LEFT,HORIZON,lake_ramp
	STAMP	glitter_art,88,HORIZON,glitter_ramp
	rts

draw_castle:
	BOX	24,40			; the keep
	PAINT	CASTLE_X-12,84,lilac_ramp
	TRIM	8,0
	PAINT	CASTLE_X-12,84,snow_ramp
	BOX	24,28			; the wall
	PAINT	CASTLE_X-12,120,mist_ramp
	BOX	16,44			; the turrets
	PAINT	CASTLE_X-28,108,lilac_ramp
	PAINT	CASTLE_X+12,108,lilac_ramp
	TRIM	4,0
	PAINT	CASTLE_X-28,108,snow_ramp
	PAINT	CASTLE_X+12,108,snow_ramp
	BOX	4,8			; the windows
	PAINT	CASTLE_X-8,92,navy_ramp
	PAINT	CASTLE_X-24,116,navy_ramp
	PAINT	CASTLE_X+16,116,navy_ramp
	TRACE	gate_shape
	PAINT	CASTLE_X,128,navy_ramp

	TRACE	roof_shape
	PAINT	CASTLE_X,64,maroon_ramp
	PAINT	CASTLE_X-20,88,maroon_ramp
	PAINT	CASTLE_X+20,88,maroon_ramp
	TRACE	sunny_roof_shape
	PAINT	CASTLE_X,64,red_ramp
	PAINT	CASTLE_X-20,88,red_ramp
	PAINT	CASTLE_X+20,88,red_ramp
	rts

draw_shore:
	TRACE	hill_shape
	PAINT	CASTLE_X,144,meadow_ramp
	TRACE	road_shape
	PAINT	CASTLE_X,144,road_ramp
	TRACE	bank_shape
	PAINT	VIEW_LEFT,168,meadow_ramp
	TRACE	pine_shape
	PAINT	26,128,green_ramp
	PAINT	54,140,green_ramp
	TRIM	4,0
	PAINT	26,128,pine_ramp
	PAINT	54,140,pine_ramp
	rts

	section	tables,data

title_ramp:	dc.b	WHITE,YELLOW,YELLOW,AMBER,AMBER,END_OF_LIST
sky_ramp:	dc.b	NAVY,NAVY,NAVY,BLUE,BLUE,AZURE,MIST,YELLOW,AMBER,END_OF_LIST
sun_ramp:	dc.b	WHITE,WHITE,YELLOW,END_OF_LIST
rock_ramp:	dc.b	LILAC,LILAC,SLATE,END_OF_LIST
snow_ramp:	dc.b	WHITE,WHITE,MIST,END_OF_LIST
lake_ramp:	dc.b	MIST,AZURE,BLUE,BLUE,NAVY,END_OF_LIST
glitter_ramp:	dc.b	WHITE,YELLOW,YELLOW,END_OF_LIST
meadow_ramp:	dc.b	LIME,GREEN,GREEN,PINE,END_OF_LIST
road_ramp:	dc.b	YELLOW,AMBER,END_OF_LIST

glitter_art:
	dc.b	18,12
	dc.b	"##################"
	dc.b	"..##############.."
	dc.b	".................."
	dc.b	".................."
	dc.b	"..############...."
	dc.b	"......##########.."
	dc.b	".................."
	dc.b	".................."
	dc.b	"......########...."
	dc.b	".................."
	dc.b	".................."
	dc.b	"......####........"
	even

;		y  left right
cloud_shape:
	dc.w	0,14,22
	dc.w	4,8,28
	dc.w	5,2,36
	dc.w	8,-2,42
	dc.w	END_OF_LIST

mountain_shape:
	dc.w	0,0,0
	dc.w	20,-20,16
	dc.w	28,-32,28
	dc.w	64,-72,64
	dc.w	END_OF_LIST

sunny_side_shape:
	dc.w	0,0,0
	dc.w	20,-4,16
	dc.w	28,4,28
	dc.w	44,-4,44
	dc.w	64,16,64
	dc.w	END_OF_LIST

snow_shape:
	dc.w	0,0,0
	dc.w	16,-16,13
	dc.w	16,-6,13
	dc.w	24,4,4
	dc.w	END_OF_LIST

foothill_shape:
	dc.w	0,0,0
	dc.w	24,-40,60
	dc.w	END_OF_LIST

roof_shape:
	dc.w	0,0,0
	dc.w	20,-12,12
	dc.w	END_OF_LIST

sunny_roof_shape:
	dc.w	0,0,0
	dc.w	20,-12,4
	dc.w	END_OF_LIST

gate_shape:
	dc.w	0,-2,2
	dc.w	4,-6,6
	dc.w	16,-6,6
	dc.w	END_OF_LIST

hill_shape:
	dc.w	0,-28,36
	dc.w	8,-44,36
	dc.w	24,-56,36
	dc.w	36,-76,36
	dc.w	48,-108,36
	dc.w	END_OF_LIST

road_shape:
	dc.w	0,-6,6
	dc.w	12,-20,-8
	dc.w	20,-18,-6
	dc.w	32,-4,12
	dc.w	48,-20,4
	dc.w	END_OF_LIST

bank_shape:
	dc.w	0,0,20
	dc.w	8,0,56
	dc.w	24,0,88
	dc.w	END_OF_LIST

pine_shape:
	dc.w	0,0,0
	dc.w	14,-8,8
	dc.w	14,-4,4
	dc.w	28,-12,12
	dc.w	28,-6,6
	dc.w	42,-16,16
	dc.w	42,-2,6
	dc.w	46,-2,6
	dc.w	END_OF_LIST
