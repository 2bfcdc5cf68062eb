; utility.library.

h_Entry	equ	8

; a0: the hook, a2: its object, a1: its message
utility_CallHookPkt:
	move.l	h_Entry(a0),-(sp)
	rts
