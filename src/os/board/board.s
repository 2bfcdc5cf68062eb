; The driver that makes the host's volumes drives of a real ROM's AmigaDOS. It uses only calls that Kickstart 1.2 has.
; At a label that begins with host_, board.ts acts before the instruction.

FindTask	equ	-294
FindName	equ	-276
Forbid		equ	-132
Permit		equ	-138
PutMsg		equ	-366
GetMsg		equ	-372
WaitPort	equ	-384
OldOpenLibrary	equ	-408
CloseLibrary	equ	-414
MakeDosNode	equ	-144
AddDosNode	equ	-150
Open		equ	-30
Lock		equ	-84
CurrentDir	equ	-126

RTC_MATCHWORD	equ	$4afc
RTF_COLDSTART	equ	1
ADNF_STARTPROC	equ	1
NEVER_BOOTS	equ	-128
NOT_BCPL	equ	-1
SHARED_LOCK	equ	-2
MODE_OLDFILE	equ	1005
RETURN_FAIL	equ	20

dn_StackSize	equ	20
dn_Priority	equ	24
dn_SegList	equ	32
dn_GlobalVec	equ	36

	org	BOARD_CODE
rom_start:

; Every Kickstart looks for resident modules here. This one starts after expansion.library and before the boot.
tag:	dc.w	RTC_MATCHWORD
	dc.l	tag,rom_end
	dc.b	RTF_COLDSTART,1,0,-30
	dc.l	driver_name,driver_name,mount

mount:	movem.l	d2-d7/a2-a6,-(sp)
	move.l	4.w,a6
	lea	expansion_name(pc),a1
	jsr	OldOpenLibrary(a6)
	tst.l	d0
	beq.s	.done
	move.l	d0,a6
	bsr	host_power_on
	lea	mounts,a2
.next:	tst.l	(a2)
	beq.s	.close
	move.l	a2,a0
	jsr	MakeDosNode(a6)
	move.l	d0,MOUNT_NODE(a2)
	beq.s	.close
	move.l	d0,a0
	move.l	#2048,dn_StackSize(a0)
	move.l	#10,dn_Priority(a0)
	move.l	#handler_segment/4,dn_SegList(a0)
	move.l	#NOT_BCPL,dn_GlobalVec(a0)
	moveq	#NEVER_BOOTS,d0
	moveq	#ADNF_STARTPROC,d1
	jsr	AddDosNode(a6)
	lea	MOUNT_BYTES(a2),a2
	bra.s	.next
.close:	move.l	a6,a1
	move.l	4.w,a6
	jsr	CloseLibrary(a6)
.done:	movem.l	(sp)+,d2-d7/a2-a6
	moveq	#0,d0
	rts

; Each drive has a process that runs this, with its port in a5 and its unit in d7.
	cnop	0,4
	dc.l	0
handler_segment:
	dc.l	0
	move.l	4.w,a6
	jsr	Forbid(a6)
	lea	LibList(a6),a0
	lea	dos_name(pc),a1
	jsr	FindName(a6)
	move.l	d0,a4
	jsr	Permit(a6)
	sub.l	a1,a1
	jsr	FindTask(a6)
	move.l	d0,a5
	lea	pr_MsgPort(a5),a5
	bsr.s	.take
	bsr	host_start_handler
	move.l	d0,d7
.reply:	move.l	dp_Port(a2),a0
	move.l	a5,dp_Port(a2)
	move.l	dp_Link(a2),a1
	jsr	PutMsg(a6)
	bsr.s	.take
	bsr	host_packet
	bra.s	.reply

; The next packet, in a2.
.take:	move.l	a5,a0
	jsr	WaitPort(a6)
	move.l	a5,a0
	jsr	GetMsg(a6)
	move.l	d0,a2
	move.l	ln_Name(a2),a2
	rts

; The boot floppy's command jumps to here. It makes a drive the system's volume, since Kickstart 1.2 can boot only a
; floppy. Like the command Execute, it then has the shell read on in that volume's script, if the host names one.
take_over:
	movem.l	d2-d7/a2-a6,-(sp)
	moveq	#RETURN_FAIL,d7
	move.l	4.w,a6
	sub.l	a1,a1
	jsr	FindTask(a6)
	move.l	d0,a5
	lea	dos_name(pc),a1
	jsr	OldOpenLibrary(a6)
	move.l	d0,a6
	move.l	#bootName,d1
	moveq	#SHARED_LOCK,d2
	jsr	Lock(a6)
	move.l	d0,d1
	beq.s	.done
	jsr	CurrentDir(a6)
	bsr	host_take_over
	move.l	d0,d1
	beq.s	.fine
	move.l	#MODE_OLDFILE,d2
	jsr	Open(a6)
	tst.l	d0
	beq.s	.done
	move.l	pr_CLI(a5),a0
	add.l	a0,a0
	add.l	a0,a0
	move.l	d0,cli_CurrentInput(a0)
.fine:	moveq	#0,d7
.done:	move.l	a6,a1
	move.l	4.w,a6
	jsr	CloseLibrary(a6)
	move.l	d7,d0
	movem.l	(sp)+,d2-d7/a2-a6
	rts

host_power_on:
	rts
host_start_handler:
	rts
host_packet:
	rts
host_take_over:
	rts

	include	"../spend-time.s"

driver_name:
	dc.b	"halfbrite.device",0
expansion_name:
	dc.b	"expansion.library",0
dos_name:
	dc.b	"dos.library",0
script_name:
	dc.b	"SYS:s/startup-sequence",0
	even
rom_end:
