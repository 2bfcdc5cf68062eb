; The shapes of houses, trees and people. props.s says how they are written.

	section	tables,data

cottage:
	dc.w	10
	dc.w	-8,6,-1, 8,6,-1, 8,-6,-1, -8,-6,-1	; 0-3 the floor, from the south-west
	dc.w	-8,6,7, 8,6,7, 8,-6,7, -8,-6,7		; 4-7 the eaves
	dc.w	-8,0,14, 8,0,14				; 8-9 the ridge
	FACE	white,<4,5,1,0>
	FACE	slate_lilac,<6,7,3,2>
	FACE	lilac,<1,5,9,6,2>
	FACE	mist,<3,7,8,4,0>
	FACE	maroon,<9,8,7,6>
	FACE	red,<8,9,5,4>
	dc.w	END_OF_LIST

tower:	dc.w	9
	dc.w	0,8,-1, 8,0,-1, 0,-8,-1, -8,0,-1	; 0-3 the floor, from the south
	dc.w	0,8,20, 8,0,20, 0,-8,20, -8,0,20	; 4-7 the eaves
	dc.w	0,0,37					; 8 the spire
	FACE	lilac,<4,5,1,0>
	FACE	slate_lilac,<5,6,2,1>
	FACE	mist,<6,7,3,2>
	FACE	white,<7,4,0,3>
	FACE	maroon,<8,5,4>
	FACE	maroon,<8,6,5>
	FACE	red,<8,7,6>
	FACE	red,<8,4,7>
	dc.w	END_OF_LIST

fir:	FACE	pine,<0,-19, 6,0, -6,0>
	FACE	green,<0,-19, 0,-10, -3,-8>
	dc.w	END_OF_LIST

boat:	FACE	maroon,<-8,-3, 8,-3, 5,1, -5,1>
	FACE	white,<-2,-17, 7,-4, -4,-4>
	dc.w	END_OF_LIST

HEAD	macro
	FACE	amber,<-2,-13, 2,-13, 2,-9, -2,-9>
	endm

TUNIC	macro
	FACE	OWN_INK,<-3,-9, 3,-9, 3,-3, -3,-3>
	HEAD
	endm

DRESS	macro
	FACE	OWN_INK,<-2,-9, 2,-9, 4+\1,0, -4+\1,0>
	HEAD
	endm

TOOL_UP	macro
	FACE	black,<2,-7, 6,-15, 9,-13>
	endm

TOOL_DOWN macro
	FACE	black,<2,-7, 10,-4, 8,0>
	endm

; Two poses for walking, and two for working.
man_poses:	dc.l	.left,.right,.raise,.strike
.left:	FACE	black,<-2,-3, 1,-3, -1,0, -4,0>
	TUNIC
	dc.w	END_OF_LIST
.right:	FACE	black,<-1,-3, 2,-3, 4,0, 1,0>
	TUNIC
	dc.w	END_OF_LIST
.raise:	TOOL_UP
	FACE	black,<-2,-3, 2,-3, 2,0, -2,0>
	TUNIC
	dc.w	END_OF_LIST
.strike:
	TOOL_DOWN
	FACE	black,<-2,-3, 2,-3, 2,0, -2,0>
	TUNIC
	dc.w	END_OF_LIST

woman_poses:	dc.l	.left,.right,.raise,.strike
.left:	DRESS	-1
	dc.w	END_OF_LIST
.right:	DRESS	1
	dc.w	END_OF_LIST
.raise:	TOOL_UP
	DRESS	0
	dc.w	END_OF_LIST
.strike:
	TOOL_DOWN
	DRESS	0
	dc.w	END_OF_LIST
