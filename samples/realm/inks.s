; The inks of polygons: a colour, or two in a checker for the shade between them.

	section	program,code

black:		INK	BLACK,BLACK
navy:		INK	NAVY,NAVY
blue:		INK	BLUE,BLUE
azure:		INK	AZURE,AZURE
mist:		INK	MIST,MIST
white:		INK	WHITE,WHITE
maroon:		INK	MAROON,MAROON
red:		INK	RED,RED
amber:		INK	AMBER,AMBER
yellow:		INK	YELLOW,YELLOW
slate:		INK	SLATE,SLATE
lilac:		INK	LILAC,LILAC
pine:		INK	PINE,PINE
green:		INK	GREEN,GREEN
lime:		INK	LIME,LIME
mint:		INK	MINT,MINT

amber_yellow:	INK	AMBER,YELLOW
slate_lilac:	INK	SLATE,LILAC
mist_white:	INK	MIST,WHITE
pine_green:	INK	PINE,GREEN
green_lime:	INK	GREEN,LIME
lime_mint:	INK	LIME,MINT
