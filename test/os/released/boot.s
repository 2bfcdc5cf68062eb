; A boot block that uses every command of trackdisk.device's first revision, and logs what each returns.
	dc.b	"DOS",0
	dc.l	0,880
start:	move.l	a1,a3
	lea	$40000,a4
	lea	commands(pc),a2
next:	move.l	a3,a1
	move.w	(a2)+,28(a1)
	beq.s	find
	move.l	#1024,36(a1)
	move.l	#$50000,40(a1)
	move.l	#512,44(a1)
	jsr	-456(a6)	; DoIO
	move.l	d0,(a4)+
	move.l	32(a3),(a4)+
	bra.s	next
find:	lea	name(pc),a1
	jsr	-96(a6)		; FindResident
	move.l	d0,(a4)+
done:	moveq	#3,d0
	rts
commands:	dc.w	2,4,5,9,10,13,14,15,$8002,0
name:	dc.b	"dos.library",0
	dcb.b	900,$5a
