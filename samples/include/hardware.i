; The Amiga's chips, by the names in the Hardware Reference Manual.

CUSTOM		equ	$dff000

; Custom registers, as offsets from CUSTOM
DMACONR		equ	$002
VPOSR		equ	$004
JOY0DAT		equ	$00a		; mouse counters: y in the high byte, x in the low
BLTCON0		equ	$040
BLTCON1		equ	$042
BLTAFWM		equ	$044
BLTCPTH		equ	$048
BLTAPTH		equ	$050
BLTDPTH		equ	$054
BLTSIZE		equ	$058
BLTCMOD		equ	$060
BLTBMOD		equ	$062
BLTAMOD		equ	$064
BLTDMOD		equ	$066
BLTBDAT		equ	$072
COP1LC		equ	$080
DIWSTRT		equ	$08e
DIWSTOP		equ	$090
DDFSTRT		equ	$092
DDFSTOP		equ	$094
DMACON		equ	$096
INTENA		equ	$09a
INTREQ		equ	$09c
BPL1PTH		equ	$0e0
BPLCON0		equ	$100
BPLCON1		equ	$102
BPLCON2		equ	$104
BPL1MOD		equ	$108
BPL2MOD		equ	$10a
SPR0PTH		equ	$120
COLOR00		equ	$180
COLOR17		equ	$1a2

; DMACON, INTENA and INTREQ clear the bits that are written, or with SETCLR set them
SETCLR		equ	$8000
ALL_BITS	equ	$7fff
DMAF_BLITHOG	equ	$0400
DMAF_MASTER	equ	$0200
DMAF_RASTER	equ	$0100
DMAF_COPPER	equ	$0080
DMAF_BLITTER	equ	$0040
DMAF_SPRITE	equ	$0020
INTF_INTEN	equ	$4000
INTF_VERTB	equ	$0020

CIAA_PRA	equ	$bfe001
CIAB_FIRE0	equ	6		; low while the left mouse button is down

LEVEL3_VECTOR	equ	$6c		; the vertical blank's
TRAP0_VECTOR	equ	$80

COPPER_END	equ	$fffffffe	; waits for a position that the beam never reaches
