; Keeps every chip at work on the OS stand-in, and counts the interrupts of each source in `counts`.
CUSTOM  equ     $dff000
CIAA    equ     $bfe001
CIAB    equ     $bfd000
PLANES  equ     $20000
TRACK   equ     $30000

start:  move.l  4.w,a6
        lea     dos_name(pc),a1
        jsr     -408(a6)                ; OldOpenLibrary
        move.l  d0,a4
        lea     CUSTOM,a5
        move.w  #$7fff,$9a(a5)
        lea     $64.w,a0
        moveq   #5,d0
.hook:  move.l  #handler,(a0)+
        dbf     d0,.hook

        lea     $a0(a5),a0              ; four voices, each with its own period
        move.w  #190,d1
        moveq   #3,d0
.voice: move.l  #wave,(a0)+
        move.w  #40,(a0)+
        move.w  d1,(a0)+
        move.w  #48,(a0)
        addq.l  #8,a0
        add.w   #77,d1
        dbf     d0,.voice

        move.b  #$7f,CIAA+$d00          ; timer A runs on, and timer B counts its ends
        move.b  #$21,CIAA+$400
        move.b  #$09,CIAA+$500
        move.b  #3,CIAA+$600
        move.b  #0,CIAA+$700
        move.b  #$83,CIAA+$d00
        move.b  #$11,CIAA+$e00
        move.b  #$51,CIAA+$f00
        move.b  #$55,CIAB+$400
        move.b  #$13,CIAB+$500
        move.b  #$81,CIAB+$d00
        move.b  #$11,CIAB+$e00

        move.b  #$ff,CIAB+$100          ; df0's motor
        move.b  #$ff,CIAB+$300
        move.b  #$7f,CIAB+$100
        move.b  #$77,CIAB+$100
        move.w  #$4489,$7e(a5)
        move.w  #$9500,$9e(a5)

        move.l  #sprite,d0
        move.w  d0,sprite_low
        swap    d0
        move.w  d0,sprite_high
        move.l  #copper,$80(a5)
        move.w  #$83ff,$96(a5)
        move.w  #1000,$32(a5)
        move.w  #$e7fb,$9a(a5)
        move.w  #$8003,$9c(a5)          ; the first byte and the first read

lap:    bsr.s   blitter_done
        move.l  #$1fe20012,$40(a5)      ; all four channels, with a fill
        move.l  #$7ffffffe,$44(a5)
        move.l  #PLANES+$3ffe,$48(a5)
        move.l  #TRACK+$ffe,$4c(a5)
        move.l  #TRACK+$1ffe,$50(a5)
        move.l  #PLANES+$1ffe,$54(a5)
        move.l  #$00020004,$60(a5)
        move.l  #$00060008,$64(a5)
        move.w  #100*64+16,$58(a5)
        bsr.s   blitter_done
        bsr.s   draw_line
        move.l  a4,a6
        move.l  #text,d1
        jsr     -948(a6)                ; PutStr
        addq.l  #1,laps
        bra.s   lap

blitter_done:
        btst    #6,2(a5)
        bne.s   blitter_done
        rts

draw_line:
        move.l  #$0b4a0041,$40(a5)
        move.l  #-1,$44(a5)
        move.l  #$ffff8000,$72(a5)
        move.l  #$002800a0,$60(a5)
        move.l  #$fe200028,$64(a5)
        move.w  #-160,$52(a5)
        move.l  #PLANES+$2000,$48(a5)
        move.l  #PLANES+$2000,$54(a5)
        move.w  #160*64+2,$58(a5)
        rts

handler:
        movem.l d0-d2/a0,-(sp)
        move.w  $1e(a5),d0
        and.w   $1c(a5),d0
        tst.b   CIAA+$d00
        tst.b   CIAB+$d00
        move.w  d0,$9c(a5)
        lea     counts(pc),a0
        moveq   #0,d1
.count: btst    d1,d0
        beq.s   .next
        addq.w  #1,(a0)
.next:  addq.l  #2,a0
        addq.w  #1,d1
        cmp.w   #14,d1
        bne.s   .count
        btst    #0,d0
        beq.s   .disk
        move.w  #$141,$30(a5)
.disk:  btst    #1,d0
        beq.s   .done
        move.w  #$4000,$24(a5)
        move.l  #TRACK,$20(a5)
        move.w  #$8300,$24(a5)
        move.w  #$8300,$24(a5)
.done:  movem.l (sp)+,d0-d2/a0
        rte

laps:   dc.l    0
counts: dcb.w   14,0
dos_name: dc.b  'dos.library',0
text:   dc.b    '.',0
        even
wave:   dcb.l   20,$7f2080e0
sprite: dc.w    $6080,$9000
        dcb.l   $30,$f0f03c3c
        dc.l    0
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$3200,$102,$21,$108,0,$10a,0
        dc.w    $0e0,2,$0e2,0,$0e4,2,$0e6,$2000,$0e8,3,$0ea,0
        dc.w    $120
sprite_high: dc.w 0,$122
sprite_low: dc.w 0
        dc.w    $180,$012,$182,$f00,$184,$0f0,$188,$44f,$1a2,$ff0
        dc.w    $7041,$fffe
        rept    20
        dc.w    $180,REPTN*$91,$09c,$0010
        endr
        dc.w    $a001,$7ffe,$09c,$8010,$100,$a200
        dc.w    $ffff,$fffe
