/** Clears or sets four words at $20000 with the blitter alone, by the minterm in d0. */
export const BLIT = `
blit:   or.w    #$0100,d0
        move.w  d0,$dff040
        clr.w   $dff042
        clr.w   $dff066
        move.l  #$20000,$dff054
        move.w  #$8240,$dff096
kick:   move.w  #$0044,$dff058
        tst.w   $dff002
.busy:  btst    #6,$dff002
        bne.s   .busy
        rts
`;

export const WAIT_FRAME = `
wait:   cmp.b   #250,$dff006
        bne.s   wait
.leave: cmp.b   #250,$dff006
        beq.s   .leave
        rts
`;

/** From line 100 on it clears a plane and thinks. Every eighth time it thinks ten times, which is more than a frame holds. */
export const UNEVEN = `
start:  lea     $dff000,a6
        move.l  #copper,$80(a6)
        move.w  #$83c0,$96(a6)
        moveq   #0,d7
main:   bsr.s   vsync
        bsr.s   draw
        moveq   #0,d6
        addq.w  #1,d7
        and.w   #7,d7
        bne.s   .think
        moveq   #9,d6
.think: bsr.s   think
        dbf     d6,.think
        bra.s   main
vsync:  move.l  4(a6),d0
        and.l   #$1ff00,d0
        cmp.l   #100<<8,d0
        bne.s   vsync
        rts
draw:   bsr.s   clear
        rts
clear:  move.l  #$1000000,$40(a6)
        move.l  #$40000,$54(a6)
        move.w  #(100<<6)+20,$58(a6)
.busy:  btst    #6,2(a6)
        bne.s   .busy
        rts
think:  move.w  #1499,d0
.loop:  dbf     d0,.loop
        rts
        section chip,data_c
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$2200,$0e0,2,$0e2,0,$0e4,3,$0e6,0
        dc.w    $9001,$fffe,$182,$0ff,$ffff,$fffe
`;
