; The program in the states of old formats. It shows a colour, sleeps, prints and returns 7.
start:  move.l  4.w,a6
        lea     dos_name(pc),a1
        jsr     -408(a6)                ; OldOpenLibrary
        move.l  d0,a6
        move.w  #$0f80,$dff180
        moveq   #19,d7
tick:   moveq   #1,d1
        jsr     -198(a6)                ; Delay
        addq.w  #1,ticks
        dbf     d7,tick
        jsr     -60(a6)                 ; Output
        move.l  d0,d1
        move.l  #message,d2
        moveq   #6,d3
        jsr     -48(a6)                 ; Write
        moveq   #7,d0
        rts

ticks:    dc.w  0
message:  dc.b  'awake',10
dos_name: dc.b  'dos.library',0
