; realm: an island in 3D with people on it, and a panel of buttons that turn green
; when they are clicked, not by a change of picture but by a fill (fill.s). The CPU
; draws everything. Coordinates are words, in pixels from the top left of the screen.
;
;	-D BLITTER	draws the view with the blitter
;	-D SWAP_BUTTONS	lights a button by a change of picture
;
; A routine keeps every register that its comment does not say it returns or uses.

	include	"../include/hardware.i"

SCREEN_WIDTH	equ	320
SCREEN_HEIGHT	equ	200
PLANES		equ	4
ROW_BYTES	equ	SCREEN_WIDTH/8
PLANE_BYTES	equ	ROW_BYTES*SCREEN_HEIGHT

POINTER_START_X	equ	180
POINTER_START_Y	equ	100

END_OF_LIST	equ	-1
INTERRUPTS_ON	equ	$2000		; the status register: supervisor mode, no level masked

	section	program,code

start:
	move.l	#take_over,TRAP0_VECTOR
	trap	#0			; into supervisor mode, if an OS started us outside it
take_over:
	move.w	#ALL_BITS,CUSTOM+INTENA
	move.w	#ALL_BITS,CUSTOM+DMACON
	bsr	init_display
	bsr	init_mouse
	move.l	#vertical_blank,LEVEL3_VECTOR
	move.w	#SETCLR|INTF_INTEN|INTF_VERTB,CUSTOM+INTENA
	move.w	#INTERRUPTS_ON,sr

	bsr	init_renderer
	bsr	draw_backdrop
	bsr	draw_panel
	ifd	SWAP_BUTTONS
	bsr	draw_lit_buttons
	endif
	bsr	build_land
	bsr	settle_scenery
	bsr	show_display

; One picture each time round.
main_loop:
	bsr	pass_time
	bsr	move_camera
	bsr	drag_window
	bsr	draw_picture
	bsr	show_picture
	bclr	#0,click_waiting
	beq.s	main_loop
	movem.w	click_position,d0-d1
	bsr.s	handle_click
	bra.s	main_loop

; Answers a click at d0,d1. Uses all registers.
handle_click:
	cmpi.w	#VIEW_WIDTH,d0
	blo	click_view
	bra	click_panel

; The vertical blank is the only interrupt.
wait_for_frame:
	stop	#INTERRUPTS_ON
	rts

; The pointer keeps moving, and a click is kept, however long the main loop takes.
vertical_blank:
	bsr	read_mouse
	bsr	place_pointer
	addq.w	#1,frames_due
	move.w	#INTF_VERTB,CUSTOM+INTREQ
	rte

	include	"palette.s"
	include	"display.s"
	section	program,code
	include	"../include/mouse.s"
	section	chip_tables,data_c
	include	"../include/pointer.s"
	include	"paint.s"
	include	"shape.s"
	include	"buttons.s"
	include	"icons.s"
	include	"panel.s"
	ifd	SWAP_BUTTONS
	include	"swap.s"
	else
	include	"fill.s"
	endif

	include	"view.s"
	include	"backdrop.s"
	include	"title.s"
	include	"camera.s"
	include	"queue.s"
	include	"polygon.s"
	ifd	BLITTER
	include	"render_blitter.s"
	else
	include	"render_cpu.s"
	endif
	include	"inks.s"
	include	"props.s"
	include	"models.s"
	include	"island.s"
	include	"land.s"
	include	"people.s"
	include	"text.s"
	include	"window.s"
