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
BLTBPTH		equ	$04c
BLTAPTH		equ	$050
BLTDPTH		equ	$054
BLTSIZE		equ	$058
BLTCMOD		equ	$060
BLTBMOD		equ	$062
BLTAMOD		equ	$064
BLTDMOD		equ	$066
BLTBDAT		equ	$072
COP1LC		equ	$080
COPJMP1		equ	$088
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
INTF_PORTS	equ	$0008

DMAB_BLTDONE	equ	14		; in DMACONR: set while the blitter is busy
VPOSB_NTSC	equ	12
BPLCON0_COLOR	equ	$0200

CIAA_PRA	equ	$bfe001
CIAB_FIRE0	equ	6		; low while the left mouse button is down

; The CIAs, and their registers as offsets
CIAA		equ	$bfe001
CIAB		equ	$bfd000
CIATALO		equ	$400
CIATAHI		equ	$500
CIATBLO		equ	$600
CIATBHI		equ	$700
CIASDR		equ	$c00
CIAICR		equ	$d00
CIACRA		equ	$e00
CIACRB		equ	$f00
CIAICRF_SETCLR	equ	$80
CIAICR_ALL	equ	$1f
CIAICRF_SP	equ	$08		; the serial port has a byte
CIACRF_START	equ	$01
CIACRF_LOAD	equ	$10
CIACRAB_SPMODE	equ	6		; the serial port sends
CIACRBF_COUNT_A	equ	$40		; timer B counts timer A's underflows

LEVEL2_VECTOR	equ	$68		; CIA A's
LEVEL3_VECTOR	equ	$6c		; the vertical blank's
TRAP0_VECTOR	equ	$80

COPPER_END	equ	$fffffffe	; waits for a position that the beam never reaches
