; city: an isometric town that runs on three clocks (present.s, simulation.s and
; scroll.s). Every part has a fixed address, and the image is stripped, so the
; debugger knows only the names in city.hooks. -D SYMBOLS keeps these.
;
; Coordinates are words, in pixels. a6 always holds CUSTOM. A routine may change
; any other register, unless its comment says what it keeps.

	ifnd	SYMBOLS
	strip
	endif

	include	"../include/hardware.i"
	include	"city.i"

	org	$4754f0
game_main:
	move.l	#.take_over,TRAP0_VECTOR
	trap	#0			; into supervisor mode, if an OS started us outside it
.take_over:
	lea	CUSTOM,a6
	move.w	#ALL_BITS,INTENA(a6)
	move.w	#ALL_BITS,INTREQ(a6)
	move.w	#ALL_BITS,DMACON(a6)
	jsr	init_timer
	jsr	init_keyboard
	jsr	init_mouse
	jsr	init_display
	jsr	init_blitter
	move.l	#vertical_blank,LEVEL3_VECTOR
	move.w	#SETCLR|INTF_INTEN|INTF_VERTB|INTF_PORTS,INTENA(a6)
	move.w	#INTERRUPTS_ON,sr

	jsr	unpack_all_art
	jsr	paint_map
	jsr	place_walkers
.forever:
	bsr	game_loop_step
	bra.s	.forever

vertical_blank:
	jsr	read_mouse
	jsr	place_pointer
	move.w	#INTF_VERTB,CUSTOM+INTREQ
	rte

; One step of the main loop. It never waits: what is not due is left for a later step.
	org	$475b00
game_loop_step:
	jsr	answer_user
	bsr.s	follow_screen
	tst.b	in_front_end
	bne.s	.present

	jsr	scroll_get_direction
	move.w	d0,d2
	or.w	d1,d2
	beq.s	.simulate
	jsr	scroll_step_due
	blo.s	.draw
	jsr	scroll_step
	bra.s	.draw
.simulate:
	jsr	sim_tick_due
	blo.s	.draw
	jsr	sim_tick

.draw:	jsr	update_message
	jsr	city_render
	jsr	update_sidebar
.present:
	jmp	screen_present

; Draws a new screen if screen_mode or in_front_end asks for one.
follow_screen:
	move.w	screen_mode,d0
	tst.b	in_front_end
	beq.s	.chosen
	moveq	#FRONT_END,d0
.chosen:
	cmp.w	shown_screen,d0
	bne.s	.change
	rts
.change:
	move.w	d0,shown_screen
	jsr	blank_display
	st	present_forced
	tst.b	in_front_end
	beq.s	.city
	jmp	draw_front_end
.city:	jmp	viewport_init

FRONT_END	equ	0		; a screen is this or a mode
shown_screen:	dc.w	-1

; The image's base. The first three words take effect when they are poked.
	org	$400000
game_speed:	dc.w	70		; 10 to 100
scroll_speed:	dc.w	30		; 10 to 100
screen_mode:	dc.w	1		; 1 to 3
surface_width:	dc.w	0
surface_height:	dc.w	0
camera_x:	dc.w	0		; the place in the map of the surface's top left
camera_y:	dc.w	0
in_front_end:	dc.b	0
present_forced:	dc.b	0

	include	"art.s"
	include	"blit.s"
	include	"text.s"
	include	"map.s"
	include	"timer.s"
	include	"keyboard.s"
	include	"controls.s"
	include	"interface.s"
	include	"front_end.s"
	include	"viewport.s"
	include	"render.s"
	include	"simulation.s"
	include	"scroll.s"
	include	"present.s"

	org	$52b000
	include	"../include/mouse.s"

; Chip RAM. The two large bitmaps make the machine grow to a megabyte of it.
	org	$10000
	include	"copper.s"
	include	"../include/pointer.s"
art_pool:	ds.b	ART_POOL_BYTES

	org	$30000
surface:	ds.b	LARGEST_WIDTH/8*PLANES*LARGEST_HEIGHT
map_image:	ds.b	MAP_ROW_BYTES*PLANES*(MAP_HEIGHT+MAP_MARGIN)
