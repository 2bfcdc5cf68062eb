; The present clock. A copy of the window would take longer than a step may, so to
; present is to aim the bitplane pointers at the surface, and to move the water on.

PRESENT_MS	equ	50
GLINT_PHASES	equ	16

	org	$52be40
; Presents the frame, if 50 ms have passed or a button, a message or a new screen forces it.
screen_present:
	bclr	#0,present_forced
	bne	present_now
	tst.b	mouse_is_down
	bne	present_now
	lea	last_present(pc),a0
	moveq	#PRESENT_MS,d2
	jsr	has_elapsed
	bhs	present_now
	rts

	org	$52bf00
present_now:
	jsr	read_timer
	move.l	d0,last_present

	move.w	whole_canvas+canvas_row,d2
	lea	surface,a2
	locate	d2,window_x,window_y,a2
	lea	copper_planes,a0
	moveq	#PLANES-1,d3
.plane:	move.l	a2,d0
	move.w	d0,6(a0)
	swap	d0
	move.w	d0,2(a0)
	addq.l	#8,a0
	adda.w	d2,a2
	dbf	d3,.plane
	mulu	#PLANES,d2
	subi.w	#SCREEN_WIDTH/8,d2
	move.w	d2,copper_modulos+2
	move.w	d2,copper_modulos+6
	move.w	#(PLANES<<12)|BPLCON0_COLOR,copper_control+2

	move.w	glint_phase(pc),d0
	addq.w	#1,d0
	wrap	GLINT_PHASES,d0
	move.w	d0,glint_phase
	andi.w	#~1,d0			; a colour lasts two presents
	move.w	glints(pc,d0.w),copper_colours+4*GLINT+2
	rts

glints:	dc.w	$5ad,$7be,$9df,$cef,$fff,$cef,$9df,$7be

init_display:
	move.l	#copper_list,COP1LC(a6)
	move.w	d0,COPJMP1(a6)
	move.w	#SETCLR|DMAF_MASTER|DMAF_COPPER|DMAF_RASTER|DMAF_SPRITE,DMACON(a6)
	rts

; Shows nothing until the next present, while the surface changes its size.
blank_display:
	move.w	#BPLCON0_COLOR,copper_control+2
	move.w	#BPLCON0_COLOR,BPLCON0(a6)
	rts

last_present:	ds.l	1
glint_phase:	ds.w	1
window_x:	ds.w	1		; the display's top left, in the surface
window_y:	ds.w	1
